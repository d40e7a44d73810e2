"""Reaching Neo4j, and saying plainly why not. No message here holds the password."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from kgbuild.core.errors import KgbuildError

_DEFAULT_URI = "bolt://localhost:7687"
# The driver warns of every retry; with no handler, Python would print each one.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


def address() -> str:
    return os.environ.get("NEO4J_URI") or _DEFAULT_URI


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
    except (DriverError, OSError) as error:
        raise KgbuildError(f"Cannot reach Neo4j at {address()}. Start it, or set NEO4J_URI.") from error


@contextmanager
def connect() -> Iterator[neo4j.Session]:
    """A session on the database that the `NEO4J_*` variables name, checked to be usable."""
    if "@" in address():
        raise KgbuildError("NEO4J_URI must not hold a user name or password. Set NEO4J_USERNAME and NEO4J_PASSWORD.")
    no_address = KgbuildError(f"NEO4J_URI is no Neo4j address. It should look like {_DEFAULT_URI}.")
    if not address().startswith(("bolt", "neo4j")):
        raise no_address
    password = os.environ.get("NEO4J_PASSWORD")
    try:
        driver = neo4j.GraphDatabase.driver(
            address(),
            auth=(os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None,
            connection_timeout=10,
            max_transaction_retry_time=5,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
    except (ConfigurationError, ValueError) as error:
        raise no_address from error
    with driver, driver.session(database=os.environ.get("NEO4J_DATABASE") or None, fetch_size=10_000) as session:
        with explained():
            session.run("RETURN 1").consume()
        yield session
