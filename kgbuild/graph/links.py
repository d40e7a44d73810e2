"""The nodes that a name leads to. They are never merged, since one file's MS is not another's."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from kgbuild.core.meanings import PredicateRole
from kgbuild.core.statements import Edge, Node
from kgbuild.graph.edges import IN_GRAPH, read_edges
from kgbuild.graph.lookups import Lookup, keys_ending_in, keys_under
from kgbuild.graph.patients import group_names, is_kind_of, wider_keys
from kgbuild.graph.products import ingredients_of, is_drug
from kgbuild.graph.projection import Graph
from kgbuild.graph.wording import are_contrasted, skeleton

_MOST_NEAR, _MOST_NEIGHBOURS = 8, 50
_WIDEST_GAP = 12
# Below this score, the model often gives a drug's class as its other name.
_SURE_SYNONYM = 0.9


class LinkKind(Enum):
    """The value is a label for the names of that kind."""

    FULL_NAME = "Elsewhere short for"
    SHORT_NAME = "Also under the short name"
    SAME_GROUP = "Same patients"
    PRODUCT = "Products"
    INGREDIENT = "Product of"
    CLASS = "Classes"
    MEMBER = "Members"
    NEAR = "Near names"

    @property
    def shares_facts(self) -> bool:
        """Whether that node's facts are shown with this one's. The other kinds only lead on."""
        return self in (LinkKind.FULL_NAME, LinkKind.SHORT_NAME, LinkKind.SAME_GROUP)


class Link(NamedTuple):
    name: str
    kind: LinkKind


def linked_names(graph: Graph, name: str) -> list[Link]:
    """Each node once, in the order of the kinds. `name` itself need not be a node."""
    return links_of(graph, name, graph.view.key(name), graph.node_named(name))


def links_of(graph: Graph, name: str, key: str, node: Node | None) -> list[Link]:
    """`linked_names`, for a caller who has the name's key and node already."""
    may_be_drug = node is None or is_drug(node, graph.view)
    ingredients = graph.view.keys(ingredients_of(name)) if may_be_drug else []
    links = {link.name: link for link in _same_names(graph, key, node)}
    leading_on = {
        LinkKind.PRODUCT: [product.name for product in graph.products_at(key)],
        LinkKind.INGREDIENT: [one.name for one in _nodes_at(graph, ingredients)],
        LinkKind.CLASS: classes_of(graph, key),
        LinkKind.MEMBER: [edge.subject for edge in _edges_in_role(graph, "classifies", "object_key", key)],
        LinkKind.NEAR: [*synonyms_of(graph, key), *_near_names(graph, key, node)],
    }
    for kind, names in leading_on.items():
        for other in names:
            links.setdefault(other, Link(other, kind))
    return [link for link in links.values() if node is None or link.name != node.name]


def same_names(graph: Graph, name: str) -> list[Link]:
    """The links that share facts. They go one step only, so two full names of one short name never meet."""
    return _same_names(graph, graph.view.key(name), graph.node_named(name))


def _same_names(graph: Graph, key: str, node: Node | None) -> list[Link]:
    view = graph.view
    found = {
        LinkKind.FULL_NAME: keys_under(graph.db, view, Lookup.SHORT_NAME, key),
        LinkKind.SHORT_NAME: view.keys(node.aliases) if node else [],
        LinkKind.SAME_GROUP: view.keys(group_names(key)),
    }
    links: dict[str, Link] = {}
    for kind, keys in found.items():
        for other in sorted(one.name for one in map(graph.node_at, set(keys) - {key}) if one):
            links.setdefault(other, Link(other, kind))
    return list(links.values())


def classes_of(graph: Graph, key: str) -> list[str]:
    return [edge.object for edge in _edges_in_role(graph, "classifies", "subject_key", key)]


def synonyms_of(graph: Graph, key: str) -> list[str]:
    """What the documents give as another name of it."""
    return [
        edge.object if end == "subject_key" else edge.subject
        for end in ("subject_key", "object_key")
        for edge in _edges_in_role(graph, "names", end, key)
        if edge.review or (edge.score >= _SURE_SYNONYM and has_names_side_by_side(edge))
    ]


def has_names_side_by_side(edge: Edge) -> bool:
    """Where two names stand far apart, the model is often wrong to take them for synonyms."""
    spans = (sorted((piece["subject_span"], piece["object_span"])) for piece in edge.evidence)
    return edge.is_added or any(second[0] - first[1] <= _WIDEST_GAP for first, second in spans)


def _edges_in_role(graph: Graph, role: PredicateRole, end: str, key: str) -> Iterator[Edge]:
    at_it = f"FROM edges WHERE {end} = ? AND predicate = ?"
    for predicate in graph.view.meanings.predicates_with(role):
        # Few nodes have such an edge, and an index alone tells which.
        if graph.db.execute(f"SELECT 1 {at_it} LIMIT 1", (key, predicate)).fetchone():
            best = f"SELECT rowid {at_it} AND {IN_GRAPH} ORDER BY support DESC LIMIT ?"
            yield from read_edges(graph.db, f"rowid IN ({best})", key, predicate, _MOST_NEIGHBOURS)


def _near_names(graph: Graph, key: str, node: Node | None) -> list[str]:
    """Other wordings of it, what it is a kind of, and its kinds."""
    reworded = keys_under(graph.db, graph.view, Lookup.SKELETON, bare) if len(bare := skeleton(key)) > 1 else []
    kinds = [other for other in keys_ending_in(graph.db, key) if is_kind_of(other, key)]
    keys = [*(other for other in reworded if not are_contrasted(key, other)), *wider_keys(key), *kinds[:_MOST_NEAR]]
    near = _nodes_at(graph, keys)
    # 高血压药 is no other name for 高血压.
    return [one.name for one in near if not node or is_drug(one, graph.view) == is_drug(node, graph.view)][:_MOST_NEAR]


def _nodes_at(graph: Graph, keys: Iterable[str]) -> list[Node]:
    """Those that are in the graph."""
    return [node for node in map(graph.node_at, dict.fromkeys(keys)) if node and node.types]
