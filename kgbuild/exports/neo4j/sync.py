"""Bringing a database in step with the graph.

What the database holds is read back, not remembered. So one mechanism serves a first load, an update, a
database that was emptied or imported from CSV, and a load that was cut off.
"""

import json
import sqlite3
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

import neo4j
from neo4j.exceptions import ClientError, DriverError, TransientError

from kgbuild.core.errors import KgbuildError
from kgbuild.exports.neo4j import cypher
from kgbuild.exports.neo4j.connection import explained
from kgbuild.exports.neo4j.layout import FORMAT_VERSION, NODE_PROPERTIES, edge_properties, node_properties
from kgbuild.graph.projection import Graph

_BATCH_ROWS = 5_000
_MOST_PENDING_ROWS = 40_000
_PATIENCE_SECONDS = 90


class _ChangedMeanwhile(Exception):
    """The database lost something during the load."""


def check_owner(session: neo4j.Session, graph: str, store_id: str, replace: bool) -> None:
    with explained():
        owner = session.run(cypher.OWNER, graph=graph).single()
    if owner and owner["format_version"] > FORMAT_VERSION:
        raise KgbuildError(f"A newer kgbuild wrote the graph '{graph}' in this database. Upgrade kgbuild.")
    if owner and owner["store"] != store_id and not replace:
        raise _taken(graph)


def _taken(graph: str) -> KgbuildError:
    return KgbuildError(
        f"Neo4j already has a graph named '{graph}', written from another output folder. "
        "Choose another name with --graph, or overwrite that graph with --replace."
    )


def sync(session: neo4j.Session, graph: Graph, replace: bool, say: Callable[[str], None]) -> Counter[str]:
    """Returns how many nodes and edges were written and deleted."""
    done = Counter[str]()
    failing_since, done_then = None, -1
    with explained():
        while True:
            try:
                _Load(session, graph, done).run(replace)
                return done
            except (DriverError, TransientError, _ChangedMeanwhile) as error:
                if failing_since is None or (done.total() > done_then and not isinstance(error, _ChangedMeanwhile)):
                    say(f"The load into Neo4j was interrupted. Trying again for up to {_PATIENCE_SECONDS} seconds.")
                    failing_since, done_then = time.monotonic(), done.total()
                if time.monotonic() - failing_since > _PATIENCE_SECONDS:
                    if isinstance(error, _ChangedMeanwhile):
                        raise KgbuildError(
                            "Something else keeps changing this graph in Neo4j during the load."
                        ) from error
                    raise
                time.sleep(1)


class _Load:
    def __init__(self, session: neo4j.Session, graph: Graph, done: Counter[str]) -> None:
        self._session, self._graph, self._name, self._done = session, graph, graph.view.name, done

    def run(self, replace: bool) -> None:
        for query in cypher.INDEXES:
            self._session.run(query).consume()
        if not self._count(cypher.CLAIM, store=self._graph.store_id, replace=replace, format_version=FORMAT_VERSION):
            raise _taken(self._name)
        with closing(self._held(cypher.HELD_NODES)) as nodes, closing(self._held(cypher.HELD_EDGES)) as edges:
            self._send("nodes written", self._changed_nodes(nodes))
            self._send("edges written", self._changed_edges(edges))
            self._send("edges deleted", ((cypher.DELETE_EDGES, row) for row in edges.unclaimed()))
            self._send("nodes deleted", ((cypher.DELETE_NODES, row) for row in nodes.unclaimed()))
        # A row whose end node is missing vanishes without an error.
        if self._count(cypher.COUNT_EDGES) != self._graph.counts["edges"]:
            raise _ChangedMeanwhile

    def _held(self, query: str) -> "_Held":
        return _Held(self._session.run(query, graph=self._name))

    def _changed_nodes(self, held: "_Held") -> Iterator[tuple[str, Any]]:
        for node in self._graph.nodes():
            properties = node_properties(node, self._name)
            digest, types = held.claim(node.id)
            if digest != properties["kgbuild_digest"]:
                yield cypher.merge_nodes(node.types, sorted(set(types or ()) - set(node.types))), properties

    def _changed_edges(self, held: "_Held") -> Iterator[tuple[str, Any]]:
        for edge in self._graph.edges():
            properties = edge_properties(edge, self._name)
            digest, element = held.claim(edge.id)
            if digest != properties["kgbuild_digest"]:
                if element is None:
                    # MERGE refuses a null. On an edge that is there, a null removes the property.
                    properties = {name: value for name, value in properties.items() if value is not None}
                query = cypher.merge_edges(edge.predicate, tuple(properties), is_new=element is None)
                yield query, [edge.subject_id, edge.object_id, *properties.values()]

    def _send(self, tally: str, work: Iterable[tuple[str, Any]]) -> None:
        """One batch is written while the next is made. Never two at once, as parallel MERGEs can deadlock."""
        with ThreadPoolExecutor(1) as writer:
            written = writer.submit(int)
            for query, rows in _batches(work):
                self._done[tally] += written.result()
                written = writer.submit(self._count, query, rows=rows, own_properties=list(NODE_PROPERTIES))
            self._done[tally] += written.result()

    def _count(self, query: str, **parameters: Any) -> int:
        def work(transaction: neo4j.ManagedTransaction) -> int:
            return int(transaction.run(query, parameters, graph=self._name).single(strict=True)[0])

        try:
            return self._session.execute_write(work)
        except ClientError as error:
            if error.code == "Neo.ClientError.Statement.EntityNotFound":
                raise _ChangedMeanwhile from error
            raise


def _batches(work: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, list[Any]]]:
    """Rows grouped by their query. When too many are waiting, the largest group goes early."""
    pending = defaultdict[str, list[Any]](list)
    n_pending = 0
    for query, row in work:
        pending[query].append(row)
        n_pending += 1
        if len(pending[query]) >= _BATCH_ROWS or n_pending >= _MOST_PENDING_ROWS:
            largest = max(pending, key=lambda waiting: len(pending[waiting]))
            n_pending -= len(pending[largest])
            yield largest, pending.pop(largest)
    yield from pending.items()


class _Held:
    """What the database holds, as (id, digest, detail), in a temporary file."""

    def __init__(self, records: Iterable[neo4j.Record]) -> None:
        self._db = sqlite3.connect("")
        self._db.executescript("PRAGMA cache_size = -100000; CREATE TABLE held (id TEXT, digest, detail);")
        rows = ((*record[:2], json.dumps(record[2])) for record in map(tuple, records))
        self._is_empty = not self._db.executemany("INSERT INTO held VALUES (?, ?, ?)", rows).rowcount
        self._db.execute("CREATE INDEX by_id ON held (id)")

    def claim(self, key: str) -> tuple[str | None, Any]:
        """The digest and detail of something that the graph still has."""
        if self._is_empty:
            return None, None
        rows = self._db.execute("DELETE FROM held WHERE id = ? RETURNING digest, detail", (key,)).fetchall()
        return (rows[0][0], json.loads(rows[0][1])) if rows else (None, None)

    def unclaimed(self) -> Iterator[dict[str, Any]]:
        return (
            {"id": key, "detail": json.loads(detail)} for key, detail in self._db.execute("SELECT id, detail FROM held")
        )

    def close(self) -> None:
        self._db.close()
