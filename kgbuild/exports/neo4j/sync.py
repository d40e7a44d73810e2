"""Bringing a database in step with the graph.

What to send is decided by reading back what the database holds. So one mechanism serves a first load, an update, a
database that was emptied or imported from CSV, and a load that was cut off. The history only tells which of the
missing edges a person deleted. After a load that finished, only what has changed since is read back.
"""

import time
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import Any, NamedTuple

from neo4j.exceptions import BrokenRecordError, DriverError, TransientError

from kgbuild.core.errors import KgbuildError
from kgbuild.exports.neo4j import cypher, layout
from kgbuild.exports.neo4j.annotations import Annotations
from kgbuild.exports.neo4j.connection import explained
from kgbuild.exports.neo4j.database import ChangedMeanwhile, Database, batches
from kgbuild.exports.neo4j.deletions import edges_to_leave_out, nodes_to_leave_out, notice_deletions
from kgbuild.exports.neo4j.held import Held, HeldItem
from kgbuild.exports.neo4j.indexes import ensure_indexes
from kgbuild.exports.neo4j.layout import edge_properties, node_properties
from kgbuild.exports.neo4j.outcome import Outcome
from kgbuild.exports.neo4j.ownership import check_owner, claim, history_for
from kgbuild.exports.neo4j.places import aliases_by_name, as_loaded
from kgbuild.exports.neo4j.scope import Scope, changes_only, has_lost_nothing, whole_graph
from kgbuild.graph.projection import Graph
from kgbuild.store.neo4j_history import Checkpoint, LoadedEdge

_PATIENCE_SECONDS = 90
# The batches of several predicates fill up at about the same time, and the server must not run dry in between.
_BATCHES_AHEAD = 6
# Ids are random, so recording a few of them rewrites as much of the history's table as recording many.
_EDGES_RECORDED_AT_ONCE = 100_000


class LoadOptions(NamedTuple):
    replace: bool = False
    """Take over a graph that another store wrote."""
    restore_deleted: bool = False
    """Write the edges that people deleted in the database."""


class _Write(NamedTuple):
    row: Any
    edge: LoadedEdge | None = None


def sync(database: Database, graph: Graph, options: LoadOptions, say: Callable[[str], None]) -> Outcome:
    # What the store says it has kept must outlast a power cut, since Neo4j then deletes it.
    graph.store.connection.execute("PRAGMA synchronous = FULL")
    outcome = Outcome()
    failing_since, done_then = None, -1
    with explained():
        while True:
            try:
                _Load(database, graph, options, outcome).run()
                return outcome
            except BrokenRecordError:
                raise
            except (DriverError, TransientError, ChangedMeanwhile) as error:
                done = outcome.changes.total()
                if failing_since is None or (done > done_then and not isinstance(error, ChangedMeanwhile)):
                    say(f"The load into Neo4j was interrupted. Trying again for up to {_PATIENCE_SECONDS} seconds.")
                    failing_since, done_then = time.monotonic(), done
                if time.monotonic() - failing_since > _PATIENCE_SECONDS:
                    if isinstance(error, ChangedMeanwhile):
                        raise KgbuildError(
                            "Something else keeps changing this graph in Neo4j during the load."
                        ) from error
                    raise
                time.sleep(1)


