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
        with self._connection:
            self._connection.execute("REPLACE INTO metadata VALUES (?, ?)", (key, json.dumps(value)))
