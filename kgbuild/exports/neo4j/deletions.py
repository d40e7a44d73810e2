"""Edges that a person deleted in Neo4j. A load leaves them out."""

from kgbuild.exports.neo4j.held import Held
from kgbuild.exports.neo4j.places import Item, find_successors, place_of
from kgbuild.graph.projection import Graph
from kgbuild.store.neo4j_history import Deletion, History


def notice_deletions(history: History, edges: Held) -> None:
    """What kgbuild put there, has not deleted, and no longer finds."""
    history.add_deletions(
        [
            Deletion(edge.id, place_of(history, edge.subject, edge.predicate, edge.object), edge.was_accepted)
            for edge in history.edges_not_among(edges.ids())
        ]
    )


def edges_to_leave_out(history: History, graph: Graph, edges: Held) -> dict[str, Item]:
    """By id. A deletion ends when its edge is in the database again, or a reviewer has given a verdict on it."""
    deletions, left_out, ended = history.deletions(), {}, []
    rejected = {edge.id for edge in graph.reviewed() if edge.is_rejected} if deletions else ()
    for deletion, (whole, parts) in zip(
        deletions, find_successors(graph, [one.place for one in deletions]), strict=True
    ):
        if deletion.id in edges or deletion.id in rejected:
            ended.append(deletion.id)
            continue
        for item in filter(None, (whole, *parts)):
            if item.id not in edges and (deletion.was_accepted or not item.is_accepted):
                left_out[item.id] = item
    history.forget_deletions(ended)
    return left_out


def nodes_to_leave_out(graph: Graph, left_out: dict[str, Item], nodes: Held) -> set[str]:
    """A node that was deleted with its edges comes back only for another edge."""
    deleted = {
        end: name
        for item in left_out.values()
        for end, name in zip(item.ends or (), (*item.place.subjects, *(item.place.objects or ())), strict=True)
        if end not in nodes
    }
    return {
        end
        for end, name in deleted.items()
        if all(edge.id in left_out or edge.is_rejected or edge.assertion == "negated" for edge in graph.edges_of(name))
    }
