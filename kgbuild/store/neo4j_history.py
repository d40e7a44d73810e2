"""What the store remembers of a graph in one Neo4j database: which edges it put there, and what people did to them.

The graph's node in the database names its history and its last load. So a second database, an emptied one and a
restored backup are never taken for one in which a person deleted edges.
"""

import json
import sqlite3
import uuid
from collections.abc import Iterable
from typing import NamedTuple

from kgbuild.core.qualifiers import worded_triple
from kgbuild.store.metadata import Metadata
from kgbuild.store.tables import insert_into

IMPORT_PREFIX = "import:"
"""Of the history of the importer's files. Each database that is made from them goes on with a fork of it."""

_COPIED_TABLES = {
    "neo4j_deletions": "id, place, was_accepted",
    "neo4j_annotations": "item, place, properties, labels, supersedes, loans, is_settled",
}


class Place(NamedTuple):
    """A node or an edge by its names, which outlast its id. Each list is the name shown, and then its aliases."""

    subjects: list[str]
    predicate: str | None = None
    objects: list[str] | None = None

    def __str__(self) -> str:
        name = self.subjects[0]
        return worded_triple(name, self.predicate, self.objects[0]) if self.predicate and self.objects else name

    def to_json(self) -> str:
        return json.dumps(self._asdict(), ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> "Place":
        return cls(**json.loads(text))


class LoadedEdge(NamedTuple):
    id: str
    subject: str
    predicate: str
    object: str
    was_accepted: bool


class Deletion(NamedTuple):
    """An edge that a person deleted in the database."""

    id: str
    place: Place
    was_accepted: bool


class Checkpoint(NamedTuple):
    """How the last load left the database, so that the next need only look at what has changed."""

    revision: str
    """The graph's. The graph's node in the database has it too, unless a load has begun since."""
    bookmark: list[str]
    """Names the database's last transaction."""
    n_edges: int
    lingering: list[str]
    """The ids of nodes that left the graph, and stay for the sake of a person's work on them."""


class History:
    def __init__(self, connection: sqlite3.Connection, key: int) -> None:
        self.connection, self.key = connection, key
        row = connection.execute("SELECT id, last_load, aliases FROM neo4j_histories WHERE key = ?", (key,)).fetchone()
        self.id: str = row[0]
        self.last_load: int = row[1]
        # By the key of a name, its aliases in every table that was used since a load last finished.
        self.aliases: dict[str, list[str]] = json.loads(row[2])

    @classmethod
    def find(cls, connection: sqlite3.Connection, history_id: str | None) -> "History | None":
        row = connection.execute("SELECT key FROM neo4j_histories WHERE id = ?", (history_id,)).fetchone()
        return cls(connection, row[0]) if row else None

    @classmethod
    def create(cls, connection: sqlite3.Connection, history_id: str | None = None) -> "History":
        with connection:
            (key,) = connection.execute(
                "INSERT INTO neo4j_histories VALUES (NULL, ?, 0, '{}') RETURNING key",
                (history_id or str(uuid.uuid4()),),
            ).fetchone()
        return cls(connection, key)

    def fork(self, load: int) -> "History":
        """A history of its own for a database that is as this one's was after that load."""
        fork = History.create(self.connection)
        keys = {"new": fork.key, "old": self.key, "load": load}
        with self.connection:
            columns = ", ".join((*LoadedEdge._fields, "since"))
            self.connection.execute(
                f"INSERT INTO neo4j_edges (history, {columns}) SELECT :new, {columns} FROM neo4j_edges "
                "WHERE history = :old AND since <= :load",
                keys,
            )
            for table, columns in _COPIED_TABLES.items():
                self.connection.execute(
                    f"INSERT INTO {table} (history, {columns}) SELECT :new, {columns} FROM {table} "
                    "WHERE history = :old ORDER BY rowid",
                    keys,
                )
        fork.update(load, self.aliases)
        return fork

    def update(self, last_load: int, aliases: dict[str, list[str]]) -> None:
        self.last_load, self.aliases = last_load, aliases
        self._change(
            "UPDATE neo4j_histories SET last_load = ?2, aliases = ?3 WHERE key = ?1", [(last_load, json.dumps(aliases))]
        )

    def checkpoint(self) -> Checkpoint | None:
        fields = Metadata(self.connection).get(f"neo4j_checkpoint_{self.key}")
        return Checkpoint(**fields) if fields else None

    def set_checkpoint(self, checkpoint: Checkpoint) -> None:
        Metadata(self.connection).set(f"neo4j_checkpoint_{self.key}", checkpoint._asdict())

    def n_edges(self) -> int:
        query = "SELECT count(*) FROM neo4j_edges WHERE history = ?"
        return int(self.connection.execute(query, (self.key,)).fetchone()[0])

    def add_edges(self, edges: Iterable[LoadedEdge]) -> None:
        """Only once the database has them."""
        insert = insert_into("neo4j_edges", ("history", "since", *LoadedEdge._fields))
        self._change(
            f"{insert} ON CONFLICT DO UPDATE SET was_accepted = excluded.was_accepted "
            "WHERE was_accepted != excluded.was_accepted",
            ((self.last_load + 1, *edge) for edge in edges),
        )

    def forget_edges(self, ids: Iterable[str]) -> None:
        """Before kgbuild deletes them, or a load that is cut off would put it down to a person."""
        self._change("DELETE FROM neo4j_edges WHERE history = ? AND id = ?", ((edge_id,) for edge_id in ids))

    def edges_among(self, ids: Iterable[str]) -> list[LoadedEdge]:
        query = f"SELECT {', '.join(LoadedEdge._fields)} FROM neo4j_edges WHERE history = ? AND id = ?"
        return [LoadedEdge(*row) for edge_id in ids for row in self.connection.execute(query, (self.key, edge_id))]

    def edges_not_among(self, ids: Iterable[str]) -> list[LoadedEdge]:
        with self.connection:
            self.connection.execute("CREATE TEMP TABLE IF NOT EXISTS among (id TEXT PRIMARY KEY) WITHOUT ROWID")
            self.connection.executemany("INSERT OR IGNORE INTO among VALUES (?)", ((edge_id,) for edge_id in ids))
            rows = self.connection.execute(
                f"SELECT {', '.join(LoadedEdge._fields)} FROM neo4j_edges WHERE history = ? AND id NOT IN among",
                (self.key,),
            ).fetchall()
            self.connection.execute("DELETE FROM among")
        return list(map(LoadedEdge._make, rows))

    def start_again(self) -> None:
        """For a graph that was emptied."""
        for table in ("neo4j_deletions", "neo4j_edges"):
            self._change(f"DELETE FROM {table} WHERE history = ?", [()])

    def deletions(self) -> list[Deletion]:
        query = "SELECT id, place, was_accepted FROM neo4j_deletions WHERE history = ? ORDER BY place"
        rows = self.connection.execute(query, (self.key,))
        return [Deletion(edge_id, Place.from_json(place), bool(accepted)) for edge_id, place, accepted in rows]

    def add_deletions(self, deletions: list[Deletion]) -> None:
        rows = ((one.id, one.place.to_json(), one.was_accepted) for one in deletions)
        self._change(insert_into("neo4j_deletions", ("history", *Deletion._fields), "REPLACE"), rows)
        self.forget_edges(deletion.id for deletion in deletions)

    def forget_deletions(self, ids: Iterable[str]) -> None:
        self._change("DELETE FROM neo4j_deletions WHERE history = ? AND id = ?", ((edge_id,) for edge_id in ids))

    def has_deletions_elsewhere(self) -> bool:
        query = "SELECT EXISTS (SELECT * FROM neo4j_deletions WHERE history != ?)"
        return bool(self.connection.execute(query, (self.key,)).fetchone()[0])

    def _change(self, statement: str, rows: Iterable[tuple[object, ...]]) -> None:
        with self.connection:
            self.connection.executemany(statement, ((self.key, *row) for row in rows))
