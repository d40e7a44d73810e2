"""Which facts the page holds, and which of them contradict each other."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from heapq import nlargest

from kgbuild.core.meanings import Meanings
from kgbuild.core.statements import Edge
from kgbuild.graph.projection import Graph

MOST_EDGES, MOST_DENIED = 20_000, 5_000

_Triple = tuple[str, str, str]


def held_facts(graph: Graph) -> Iterator[Edge]:
    """The best-supported edges and denials. An edge that contradicts one of those edges is never left out."""
    held, wanted = set[_Triple](), set[_Triple]()
    is_cut, meanings = graph.counts["edges"] > MOST_EDGES, graph.view.meanings
    for edge in graph.best_supported(MOST_EDGES):
        if is_cut:
            held.add(_triple(edge))
            wanted |= _contradictions(edge, meanings) | _contradicted(edge, meanings)
        yield edge
    key = cache(graph.view.key)
    for subject, predicate, obj in sorted(wanted - held):
        if other := graph.edge_at(key(subject), predicate, key(obj)):
            yield other
    yield from nlargest(MOST_DENIED, graph.denied(), key=lambda edge: (edge.support, edge.score))


def opponents(facts: list[Edge], meanings: Meanings) -> dict[int, list[int]]:
    """By position in `facts`: for a treatment, the edges that warn against it, and the other way round."""
    positions = {_triple(edge): position for position, edge in enumerate(facts) if edge.assertion != "negated"}
    found = defaultdict[int, list[int]](list)
    for position in positions.values():
        against = _contradictions(facts[position], meanings)
        for other in sorted(positions[triple] for triple in against if triple in positions):
            found[position].append(other)
            found[other].append(position)
    return dict(found)


def _triple(edge: Edge) -> _Triple:
    return edge.subject, edge.predicate, edge.object


def _contradictions(edge: Edge, meanings: Meanings) -> set[_Triple]:
    """The edges that speak against a treatment, if the graph has them."""
    return {
        (edge.object, one.predicate, edge.subject) if one.is_reversed else (edge.subject, one.predicate, edge.object)
        for one in meanings.opposites.get(edge.predicate, ())
    }


def _contradicted(edge: Edge, meanings: Meanings) -> set[_Triple]:
    """The treatments that it speaks against, if the graph has them."""
    meaning = meanings.predicate(edge.predicate)
    subject, obj = (edge.object, edge.subject) if meaning.reversed else (edge.subject, edge.object)
    return {(subject, predicate, obj) for predicate in meaning.opposes}
