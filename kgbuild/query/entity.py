"""One entity with all its facts, those under its linked names too."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from kgbuild.core.errors import KgbuildError
from kgbuild.core.meanings import Meanings
from kgbuild.core.statements import Edge, Node
from kgbuild.graph.links import Link, LinkKind, linked_names
from kgbuild.graph.names import near_names
from kgbuild.graph.patients import group_names
from kgbuild.graph.products import ingredients_of
from kgbuild.graph.projection import Graph
from kgbuild.query.edges import best_edges, bundles_of, count_edges
from kgbuild.query.limits import checked_name
from kgbuild.query.results import EntityResult, Fact, fact_of
from kgbuild.store.store import Store
from kgbuild.text.spelling import tidy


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


class EntityEdge(NamedTuple):
    group: Group
    edge: Edge
    under: str | None
    """The linked name that it stands under, if not the entity's own."""


class Entity(NamedTuple):
    node: Node
    links: list[Link]
    edges: list[EntityEdge]
    """By group, and the best-supported first. Denied and rejected ones too."""
    n_omitted: int

    def names(self, kind: LinkKind) -> list[str]:
        return [link.name for link in self.links if link.kind == kind]


def graph_around(store: Store, name: str, min_score: float | None) -> Graph:
    """At another score than the store's, only the part that `find_entities` needs is projected."""
    view, name = store.view().at(min_score), checked_name(name)
    return Graph(store, view, around=[name, *ingredients_of(name), *group_names(view.key(name))])


def find_entities(graph: Graph, name: str, limit: int | None = None) -> list[Entity]:
    """The node of that name, or else all that documents abbreviate so, or else a name that only has links.

    `limit` is the most edges for each name, predicate and direction.
    """
    name = checked_name(name)
    if node := graph.node_named(name):
        return [_entity(graph, node, limit)]
    links = linked_names(graph, name)
    if full_names := [link.name for link in links if link.kind == LinkKind.FULL_NAME]:
        return [_entity(graph, node, limit) for node in map(graph.node_named, full_names) if node]
    if any(link.kind in (LinkKind.PRODUCT, LinkKind.SAME_GROUP) for link in links):
        return [_entity(graph, Node("", tidy(name), [], [], []), limit)]
    near = dict.fromkeys([*(link.name for link in links), *near_names(graph.db, graph.view, name)])
    advice = f"Did you mean: {', '.join(near)}?" if near else "No name is near it."
    raise KgbuildError(f"The graph has no '{name}' at scores from {graph.view.min_score}. {advice}")


def entity_result(graph: Graph, name: str, n_evidence: int | None, limit: int | None = None) -> EntityResult:
    entity, *others = find_entities(graph, name, limit)
    if others:
        meanings = ", ".join(one.node.name for one in (entity, *others))
        raise KgbuildError(f"'{name}' stands for several entities: {meanings}. Name one of them.")

    def facts(are_denied: bool) -> Iterator[Fact]:
        for group, edge, under in entity.edges:
            if not group.is_rejected and group.is_denied == are_denied:
                yield {**fact_of(edge, n_evidence), "under": under} if under else fact_of(edge, n_evidence)

    node = entity.node
    result = EntityResult(
        name=node.name,
        aliases=node.aliases,
        types=node.types,
        codes=node.codes,
        products=entity.names(LinkKind.PRODUCT),
        ingredients=entity.names(LinkKind.INGREDIENT),
        short_for=entity.names(LinkKind.FULL_NAME),
        links=[{"name": link.name, "kind": link.kind.name.lower()} for link in entity.links],
        facts=list(facts(are_denied=False)),
        denied=list(facts(are_denied=True)),
    )
    return {**result, "omitted": entity.n_omitted} if entity.n_omitted else result


def _entity(graph: Graph, node: Node, limit: int | None) -> Entity:
    links = linked_names(graph, node.name)
    sharing = filter(None, (graph.node_named(link.name) for link in links if link.kind.shares_facts))
    found: dict[str, EntityEdge] = {}
    n_omitted = 0
    for one in (node, *sharing):
        edges = list(graph.edges_of(one.name)) if limit is None else []
        for bundle in () if limit is None else bundles_of(graph, graph.view.key(one.name)):
            edges += best_edges(graph, bundle, limit or 0)
            n_omitted += max(0, count_edges(graph, bundle) - (limit or 0))
        for edge in edges:
            group = Group.of(edge, one, graph.view.meanings)
            found.setdefault(edge.id, EntityEdge(group, edge, None if one is node else one.name))
    ordered = sorted(found.values(), key=lambda one: (one.group, bool(one.under), -one.edge.support, -one.edge.score))
    return Entity(node, links, ordered, n_omitted)
