"""Which facts the page holds, and which of them contradict each other."""

from collections.abc import Iterator
from heapq import nlargest
from itertools import islice

from kgbuild.core.meanings import Meanings
from kgbuild.core.statements import Edge
from kgbuild.graph.projection import Graph
from kgbuild.store.stated import Triple

MOST_EDGES, MOST_DENIED, MOST_REJECTED = 20_000, 5_000, 5_000


def held_facts(graph: Graph) -> Iterator[Edge]:
    """The best-supported edges, then denials and rejected edges. What contradicts a held edge is never left out."""
    held, wanted = set[Triple](), set[Triple]()
    is_cut = graph.counts["edges"] > MOST_EDGES
    for edge in graph.best_supported(MOST_EDGES):
        if is_cut:
            held.add(triple_of(edge))
            wanted.update(opposites_of(edge, graph.view.meanings))
        yield edge
    yield from filter(None, (graph.edge_at(*triple.keyed(graph.view)) for triple in sorted(wanted - held)))
    yield from nlargest(MOST_DENIED, graph.denied(), key=lambda edge: (edge.support, edge.score))
    yield from islice((edge for edge in graph.reviewed() if edge.is_rejected), MOST_REJECTED)


def triple_of(edge: Edge) -> Triple:
    return Triple(edge.subject, edge.predicate, edge.object)


def opposites_of(edge: Edge, meanings: Meanings) -> Iterator[Triple]:
    """For a treatment, the triples that would warn against it, and the other way round."""
    own = meanings.predicate(edge.predicate)
    others = [(one.predicate, one.is_reversed) for one in meanings.opposites.get(edge.predicate, ())]
    for predicate, is_reversed in [*others, *((name, own.reversed) for name in own.opposes)]:
        subject, obj = (edge.object, edge.subject) if is_reversed else (edge.subject, edge.object)
        yield Triple(subject, predicate, obj)
