"""A connection whose transactions nest, and which can finish some work of its own before each commit."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import TracebackType
from typing import Literal, Self


class Connection(sqlite3.Connection):
    """Only the outermost `with` commits or rolls back."""

    before_commit: Callable[[], None] | None = None
    """How the indexed graph, which lies above the store, changes in the same transaction as what it is made of."""
    _depth = 0

    def __enter__(self) -> Self:
        self._depth += 1
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> Literal[False]:
        try:
            if self._depth == 1 and kind is None:
                if self.before_commit:
                    self.before_commit()
                self.commit()
        finally:
            self._depth -= 1
            if not self._depth:
                self.rollback()
        return False

    def executescript(self, script: str, /) -> sqlite3.Cursor:
        """Statement by statement, because the inherited method would commit first."""
        cursor, statement = self.cursor(), ""
        for part in script.split(";"):
            statement += f"{part};"
            # A trigger has semicolons inside it.
            if sqlite3.complete_statement(statement):
                cursor.execute(statement).fetchall()
                statement = ""
        return cursor

    def begin(self) -> None:
        """Python starts a transaction by itself only before INSERT, UPDATE, DELETE and REPLACE."""
        if not self.in_transaction:
            self.execute("BEGIN")

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """If what is inside fails, it alone is undone, and the transaction around it can still be committed."""
        self.execute("SAVEPOINT part")
        try:
            yield
        except BaseException:
            # On a full disk, SQLite may have ended the whole transaction.
            if self.in_transaction:
                self.executescript("ROLLBACK TO part; RELEASE part")
            raise
        self.execute("RELEASE part")

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """All that is read inside is of one moment, whatever a run commits meanwhile."""
        with self:
            self.begin()
            yield
