"""What the database holds of a graph, read back into a temporary file."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import neo4j


class HeldItem(NamedTuple):
    id: str
    digest: str
    detail: Any
    """A node's types, or an edge's element id."""
    theirs: list[str]
    """Those of kgbuild's optional properties that a person set on it."""


class Held:
    def __init__(self, records: Iterable[neo4j.Record]) -> None:
        self._db = sqlite3.connect("")
        self._db.executescript("PRAGMA cache_size = -100000; CREATE TABLE held (id TEXT, digest, rest);")
        rows = ((item_id, digest, json.dumps(rest)) for item_id, digest, *rest in records)
        self.is_empty = not self._db.executemany("INSERT INTO held VALUES (?, ?, ?)", rows).rowcount
        self._db.execute("CREATE INDEX by_id ON held (id)")

    def __len__(self) -> int:
        return int(self._db.execute("SELECT count(DISTINCT id) FROM held").fetchone()[0])

    def __contains__(self, item_id: str) -> bool:
        return self._db.execute("SELECT 1 FROM held WHERE id = ?", (item_id,)).fetchone() is not None

    def __iter__(self) -> Iterator[HeldItem]:
        """Those that have not been taken."""
        return map(_item, self._db.execute("SELECT * FROM held"))

    def ids(self) -> Iterator[str]:
        return (item_id for (item_id,) in self._db.execute("SELECT id FROM held ORDER BY id"))

    def take(self, item_id: str) -> HeldItem | None:
        """For something that the graph still has. What is left in the end has to go."""
        if self.is_empty:
            return None
        rows = self._db.execute("DELETE FROM held WHERE id = ? RETURNING *", (item_id,)).fetchall()
        return _item(rows[0]) if rows else None

    def close(self) -> None:
        self._db.close()


def _item(row: tuple[str, str, str]) -> HeldItem:
    item_id, digest, rest = row
    return HeldItem(item_id, digest, *json.loads(rest))
