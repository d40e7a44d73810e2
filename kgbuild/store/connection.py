"""Opening a store's file: checking what it is, making or migrating its tables, and explaining SQLite's errors."""

import os
import shutil
import sqlite3
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import urlsplit

from kgbuild.core.errors import KgbuildError
from kgbuild.store.migrations import migrate
from kgbuild.store.tables import APPLICATION_ID, FORMAT_VERSION, TABLES
from kgbuild.store.transactions import Connection

OLDEST_SQLITE = (3, 35)
# Without fullfsync, macOS may report a write as done while it is still in the drive's cache.
_PRAGMAS = """
    PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA fullfsync = ON;
    PRAGMA cache_size = -16000; PRAGMA temp.cache_size = -24000;
"""


@contextmanager
def connected(path: Path, create: bool) -> Iterator[Connection]:
    with explained(path), closing(_connect(path)) as connection:
        version = _format_of(connection, path, may_be_empty=create)
        connection.executescript(_PRAGMAS)
        if version is None:
            _create(connection)
        elif version < FORMAT_VERSION:
            migrate(connection, path.parent)
        yield connection


@contextmanager
def connected_to_read(path: Path) -> Iterator[Connection]:
    """An older format is migrated in a temporary copy, so that looking at a store never upgrades it."""
    with explained(path), ExitStack() as stack:
        connection = stack.enter_context(closing(_connect(path if _can_log(path) else _without_log(path, stack))))
        if _format_of(connection, path, may_be_empty=False) != FORMAT_VERSION:
            original, connection = connection, stack.enter_context(closing(_connect("")))
            original.backup(connection)
            migrate(connection, path.parent)
        connection.executescript(_PRAGMAS)
        yield connection


def temporary() -> Connection:
    connection = _connect("")
    _create(connection)
    connection.executescript(_PRAGMAS)
    return connection


def _can_log(path: Path) -> bool:
    """Even to read, SQLite needs the two files of its write-ahead log, or permission to make them."""
    has_log = all(os.path.exists(f"{path}{suffix}") for suffix in ("-wal", "-shm"))
    return has_log or (os.access(path.parent, os.W_OK) and os.access(path, os.W_OK))


def _without_log(path: Path, stack: ExitStack) -> Path | str:
    if not os.path.exists(f"{path}-wal"):
        return f"{sqlite_uri(path.resolve())}?immutable=1"
    copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), path.name)
    for suffix in ("", "-wal"):
        shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
    return copy


def sqlite_uri(path: PurePath) -> str:
    """SQLite takes no host in a URI, so the server of a UNC path goes into the path: file:////server/share."""
    parts = urlsplit(path.as_uri())
    return f"file://{'//' * bool(parts.netloc)}{parts.netloc}{parts.path}"


def _connect(place: Path | str) -> Connection:
    """A string is a URI."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise KgbuildError(
            f"The store needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or newer, and this Python has "
            f"{sqlite3.sqlite_version}. Use a Python with a newer one, such as conda's or python.org's."
        )
    database = place.absolute() if isinstance(place, Path) else place
    # Whoever shares a connection among threads, as `open_graph` does, lets one use it at a time.
    return sqlite3.connect(database, timeout=30, uri=True, factory=Connection, check_same_thread=False)


def _format_of(connection: Connection, path: Path, may_be_empty: bool) -> int | None:
    application, version, n_tables = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if version > FORMAT_VERSION and application == APPLICATION_ID:
        raise KgbuildError(f"{path} has format {version}, newer than this kgbuild's {FORMAT_VERSION}. Upgrade kgbuild.")
    if n_tables and application != APPLICATION_ID:
        raise KgbuildError(f"{path} is somebody else's database. Choose another --out.")
    if not n_tables and not may_be_empty:
        raise KgbuildError(f"{path} holds no graph yet. Build one with `kgbuild run`.")
    return int(version) if n_tables else None


def _create(connection: Connection) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.executescript(
        f"BEGIN; {TABLES} INSERT INTO metadata VALUES ('id', '\"{uuid.uuid4()}\"');"
        f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION}; COMMIT;"
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise KgbuildError(
            f"The store {path} cannot be used: {error}. Check the space and permissions there and in SQLite's "
            "temporary folder (TMPDIR, or else /var/tmp or the system's). What was finished is kept, and the next "
            "run goes on from it."
        ) from error
    except sqlite3.DatabaseError as error:
        raise KgbuildError(f"{path} is damaged, or no kgbuild store ({error}). Choose another --out.") from error
