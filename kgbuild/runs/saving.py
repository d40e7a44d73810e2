"""When a run commits the documents that it has finished."""

import time
from collections.abc import Callable
from contextlib import ExitStack

from kgbuild.store.transactions import Connection

_FREE_SECONDS, _SHARE_OF_TIME = 1, 0.1


class Saver:
    """Each at once, unless that takes over a tenth of the run's time. Then several share a transaction.

    A commit projects the edges that it touches again, and thousands of small documents may all touch the same ones.
    Those that wait for it are already written, so they take no memory.
    """

    def __init__(self, db: Connection) -> None:
        self._db, self._started, self._spent = db, time.monotonic(), 0.0
        self._transaction = ExitStack()

    def add(self, write: Callable[[], None]) -> None:
        self._transaction.enter_context(self._db).begin()
        with self._db.savepoint():
            write()
        self.commit_if_due()

    def commit_if_due(self) -> None:
        if self._spent <= _FREE_SECONDS + _SHARE_OF_TIME * (time.monotonic() - self._started):
            self.commit()

    def commit(self) -> None:
        started = time.monotonic()
        self._transaction.close()
        self._spent += time.monotonic() - started
