"""What a load compares with the database: the whole graph, or only what has changed since the last load."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import neo4j

from kgbuild.core.statements import Edge, Node
from kgbuild.exports.neo4j import cypher
from kgbuild.exports.neo4j.database import Database, batches
from kgbuild.exports.neo4j.held import Held
from kgbuild.exports.neo4j.layout import OPTIONAL_ON_EDGES, OPTIONAL_ON_NODES
from kgbuild.exports.neo4j.places import aliases_by_name, edges_at
from kgbuild.graph.nodes import node_id
from kgbuild.graph.projection import Graph
from kgbuild.store.neo4j_history import Checkpoint, History

# Changes are held in memory, and looked up in the database one by one.
_MOST_CHANGES = 50_000


class Scope(NamedTuple):
    """Some of the graph, and what the database holds of it. What is held and is not in the graph has to go."""

    nodes: Iterable[Node]
    edges: Iterable[Edge]
    held_nodes: Held
    held_edges: Held


def whole_graph(database: Database, graph: Graph) -> Scope:
    held_nodes = Held(database.read(cypher.HELD_NODES, optional=OPTIONAL_ON_NODES))
    held_edges = Held(database.read(cypher.HELD_EDGES, optional=OPTIONAL_ON_EDGES))
    return Scope(graph.nodes(), graph.edges(), held_nodes, held_edges)


def has_lost_nothing(database: Database, checkpoint: Checkpoint) -> bool:
    """Ask before writing anything. The edges are only counted if someone has written to the database since."""
    if checkpoint.bookmark and database.bookmark() == checkpoint.bookmark:
        return True
    return database.count(cypher.COUNT_EDGES) == checkpoint.n_edges


def changes_only(database: Database, graph: Graph, history: History, checkpoint: Checkpoint) -> Scope | None:
    """For a database that is as the load of `checkpoint` left it. None if the changes cannot be told."""
    changes = graph.changes_since(checkpoint.revision, _MOST_CHANGES)
    # New aliases move people's deletions to edges that have not changed.
    if changes is None or history.aliases != aliases_by_name(graph.view):
        return None
    # Every load says which edges it leaves out, and so it looks at those again.
    deleted = edges_at(graph, [deletion.place for deletion in history.deletions()])
    edges = {edge.id: edge for edge in (*changes.edges, *deleted)}
    # A person may have deleted an end with its other edges.
    names = {name for edge in edges.values() for name in (edge.subject, edge.object)}
    ends = filter(None, map(graph.node_named, sorted(names - {node.name for node in changes.nodes})))
    nodes = [*changes.nodes, *ends]

    loaded = history.edges_among([*edges, *changes.removed_edges])
    ends_by_edge = {
        edge.id: [node_id(graph.view.name, graph.view.key(name)) for name in (edge.subject, edge.object)]
        for edge in loaded
    } | {edge.id: [edge.subject_id, edge.object_id] for edge in edges.values()}
    edge_rows = ({"id": key, "ends": ends} for key, ends in ends_by_edge.items())
    held_edges = Held(_read(database, cypher.SOME_HELD_EDGES, edge_rows, OPTIONAL_ON_EDGES))
    if any(edge.id not in held_edges for edge in loaded):
        held_edges.close()
        return None
    node_rows = ({"id": key} for key in {*(node.id for node in nodes), *changes.removed_nodes, *checkpoint.lingering})
    held_nodes = Held(_read(database, cypher.SOME_HELD_NODES, node_rows, OPTIONAL_ON_NODES))
    return Scope(nodes, edges.values(), held_nodes, held_edges)


def _read(database: Database, query: str, rows: Iterable[object], optional: list[str]) -> Iterator[neo4j.Record]:
    for _, batch in batches((query, row) for row in rows):
        yield from database.read(query, rows=batch, optional=optional)
