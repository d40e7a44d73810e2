"""The SQLite store: documents, and their statements with names as written.

Statements belong to a *reading*: one text under one *extractor*, which is a model with its settings.
A document only points at its reading, so a file that is moved, renamed or copied needs no new inference.
"""

import hashlib
import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.core.json_text import to_json
from kgbuild.core.statements import Statement
from kgbuild.store.connection import connected, connected_to_read, temporary
from kgbuild.store.metadata import Metadata
from kgbuild.store.passages import Passage, add_passages
from kgbuild.store.tables import STORE, DocumentKey, Reading, insert_into
from kgbuild.store.transactions import Connection
from kgbuild.store.view import View

NO_GRAPH = "This store holds no graph yet. Build one with `kgbuild run`."

_ADD_READING = f"{insert_into('readings', Reading._fields)} RETURNING id"
_SOURCE = Statement._fields.index("source")
_ADD_STATEMENT = insert_into("statements", ("reading", *Statement._fields))
_FILE_CHANGED = "UPDATE files SET extractor = NULL WHERE root = ? AND file = ?"
_CONTENTS = """
    SELECT group_concat(entry, '') FROM (
        SELECT root, file, json_array(root, doc, digest, extractor) AS entry
        FROM documents CROSS JOIN readings ON reading = id ORDER BY root, file, doc
    ) GROUP BY root, file
"""


class Store:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.metadata = Metadata(connection)

    @property
    def id(self) -> str:
        return str(self.metadata.get("id"))

    def view(self) -> View:
        """How the graph is shown, by the remembered options."""
        if (fields := self.metadata.get("view")) is None:
            raise KgbuildError(NO_GRAPH)
        return View(**fields)

    def set_view(self, view: View) -> None:
        self.metadata.set("view", asdict(view))

    def add_extractor(self, digest: str, description: dict[str, Any]) -> None:
        with self.connection:
            self.connection.execute(
                "INSERT INTO extractors VALUES (?, ?) ON CONFLICT DO UPDATE SET description = excluded.description",
                (digest, json.dumps(description)),
            )

    def newest_reading(self) -> int:
        return int(self.connection.execute("SELECT coalesce(max(id), 0) FROM readings").fetchone()[0])

    def find_reading(self, digest: str, extractor: str) -> int | None:
        query = "SELECT max(id) FROM readings WHERE digest = ? AND extractor = ?"
        found: int | None = self.connection.execute(query, (digest, extractor)).fetchone()[0]
        return found

    def add(
        self, key: DocumentKey, reading: Reading, statements: Iterable[Statement], passages: Iterable[Passage] = ()
    ) -> None:
        """One transaction: after a crash the document has its old statements or its new ones."""
        with self.connection:
            number = self.find_reading(reading.digest, reading.extractor)
            if number is None:
                number = self.connection.execute(_ADD_READING, reading).fetchone()[0]
                self.connection.executemany(_ADD_STATEMENT, ((number, *_row(one)) for one in statements))
                add_passages(self.connection, number, passages)
            self.link(key, number)

    def link(self, key: DocumentKey, reading: int) -> None:
        """Point the document at a reading."""
        with self.connection:
            linked = self.connection.execute(
                "INSERT INTO documents VALUES (?, ?, ?, ?) "
                "ON CONFLICT DO UPDATE SET reading = excluded.reading WHERE reading != excluded.reading",
                (*key, reading),
            )
            if linked.rowcount:
                self.connection.execute(_FILE_CHANGED, (key.root, key.file))

    def documents(self, root: str, file: str | None = None) -> Iterator[DocumentKey]:
        query = f"SELECT root, file, doc FROM documents WHERE root = :root{' AND file = :file' if file else ''}"
        return map(DocumentKey._make, self.connection.execute(query, {"root": root, "file": file}))

    def remove(self, keys: Collection[DocumentKey]) -> None:
        """Drop the documents, and every reading and file that no document points at any more."""
        with self.connection:
            self.connection.executemany("DELETE FROM documents WHERE root = ? AND file = ? AND doc = ?", keys)
            self.connection.executemany(_FILE_CHANGED, {(key.root, key.file) for key in keys})
            self.connection.execute("DELETE FROM readings WHERE id NOT IN (SELECT reading FROM documents)")
            self.connection.execute(
                "DELETE FROM files WHERE NOT EXISTS "
                "(SELECT 1 FROM documents WHERE root = files.root AND file = files.file)"
            )

    def contents_digest(self) -> str:
        """Changes with any document, reading or verdict."""
        digest = hashlib.sha256(repr(self.connection.execute("SELECT max(id) FROM verdicts").fetchone()).encode())
        for (entries,) in self.connection.execute(_CONTENTS):
            digest.update(entries.encode())
        return digest.hexdigest()

    def reading_of(self, key: DocumentKey) -> Reading | None:
        row = self.connection.execute(
            f"SELECT {', '.join(Reading._fields)} FROM documents JOIN readings ON reading = id "
            "WHERE root = ? AND file = ? AND doc = ?",
            key,
        ).fetchone()
        return Reading._make(row) if row else None

    def description_of(self, extractor: str) -> dict[str, Any]:
        row = self.connection.execute("SELECT description FROM extractors WHERE digest = ?", (extractor,)).fetchone()
        return dict(json.loads(row[0]))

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


def _row(statement: Statement) -> list[object]:
    row: list[object] = list(statement)
    row[_SOURCE] = to_json(statement.source)
    return row


def require_store(folder: Path) -> None:
    if not (folder / STORE).is_file():
        raise KgbuildError(f"{folder} holds no kgbuild store. Name the --out folder of an earlier `kgbuild run`.")


@contextmanager
def open_store(folder: Path, create: bool = False) -> Iterator[Store]:
    """For writing. A store of an older format is migrated."""
    if not create:
        require_store(folder)
    with connected(folder / STORE, create) as connection:
        yield Store(connection)


@contextmanager
def read_store(folder: Path) -> Iterator[Store]:
    """Changes nothing in the store, and needs no permission to. It shows one moment, even of a run under way."""
    require_store(folder)
    with connected_to_read(folder / STORE) as connection, connection.snapshot():
        yield Store(connection)


@contextmanager
def temporary_store() -> Iterator[Store]:
    with closing(temporary()) as connection:
        yield Store(connection)
