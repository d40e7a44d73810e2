"""A graph that is opened once, and then asked as often as one likes."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Lock
from typing import Self

from kgbuild.core.errors import KgbuildError
from kgbuild.graph.projection import Graph
from kgbuild.query.ask import ask
from kgbuild.query.entity import entity_result
from kgbuild.query.results import Answer, EntityResult, Warnings
from kgbuild.query.warnings import check_prescription
from kgbuild.store.connection import connected_to_read, explained
from kgbuild.store.store import Store, require_store
from kgbuild.store.tables import STORE


class KnowledgeGraph:
    """It changes nothing in the folder. Each query sees what runs had stored when it began. Threads may share it."""

    def __init__(self, folder: Path) -> None:
        require_store(folder)
        self._path, self._lock, self._version = folder / STORE, Lock(), None
        with ExitStack() as stack:
            self._store = Store(stack.enter_context(connected_to_read(self._path)))
            self._graph = Graph(self._store, self._store.view())
            self._stack: ExitStack | None = stack.pop_all()

    def entity(self, name: str, *, evidence: int | None = None, limit: int | None = None) -> EntityResult:
        """As `kgbuild show --json`. `evidence` limits a fact's quotes, and `limit` the facts of each predicate."""
        with self._current() as graph:
            return entity_result(graph, name, evidence, limit if limit is None else _at_least_one(limit))

    def ask(self, question: str, *, limit: int = 10) -> Answer:
        """As `kgbuild ask --json`."""
        with self._current() as graph:
            return ask(graph, question, _at_least_one(limit)).as_result()

    def warnings(self, drugs: Sequence[str], patient: Sequence[str] = (), *, evidence: int | None = None) -> Warnings:
        """As `kgbuild warnings --json`. An empty result does not show that the drugs are safe."""
        with self._current() as graph:
            return check_prescription(graph, drugs, patient).as_result(evidence)

    def close(self) -> None:
        with self._lock:
            if self._stack:
                self._stack.close()
            self._stack = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _current(self) -> Iterator[Graph]:
        with self._lock:
            if not self._stack:
                raise KgbuildError("This graph has been closed. Open it again with kgbuild.open_graph.")
            with explained(self._path), self._store.connection.snapshot():
                # It changes whenever another connection has committed.
                (version,) = self._store.connection.execute("PRAGMA data_version").fetchone()
                if version != self._version:
                    self._graph = Graph(self._store, self._store.view())
                    # Temporary tables, if the graph needs them, are lost with a query that fails.
                    self._graph.db.commit()
                    self._graph.db.begin()
                    self._version = version
                yield self._graph


def _at_least_one(limit: int) -> int:
    if limit < 1:
        raise KgbuildError(f"The limit must be at least 1, not {limit}.")
    return limit
