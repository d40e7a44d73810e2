"""Which facts the page holds, and which of them contradict each other."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest

from kgbuild.core.conflicts import OPPOSED
from kgbuild.core.statements import Edge
from kgbuild.graph.projection import Graph

MOST_EDGES, MOST_DENIED = 20_000, 5_000
WARNINGS = {"禁忌": "forbids", "慎用": "cautions"}
"""By each predicate that warns against a drug, the class that the page styles it with."""
TREATMENTS = (*OPPOSED, "辅助治疗")

_Triple = tuple[str, str, str]


def held_facts(graph: Graph) -> Iterator[Edge]:
    """The best-supported edges and denials. An edge that contradicts one of those edges is never left out."""
    held, wanted = set[_Triple](), set[_Triple]()
    is_cut = graph.counts["edges"] > MOST_EDGES
    for edge in graph.best_supported(MOST_EDGES):
        if is_cut:
            held.add(_triple(edge))
            wanted |= _contradictions(edge)
        yield edge
    for edge in graph.edges() if is_cut else ():
        if _triple(edge) not in held and (_triple(edge) in wanted or not held.isdisjoint(_contradictions(edge))):
            yield edge
    yield from nlargest(MOST_DENIED, graph.denied(), key=lambda edge: (edge.support, edge.score))


def opponents(facts: list[Edge]) -> dict[int, list[int]]:
    """By position in `facts`: for a treatment, the edges that warn against it, and the other way round."""
    positions = {_triple(edge): position for position, edge in enumerate(facts) if edge.assertion != "negated"}
    found = defaultdict[int, list[int]](list)
    for position in positions.values():
        for other in sorted(positions[triple] for triple in _contradictions(facts[position]) if triple in positions):
            found[position].append(other)
            found[other].append(position)
    return dict(found)


def _triple(edge: Edge) -> _Triple:
    return edge.subject, edge.predicate, edge.object


def _contradictions(edge: Edge) -> set[_Triple]:
    """The edges that speak against a treatment, if the graph has them."""
    if edge.predicate not in TREATMENTS:
        return set()
    disputes = {(other["subject"], other["predicate"], other["object"]) for other in edge.opposed_by or []}
    return disputes | {(edge.object, warning, edge.subject) for warning in WARNINGS}
