"""Following a node or an edge through a change of the alias table or the rewrites, which changes its id."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from kgbuild.core.statements import Edge
from kgbuild.graph.projection import Graph
from kgbuild.store.neo4j_history import History, LoadedEdge, Place
from kgbuild.store.view import View
from kgbuild.text.name_keys import name_key

_Key = tuple[str, ...]


class Item(NamedTuple):
    """A node or an edge of today's graph."""

    id: str
    ends: list[str] | None
    """Of an edge, the ids of its nodes."""
    place: Place
    is_accepted: bool = False


class Successors(NamedTuple):
    whole: Item | None
    """The item itself, or the one that the alias table has merged it into."""
    parts: list[Item]
    """What an earlier alias table had merged into it, and today's does not."""


def is_accepted(edge: Edge) -> bool:
    return edge.review is not None and not edge.is_rejected


def as_loaded(edge: Edge) -> LoadedEdge:
    return LoadedEdge(edge.id, edge.subject, edge.predicate, edge.object, is_accepted(edge))


def aliases_by_name(view: View, earlier: dict[str, list[str]] | None = None) -> dict[str, list[str]]:
    """As a History keeps them."""
    merged = defaultdict(set, {name: set(aliases) for name, aliases in (earlier or {}).items()})
    for alias, name in view.aliases.items():
        merged[name_key(name)].add(alias)
    return {name: sorted(aliases - {name}) for name, aliases in merged.items()}


def place_of(history: History, subject: str, predicate: str | None = None, obj: str | None = None) -> Place:
    """Not by a node's own aliases: they hold abbreviations, and one abbreviation can stand for two things."""

    def names(name: str) -> list[str]:
        return [name, *history.aliases.get(name_key(name), ())]

    return Place(names(subject), predicate, names(obj) if obj else None)


def find_successors(graph: Graph, places: Sequence[Place]) -> list[Successors]:
    found = ([_item(graph, key) for key in _keys(place, graph.view)] for place in places)
    return [Successors(whole, list(filter(None, parts))) for whole, *parts in found]


def edges_at(graph: Graph, places: Sequence[Place]) -> list[Edge]:
    """All the successors of those edges."""
    return [edge for place in places for key in _keys(place, graph.view) if (edge := graph.edge_at(*key))]


def _keys(place: Place, view: View) -> list[_Key]:
    def today(names: list[str]) -> list[str]:
        return list(dict.fromkeys(map(view.key, names)))

    if place.predicate and place.objects:
        return list(product(today(place.subjects), [place.predicate], today(place.objects)))
    return [(name,) for name in today(place.subjects)]


def _item(graph: Graph, key: _Key) -> Item | None:
    if len(key) == 1:
        node = graph.node_at(*key)
        return Item(node.id, None, Place([node.name])) if node and node.types else None
    if edge := graph.edge_at(*key):
        place = Place([edge.subject], edge.predicate, [edge.object])
        return Item(edge.id, [edge.subject_id, edge.object_id], place, is_accepted(edge))
    return None
