"""Reaching Neo4j, and saying plainly why not. No message here holds the password."""

import logging
import os
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

import neo4j
from neo4j.exceptions import AuthError, BrokenRecordError, ConfigurationError, DriverError, Neo4jError

from kgbuild.core.errors import KgbuildError

_DEFAULT_URI = "bolt://localhost:7687"
_URI = re.compile(r"((?:bolt|neo4j)(?:\+s|\+ssc)?://(?:[\w.-]+|\[[\da-f:.]+\])(?::\d{1,5})?)/?(?:\?.*)?", re.IGNORECASE)
# The driver warns of every retry; with no handler, Python would print each one.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


def _uri() -> str:
    return os.environ.get("NEO4J_URI", "").strip() or _DEFAULT_URI


def address() -> str:
    """The scheme, host and port: all of the URI that is ever shown, since the rest could hold a password."""
    if "@" in _uri() or re.search(r"[?&;/](user|username|pass|password|pwd)=", _uri(), re.IGNORECASE):
        raise KgbuildError("NEO4J_URI must not hold a user name or password. Set NEO4J_USERNAME and NEO4J_PASSWORD.")
    if not (match := _URI.fullmatch(_uri())):
        raise _no_address()
    return match[1]


def _no_address() -> KgbuildError:
    return KgbuildError(f"NEO4J_URI is no Neo4j address. It should look like {_DEFAULT_URI}.")


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except AuthError as error:
        raise KgbuildError(
            f"Neo4j at {address()} refused the user name or password. Set NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from error
    except Neo4jError as error:
        raise KgbuildError(f"Neo4j at {address()} refused: {' '.join(str(error.message).split())}") from error
    except BrokenRecordError as error:
        raise KgbuildError(f"Neo4j at {address()} holds a value that Python cannot: {error.__cause__}.") from error
    except ConfigurationError as error:
        raise KgbuildError(f"Neo4j at {address()} is too old. kgbuild needs 5.7 or later.") from error
    except (DriverError, OSError) as error:
        raise KgbuildError(_why_unreachable(error)) from error


def _why_unreachable(error: BaseException) -> str:
    scheme, _, place = address().partition("://")
    plain, causes = scheme.partition("+")[0], list(_causes(error))
    if refusal := next((one for one in causes if isinstance(one, ssl.SSLCertVerificationError)), None):
        return (
            f"The TLS certificate of Neo4j at {address()} is not trusted ({refusal.verify_message}). "
            f"Name its authority's file in SSL_CERT_FILE or, to skip the check, use {plain}+ssc://{place}."
        )
    if any(type(one).__name__ == "BoltSecurityError" for one in causes):
        return f"Neo4j at {address()} does not speak TLS. If it is meant not to, set NEO4J_URI to {plain}://{place}."
    if scheme == plain and any("handshake" in str(one).lower() for one in causes):
        return (
            f"Something listens at {address()}, but does not answer as Neo4j does. "
            f"If that server requires TLS, set NEO4J_URI to {plain}+s://{place}."
        )
    return f"Cannot reach Neo4j at {address()}. Start it, or set NEO4J_URI."


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        for member in getattr(error, "exceptions", ()):
            yield from _causes(member)
        error = error.__cause__ or error.__context__


@contextmanager
def connect() -> Iterator[neo4j.Session]:
    """A session on the database that the `NEO4J_*` variables name, checked to be usable."""
    address()
    password = os.environ.get("NEO4J_PASSWORD")
    try:
        driver = neo4j.GraphDatabase.driver(
            _uri(),
            auth=(os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None,
            connection_timeout=10,
            max_transaction_retry_time=5,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
    except (ConfigurationError, ValueError) as error:
        raise _no_address() from error
    with driver, driver.session(database=os.environ.get("NEO4J_DATABASE") or None, fetch_size=10_000) as session:
        with explained():
            session.run("RETURN 1").consume()
        yield session
