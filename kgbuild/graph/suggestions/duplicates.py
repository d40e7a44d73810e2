"""Pairs of nodes that may be one thing."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, combinations
from typing import NamedTuple

from kgbuild.core.batching import grouped
from kgbuild.core.statements import Node
from kgbuild.graph.links import has_names_side_by_side
from kgbuild.graph.products import ingredients_of, is_drug
from kgbuild.graph.projection import Graph
from kgbuild.graph.suggestions.similarity import NameIndex, best_first
from kgbuild.graph.wording import are_contrasted, skeleton, variants
from kgbuild.store.view import View
from kgbuild.text.name_keys import name_key, name_keys

MOST_NODES = 10_000
_LOWEST, _SURELY_ALIKE, _CANDIDATES = 0.65, 0.87, 10

_Pair = tuple[int, int, str]
"""Two nodes by their rank, and the reason."""


class Duplicate(NamedTuple):
    node: Node
    """The better-connected one, whose name would stay."""
    other: Node
    n_edges: tuple[int, int]
    reasons: list[str]


def suggest_duplicates(graph: Graph) -> Iterator[Duplicate]:
    """The best-connected nodes first."""
    degrees = graph.degrees()
    nodes = sorted(graph.nodes(), key=lambda node: (-degrees[node.id], -len(node.name), node.name))
    keys = name_keys([node.name for node in nodes])
    distinct = {frozenset(map(graph.view.key, pair)) for pair in graph.view.distinct}
    reasons = defaultdict[tuple[int, int], list[str]](list)
    for first, second, reason in (*_synonyms(graph, nodes), *_sharing(nodes), *_alike(nodes, keys, graph.view)):
        if reason not in (known := reasons[min(first, second), max(first, second)]):
            known.append(reason)
    for (first, second), why in sorted(reasons.items()):
        node, other = nodes[first], nodes[second]
        if frozenset((keys[first], keys[second])) not in distinct and not _is_product(node, other, graph.view):
            yield Duplicate(node, other, (degrees[node.id], degrees[other.id]), why)


def _synonyms(graph: Graph, nodes: list[Node]) -> Iterator[_Pair]:
    ranks = {node.id: rank for rank, node in enumerate(nodes)}
    for edge in chain.from_iterable(map(graph.edges_with, graph.view.meanings.predicates_with("names"))):
        one, other = ranks[edge.subject_id], ranks[edge.object_id]
        if has_names_side_by_side(edge) and _share_a_type(nodes[one], nodes[other]):
            yield one, other, f"the graph has them as {edge.predicate}"


def _sharing(nodes: list[Node]) -> Iterator[_Pair]:
    """A short name or a code."""
    holders = defaultdict[str, dict[int, str]](dict)
    for rank, node in enumerate(nodes):
        for name in (node.name, *node.aliases):
            holders[name_key(name)][rank] = f"both are written {name}"
        for code in node.codes:
            holders[f"{code['system']} {code['code']}"][rank] = f"both have the code {code['code']}"
    for key, ranks in holders.items():
        for one, other in combinations(list(ranks)[:_CANDIDATES], 2):
            names = nodes[one].name, nodes[other].name
            n_shared = len(set(names[0]) & set(names[1]))
            # Two or three letters can stand for anything, as AP does for 急性胰腺炎 and 过敏性紫癜.
            is_chance = len(key) <= 3 and key not in map(name_key, names) and n_shared * 2 <= min(map(len, names))
            if _share_a_type(nodes[one], nodes[other]) and not is_chance:
                yield one, other, ranks[one]


def _alike(nodes: list[Node], keys: list[str], view: View) -> Iterator[_Pair]:
    index, by_skeleton = NameIndex(keys), grouped(range(len(keys)), lambda rank: skeleton(keys[rank]))
    for rank, node in enumerate(nodes[:MOST_NODES]):
        if view.meanings.figures.issuperset(node.types):
            continue
        key = keys[rank]
        reworded = [
            other for one in (key, *variants(key)) if len(bare := skeleton(one)) > 1 for other in by_skeleton[bare]
        ]
        similar = best_first(index.similarities(key), _LOWEST, _CANDIDATES)
        respelt = [other for other, score in similar if _is_respelt(key, keys[other], score, is_drug(node, view))]
        for other in (*reworded[:_CANDIDATES], *respelt):
            if other != rank and _share_a_type(node, nodes[other]) and not are_contrasted(key, keys[other]):
                yield rank, other, "the names are alike"


def _is_respelt(one: str, other: str, similarity: float, of_a_drug: bool) -> bool:
    """A name with more at either end is mostly a kind of the other. A drug's name is a transcription, and varies."""
    if one in other or other in one:
        return False
    differs_once = len(one) == len(other) > 3 and sum(a != b for a, b in zip(one, other, strict=True)) == 1
    return of_a_drug if differs_once else similarity >= _SURELY_ALIKE


def _share_a_type(one: Node, other: Node) -> bool:
    return not set(one.types).isdisjoint(other.types)


def _is_product(one: Node, other: Node, view: View) -> bool:
    """Of the other, or of the same ingredient."""
    if not (is_drug(one, view) and is_drug(other, view)):
        return False
    first, second = ({*map(name_key, (node.name, *ingredients_of(node.name)))} for node in (one, other))
    return not first.isdisjoint(second)