class _Load:
    """One attempt."""

    def __init__(self, database: Database, graph: Graph, options: LoadOptions, outcome: Outcome) -> None:
        self._database, self._graph, self._options, self._outcome = database, graph, options, outcome
        owner = check_owner(database, graph.store, options.replace)
        ensure_indexes(database.session)
        self._history = history_for(owner, graph.store)
        checkpoint = None if options.replace or options.restore_deleted else self._history.checkpoint()
        is_in_step = checkpoint and owner and owner.revision == checkpoint.revision
        self._checkpoint = checkpoint if checkpoint and is_in_step and has_lost_nothing(database, checkpoint) else None
        self._attempt = claim(database, graph.store, self._history, options.replace)
        if not self._history.last_load and not self._history.deletions():
            outcome.ignores_deletions |= self._history.has_deletions_elsewhere()

    def run(self) -> None:
        database, graph, history = self._database, self._graph, self._history
        changes = changes_only(database, graph, history, self._checkpoint) if self._checkpoint else None
        scope = changes or whole_graph(database, graph)
        with closing(scope.held_nodes) as nodes, closing(scope.held_edges) as edges:
            if not changes:
                self._compare_with_history(nodes, edges)
            left_out = edges_to_leave_out(history, graph, edges)
            self._outcome.left_out = [item.place for item in left_out.values()]
            history.update(history.last_load, aliases_by_name(graph.view, history.aliases))
            self._send("nodes written", self._changed_nodes(scope, nodes_to_leave_out(graph, left_out, nodes)))
            self._send("edges written", self._changed_edges(scope, left_out))
            lingering = self._delete(nodes, edges)
        n_edges = graph.counts["edges"] - len(left_out)
        if not changes and database.count(cypher.COUNT_EDGES) != n_edges:
            raise ChangedMeanwhile
        # The store first: a database that is ahead of it looks like the work of another copy of the folder.
        history.update(history.last_load + bool(self._outcome.changes.total()), aliases_by_name(graph.view))
        if not database.count(
            cypher.FINISH, attempt=self._attempt, last_load=history.last_load, revision=graph.revision
        ):
            raise ChangedMeanwhile
        history.set_checkpoint(Checkpoint(graph.revision, database.bookmark(), n_edges, lingering))

    def _compare_with_history(self, nodes: Held, edges: Held) -> None:
        history = self._history
        if nodes.is_empty and history.n_edges():
            self._outcome.was_emptied = True
            self._outcome.ignores_deletions |= bool(history.deletions())
            history.start_again()
        notice_deletions(history, edges)
        if self._options.restore_deleted:
            history.forget_deletions([deletion.id for deletion in history.deletions()])
        if history.n_edges() < len(edges):
            # A load was cut off between writing these and recording them, or another store wrote them.
            history.add_edges(as_loaded(edge) for edge in self._graph.edges() if edge.id in edges)

    def _changed_nodes(self, scope: Scope, left_out: Container[str]) -> Iterator[tuple[str, _Write]]:
        held = scope.held_nodes
        for node in scope.nodes:
            properties, old = node_properties(node, self._graph.view.name), held.take(node.id)
            if node.id not in left_out and (old is None or old.digest != properties["kgbuild_digest"]):
                former_types = sorted(set(old.detail or ()) - set(node.types)) if old else ()
                displaced = self._spare_theirs(properties, old)
                if held.is_empty:
                    yield cypher.create_nodes(node.types), _Write(properties)
                else:
                    yield cypher.merge_nodes(node.types, former_types, displaced), _Write(properties)

    def _changed_edges(self, scope: Scope, left_out: Container[str]) -> Iterator[tuple[str, _Write]]:
        for edge in scope.edges:
            properties, old = edge_properties(edge, self._graph.view), scope.held_edges.take(edge.id)
            if edge.id not in left_out and (old is None or old.digest != properties["kgbuild_digest"]):
                displaced = self._spare_theirs(properties, old)
                query = cypher.write_edges(edge.predicate, tuple(properties), old is None, displaced)
                yield query, _Write([edge.subject_id, edge.object_id, *properties.values()], as_loaded(edge))

    def _spare_theirs(self, properties: dict[str, Any], old: HeldItem | None) -> tuple[str, ...]:
        """Drops each None but those that remove a property of kgbuild's. Returns the names that must make way."""
        for name in list(properties) if old is None else old.theirs:
            if properties[name] is None:
                del properties[name]
        displaced = tuple(name for name in old.theirs if name in properties) if old else ()
        self._outcome.displaced.update(displaced)
        return displaced

    def _send(self, tally: str, work: Iterable[tuple[str, _Write]]) -> None:
        """Batches are written while the next are made. Never two at once, as they could deadlock."""
        waiting = deque[tuple[Future[int], list[_Write]]]()
        unrecorded: list[LoadedEdge] = []

        def record() -> None:
            self._history.add_edges(sorted(unrecorded))
            unrecorded.clear()

        def finish_oldest() -> None:
            written, writes = waiting.popleft()
            self._outcome.changes[tally] += written.result()
            # A row whose end node is missing vanishes without an error.
            if written.result() < len(writes):
                raise ChangedMeanwhile
            unrecorded.extend(write.edge for write in writes if write.edge)
            if len(unrecorded) >= _EDGES_RECORDED_AT_ONCE:
                record()

        writer = ThreadPoolExecutor(1)
        try:
            for query, writes in batches(work):
                rows = [write.row for write in writes]
                waiting.append(
                    (writer.submit(self._database.count_once, query, rows=rows, attempt=self._attempt), writes)
                )
                while waiting and (waiting[0][0].done() or len(waiting) > _BATCHES_AHEAD):
                    finish_oldest()
            while waiting:
                finish_oldest()
        finally:
            writer.shutdown(cancel_futures=True)
            record()

    def _delete(self, nodes: Held, edges: Held) -> list[str]:
        """Returns the ids of the nodes that stay, though they have left the graph."""
        database, changes = self._database, self._outcome.changes
        annotations = Annotations(database, self._history, self._graph, self._outcome)
        for query, rows in batches((cypher.DELETE_EDGES, {"id": edge.id, "element": edge.detail}) for edge in edges):
            self._history.forget_edges(row["id"] for row in rows)
            deleted = database.write(query, annotations.keep_of_edges, rows=rows, own=layout.ALWAYS_ON_EDGES)
            changes["edges deleted"] += len(deleted)
        annotations.take_from_nodes(nodes.ids())
        annotations.give_back()
        lingering = list[str]()
        for query, ids in batches((cypher.DELETE_NODES, node_id) for node_id in nodes.ids()):
            gone = {record["id"] for record in database.write(query, rows=ids, own=layout.ALWAYS_ON_NODES)}
            changes["nodes deleted"] += len(gone)
            lingering += (node_id for node_id in ids if node_id not in gone)
        return lingering
