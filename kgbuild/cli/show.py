"""`show`: one entity's facts and their evidence."""

from collections.abc import Iterator
from difflib import get_close_matches
from itertools import groupby
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import Edge, Evidence, Node
from kgbuild.graph.projection import Graph
from kgbuild.store.store import open_store
from kgbuild.text.spelling import identity, tidy

_MOST_SUGGESTIONS = 8


def entity_report(name: str, folder: Path, min_score: float | None, n_evidence: int) -> str:
    with open_store(folder) as store:
        graph = Graph(store, store.view().at(min_score))
        return "\n\n".join("\n".join(_lines(graph, node, n_evidence)) for node in _named(graph, name))


def _named(graph: Graph, name: str) -> list[Node]:
    """The node of that name, or else all that have it as an alias."""
    wanted = identity(graph.view.aliases.get(identity(name), name))
    nodes = list(graph.nodes(denied_too=True))
    if found := [node for node in nodes if identity(node.name) == wanted]:
        return found
    spellings = [(identity(spelling), node) for node in nodes for spelling in (node.name, *node.aliases)]
    if found := list({node.id: node for spelling, node in spellings if spelling == wanted}.values()):
        return found
    names = {spelling: node.name for spelling, node in spellings}
    holding = sorted((spelling for spelling in names if wanted and wanted in spelling), key=len)
    near = dict.fromkeys(names[spelling] for spelling in [*holding, *get_close_matches(wanted, names, cutoff=0.5)])
    advice = f"Did you mean: {', '.join(list(near)[:_MOST_SUGGESTIONS])}?" if near else "No name is near it."
    raise KgbuildError(f"The graph has no '{name}' at scores from {graph.view.min_score}. {advice}")


def _lines(graph: Graph, node: Node, n_evidence: int) -> Iterator[str]:
    def group(edge: Edge) -> tuple[bool, bool, str]:
        return edge.assertion == "negated", edge.subject_id != node.id, edge.predicate

    yield node.name + (f" ({', '.join(node.types)})" if node.types else "")
    if node.aliases:
        yield f"Also written: {', '.join(node.aliases)}"
    edges = sorted(graph.edges_of(node.id), key=lambda edge: (group(edge), -edge.support, -edge.score))
    for (is_denied, is_object, predicate), members in groupby(edges, group):
        yield ""
        yield "Denied: " * is_denied + (f"<-{predicate}-" if is_object else f"-{predicate}->")
        for edge in members:
            doubt = "" if edge.assertion == "affirmed" else f"  {edge.assertion}"
            yield f"  {edge.subject if is_object else edge.object}  {edge.score:.2f}{doubt}"
            yield from (f"      {_quote(evidence)}" for evidence in edge.best_evidence(n_evidence))
            if 0 < n_evidence < edge.support:
                yield f"      and {edge.support - n_evidence} more"


def _quote(evidence: Evidence) -> str:
    place = [evidence["doc"], *([f"p. {evidence['page']}"] if evidence["page"] else []), *evidence["section"]]
    doubt = "" if evidence["assertion"] == "affirmed" else f"({evidence['assertion']}) "
    return f"{doubt}{tidy(evidence['text'])}  [{' > '.join(place)}]"
