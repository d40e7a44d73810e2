"""What a store knows about itself: JSON values by key."""

import json
import sqlite3
from typing import Any


class Metadata:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def get(self, key: str, default: Any = None) -> Any:
        row = self._connection.execute("SELECT value FROM metadata WHERE key = ?", (key,)).fetchone()
        return json.loads(row[0]) if row else default

    def set(self, key: str, value: Any) -> None:
        self.update(**{key: value})

    def update(self, **values: Any) -> None:
        """All or none."""
        with self._connection:
            rows = ((key, json.dumps(value)) for key, value in values.items())
            self._connection.executemany("REPLACE INTO metadata VALUES (?, ?)", rows)

    def all(self) -> dict[str, str]:
        """For `restore`."""
        return dict(self._connection.execute("SELECT key, value FROM metadata"))

    def restore(self, rows: dict[str, str]) -> None:
        with self._connection:
            self._connection.execute("DELETE FROM metadata")
            self._connection.executemany("INSERT INTO metadata VALUES (?, ?)", rows.items())
