"""Running the queries of one graph, in batches."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import neo4j
from neo4j.exceptions import ClientError

_BATCH_ROWS = 5_000
_MOST_PENDING_ROWS = 40_000

Row = TypeVar("Row")


class ChangedMeanwhile(Exception):
    """The database lost something during the load."""


@contextmanager
def _noticing_losses() -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        if error.code == "Neo.ClientError.Statement.EntityNotFound":
            raise ChangedMeanwhile from error
        raise


class Database:
    def __init__(self, session: neo4j.Session, graph_name: str) -> None:
        self.session, self.graph_name = session, graph_name

    def read(self, query: str, **parameters: Any) -> neo4j.Result:
        return self.session.run(query, parameters, graph=self.graph_name)

    def bookmark(self) -> list[str]:
        """Equal only while nobody has written to the database. It is as of this session's last query."""
        return sorted(self.session.last_bookmarks().raw_values)

    def write(
        self, query: str, before_commit: Callable[[list[neo4j.Record]], None] | None = None, **parameters: Any
    ) -> list[neo4j.Record]:
        """One transaction. The driver may run it, and so `before_commit`, more than once."""

        def work(transaction: neo4j.ManagedTransaction) -> list[neo4j.Record]:
            records = list(transaction.run(query, parameters, graph=self.graph_name))
            if before_commit:
                before_commit(records)
            return records

        with _noticing_losses():
            return self.session.execute_write(work)

    def count_once(self, query: str, **parameters: Any) -> int:
        """For a query that must not be run twice, as the driver would if it failed."""
        with _noticing_losses():
            return int(self.read(query, **parameters).single(strict=True)[0])

    def count(self, query: str, **parameters: Any) -> int:
        return int(self.write(query, **parameters)[0][0])


def batches(work: Iterable[tuple[str, Row]]) -> Iterator[tuple[str, list[Row]]]:
    """Rows grouped by their query. When too many are waiting, the largest group goes early."""
    pending = defaultdict[str, list[Row]](list)
    n_pending = 0
    for query, row in work:
        pending[query].append(row)
        n_pending += 1
        if len(pending[query]) >= _BATCH_ROWS or n_pending >= _MOST_PENDING_ROWS:
            largest = max(pending, key=lambda waiting: len(pending[waiting]))
            n_pending -= len(pending[largest])
            yield largest, pending.pop(largest)
    yield from pending.items()
