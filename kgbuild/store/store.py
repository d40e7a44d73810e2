"""The SQLite store: documents, and their statements with names as written.

Statements belong to a *reading*: one text under one *extractor*, which is a model with its settings.
A document only points at its reading, so a file that is moved, renamed or copied needs no new inference.
"""

import json
import sqlite3
import uuid
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.core.json_text import to_json
from kgbuild.core.statements import Statement
from kgbuild.store.metadata import Metadata
from kgbuild.store.migrations import migrate
from kgbuild.store.tables import APPLICATION_ID, FORMAT_VERSION, TABLES, DocumentKey, Reading, insert_into
from kgbuild.store.view import View

STORE = "kgbuild.sqlite"

_ADD_READING = insert_into("readings", Reading._fields, "INSERT OR IGNORE")
_ADD_STATEMENT = insert_into("statements", ("reading", *Statement._fields))


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.metadata = Metadata(connection)

    @property
    def id(self) -> str:
        return str(self.metadata.get("id"))

    def view(self) -> View:
        """How the graph was last shown."""
        if (fields := self.metadata.get("view")) is None:
            raise KgbuildError("This store holds no graph yet. Build one with `kgbuild run`.")
        return View(**fields)

    def set_view(self, view: View) -> None:
        self.metadata.set("view", asdict(view))

    def add_extractor(self, digest: str, description: dict[str, Any]) -> None:
        with self.connection:
            self.connection.execute(
                "INSERT INTO extractors VALUES (?, ?) ON CONFLICT DO UPDATE SET description = excluded.description",
                (digest, json.dumps(description, ensure_ascii=False)),
            )

    def newest_reading(self) -> int:
        return int(self.connection.execute("SELECT coalesce(max(id), 0) FROM readings").fetchone()[0])

    def reuse(self, key: DocumentKey, digest: str, extractor: str) -> int | None:
        """Point the document at the reading of that text, if there is one, and return the reading's id."""
        with self.connection:
            return self._link(key, digest, extractor)

    def add(self, key: DocumentKey, reading: Reading, statements: Iterable[Statement]) -> None:
        """One transaction: after a crash the document has its old statements or its new ones."""
        with self.connection:
            added = self.connection.execute(_ADD_READING, reading)
            if added.rowcount:
                rows = ((added.lastrowid, *map(_column, statement)) for statement in statements)
                self.connection.executemany(_ADD_STATEMENT, rows)
            self._link(key, reading.digest, reading.extractor)

    def _link(self, key: DocumentKey, digest: str, extractor: str) -> int | None:
        row = self.connection.execute(
            "SELECT id FROM readings WHERE digest = ? AND extractor = ?", (digest, extractor)
        ).fetchone()
        if row is None:
            return None
        self.connection.execute(
            "INSERT INTO documents VALUES (?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET reading = excluded.reading WHERE reading != excluded.reading",
            (*key, row[0]),
        )
        return int(row[0])

    def documents(self, root: str, file: str | None = None) -> Iterator[DocumentKey]:
        query = f"SELECT root, file, doc FROM documents WHERE root = :root{' AND file = :file' if file else ''}"
        return map(DocumentKey._make, self.connection.execute(query, {"root": root, "file": file}))

    def remove(self, keys: Iterable[DocumentKey]) -> None:
        """Drop the documents, and every reading that no document points at any more."""
        with self.connection:
            self.connection.executemany("DELETE FROM documents WHERE root = ? AND file = ? AND doc = ?", keys)
            self.connection.execute("DELETE FROM readings WHERE id NOT IN (SELECT reading FROM documents)")

    def roots(self) -> dict[str, int]:
        """Each root's number of documents."""
        return dict(self.connection.execute("SELECT root, count(*) FROM documents GROUP BY root"))

    def extractors(self) -> list[tuple[dict[str, Any], int]]:
        """Each description of a model and settings, with the number of documents that it read."""
        rows = self.connection.execute(
            "SELECT description, count(*) FROM documents JOIN readings ON reading = id "
            "JOIN extractors ON extractor = extractors.digest GROUP BY extractor"
        )
        return [(json.loads(description), count) for description, count in rows]

    def dropped_pairs(self) -> int:
        return int(
            self.connection.execute(
                "SELECT total(dropped_pairs) FROM documents JOIN readings ON reading = id"
            ).fetchone()[0]
        )


def _column(value: object) -> object:
    return to_json(value) if isinstance(value, dict | list) else value


def require_store(folder: Path) -> None:
    if not (folder / STORE).is_file():
        raise KgbuildError(f"{folder} holds no kgbuild store. Name the --out folder of an earlier `kgbuild run`.")


@contextmanager
def open_store(folder: Path, create: bool = False) -> Iterator[Store]:
    path = folder / STORE
    if not create:
        require_store(folder)
    try:
        with closing(sqlite3.connect(path, timeout=30)) as connection:
            _prepare(connection, path, create)
            yield Store(connection)
    except sqlite3.OperationalError as error:
        raise KgbuildError(
            f"The store {path} cannot be used: {error}. Check the space and permissions there and in the "
            "temporary folder. What was finished is kept, and the next run goes on from it."
        ) from error
    except sqlite3.DatabaseError as error:
        raise KgbuildError(f"{path} is damaged, or no kgbuild store ({error}). Choose another --out.") from error


@contextmanager
def temporary_store() -> Iterator[Store]:
    with closing(sqlite3.connect("")) as connection:
        _prepare(connection, Path(), create=True)
        yield Store(connection)


def _prepare(connection: sqlite3.Connection, path: Path, create: bool) -> None:
    application, version, n_tables = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if version > FORMAT_VERSION and application == APPLICATION_ID:
        raise KgbuildError(f"{path} has format {version}, newer than this kgbuild's {FORMAT_VERSION}. Upgrade kgbuild.")
    if n_tables and application != APPLICATION_ID:
        raise KgbuildError(f"{path} is somebody else's database. Choose another --out.")
    if not n_tables:
        if not create:
            raise KgbuildError(f"{path} holds no graph yet. Build one with `kgbuild run`.")
        connection.execute("PRAGMA journal_mode = WAL")
        connection.executescript(
            f"BEGIN; {TABLES} INSERT INTO metadata VALUES ('id', '\"{uuid.uuid4()}\"');"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION}; COMMIT;"
        )
    elif version < FORMAT_VERSION:
        migrate(connection, path.parent)
    connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -64000;")
