"""Looking one entity up by what a person typed, without building the whole graph."""

from typing import NamedTuple, Self

from kgbuild.core.errors import KgbuildError
from kgbuild.core.meanings import Meanings
from kgbuild.core.statements import Edge, Node
from kgbuild.graph.names import NameSearch, short_names
from kgbuild.graph.products import ingredients_of, is_drug
from kgbuild.graph.projection import Graph
from kgbuild.store.store import Store
from kgbuild.store.view import View
from kgbuild.text.name_keys import name_keys
from kgbuild.text.spelling import tidy

_SHOWN = "SELECT min(shown) FROM names WHERE key = ?"


class Group(NamedTuple):
    """The edges of an entity that belong under one heading. Groups are ordered by these fields."""

    is_rejected: bool
    is_denied: bool
    rank: int
    is_object: bool
    predicate: str

    @classmethod
    def of(cls, edge: Edge, node: Node, meanings: Meanings) -> Self:
        rank = meanings.predicate(edge.predicate).order
        is_denied = edge.assertion == "negated" and not edge.is_rejected
        return cls(edge.is_rejected, is_denied, rank, edge.subject_id != node.id, edge.predicate)


class Entity(NamedTuple):
    node: Node
    edges: list[Edge]
    """By group, and the best-supported first. Denied and rejected ones too."""
    products: list[str]
    ingredients: list[str]
    short_for: list[str]
    """Other nodes that some document abbreviates to this one's name."""


def find_entities(store: Store, view: View, name: str) -> list[Entity]:
    """The node of that name, or else all that documents abbreviate so, or else an ingredient with only products."""
    graph = Graph(store, view, around=[name, *ingredients_of(name)])
    if node := graph.node_named(name):
        return [_entity(graph, node, _short_for(graph, name))]
    products, search = [product.name for product in graph.products_of(name)], NameSearch(store.connection, view)
    if meanings := search.meanings(name):
        graph = Graph(store, view, around=[*meanings, *(one for full in meanings for one in ingredients_of(full))])
        if nodes := list(filter(None, map(graph.node_named, meanings))):
            return [_entity(graph, node, []) for node in nodes]
    if products:
        return [Entity(Node("", tidy(name), [], [], []), [], products, [], [])]
    advice = f"Did you mean: {', '.join(near)}?" if (near := search.near(name)) else "No name is near it."
    raise KgbuildError(f"The graph has no '{name}' at scores from {view.min_score}. {advice}")


def _entity(graph: Graph, node: Node, short_for: list[str]) -> Entity:
    edges = sorted(
        graph.edges_of(node.name),
        key=lambda edge: (Group.of(edge, node, graph.view.meanings), -edge.support, -edge.score),
    )
    named = filter(None, map(graph.node_named, ingredients_of(node.name) if is_drug(node, graph.view) else ()))
    ingredients = list(dict.fromkeys(one.name for one in named if one.types and one.id != node.id))
    return Entity(node, edges, [product.name for product in graph.products_of(node.name)], ingredients, short_for)


def _short_for(graph: Graph, name: str) -> list[str]:
    db, key = graph.store.connection, graph.view.key(name)
    pairs = short_names(db, graph.view.min_score)
    shorts = name_keys([short for short, _ in pairs])
    others = {full for short, (_, full) in zip(shorts, pairs, strict=True) if short == key != full}
    return sorted(db.execute(_SHOWN, (other,)).fetchone()[0] for other in others)
