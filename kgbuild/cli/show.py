"""`show`: one entity's facts and their evidence."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import Edge, Evidence, Node
from kgbuild.core.terminal import printable
from kgbuild.graph.names import NameSearch
from kgbuild.graph.projection import Graph
from kgbuild.store.store import Store, read_store
from kgbuild.store.view import View
from kgbuild.text.spelling import tidy

# What a drug treats stands beside what it must not be used for, whether the entity is the drug or the disease.
_FIRST = ("药物治疗", "禁忌", "慎用", "不良反应", "相互作用", "用法用量", "所属类别")


class _Group(NamedTuple):
    """The edges under one heading. Groups are printed in the order of these fields."""

    is_rejected: bool
    is_denied: bool
    rank: int
    is_object: bool
    predicate: str

    @property
    def heading(self) -> str:
        state = "Rejected: " if self.is_rejected else "Denied: " if self.is_denied else ""
        return state + (f"<-{self.predicate}-" if self.is_object else f"-{self.predicate}->")


def entity_report(name: str, folder: Path, min_score: float | None, n_evidence: int) -> str:
    with read_store(folder) as store:
        graph, nodes = _named(store, store.view().at(min_score), printable(name))
        return "\n\n".join("\n".join(_lines(graph, node, n_evidence)) for node in nodes)


def _named(store: Store, view: View, name: str) -> tuple[Graph, list[Node]]:
    """The node of that name, or else all that documents abbreviate so."""
    graph = Graph(store, view, around=[name])
    if node := graph.node_named(name):
        return graph, [node]
    search = NameSearch(store.connection, view)
    if meanings := search.meanings(name):
        graph = Graph(store, view, around=meanings)
        if nodes := list(filter(None, map(graph.node_named, meanings))):
            return graph, nodes
    advice = f"Did you mean: {', '.join(near)}?" if (near := search.near(name)) else "No name is near it."
    raise KgbuildError(f"The graph has no '{name}' at scores from {view.min_score}. {advice}")


def _lines(graph: Graph, node: Node, n_evidence: int) -> Iterator[str]:
    def group(edge: Edge) -> _Group:
        rank = _FIRST.index(edge.predicate) if edge.predicate in _FIRST else len(_FIRST)
        is_denied = edge.assertion == "negated" and not edge.is_rejected
        return _Group(edge.is_rejected, is_denied, rank, edge.subject_id != node.id, edge.predicate)

    yield node.name + (f" ({', '.join(node.types)})" if node.types else "")
    if node.aliases:
        yield f"Also written: {', '.join(node.aliases)}"
    edges = sorted(graph.edges_of(node.id), key=lambda edge: (group(edge), -edge.support, -edge.score))
    for shared, members in groupby(edges, group):
        yield ""
        yield shared.heading
        for edge in members:
            doubt = "" if edge.assertion == "affirmed" else f"  {edge.assertion}"
            yield f"  {edge.subject if shared.is_object else edge.object}  {edge.score:.2f}{doubt}"
            yield from (f"      {line}" for line in _grounds(edge, n_evidence))


def _grounds(edge: Edge, n_evidence: int) -> Iterator[str]:
    if review := edge.review:
        done = "Added" if edge.is_added else "Rejected" if edge.is_rejected else "Accepted"
        who, why = f" ({review['reviewer']})", f": {tidy(review['note'])}"
        yield f"{done} by a person{who * bool(review['reviewer'])}{why * bool(review['note'])}"
    yield from map(_quote, edge.best_evidence(n_evidence))
    if 0 < n_evidence < edge.support:
        yield f"and {edge.support - n_evidence} more"
    for other in edge.opposed_by or []:
        quote = f": {tidy(other['text'])}  [{other['doc']}]" if other["text"] and n_evidence else ""
        yield f"But {other['subject']} -{other['predicate']}-> {other['object']}{quote}"


def _quote(evidence: Evidence) -> str:
    place = [evidence["doc"], *([f"p. {evidence['page']}"] if evidence["page"] else []), *evidence["section"]]
    doubt = "" if evidence["assertion"] == "affirmed" else f"({evidence['assertion']}) "
    return f"{doubt}{tidy(evidence['text'])}  [{' > '.join(place)}]"
