"""The page's entities: their spellings, their codes, and the names that they lead to."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from kgbuild.core.statements import Edge, Node
from kgbuild.graph.links import links_of
from kgbuild.graph.projection import Graph
from kgbuild.text.spelling import simplified

_COMMON_HANZI = range(0x4E00, 0xA000)


def nodes_of(graph: Graph, facts: list[Edge]) -> list[Node]:
    """A name that is only denied or rejected is no node of the graph, and takes its type from that fact."""
    ends = {edge.subject_id: (edge.subject, edge.subject_type) for edge in facts}
    ends |= {edge.object_id: (edge.object, edge.object_type) for edge in facts}
    nodes = {node.id: node for node in graph.nodes(among=ends)}
    for node_id, (name, kind) in ends.items():
        if node_id not in nodes and (node := graph.node_named(name)):
            nodes[node_id] = node._replace(types=[kind])
    return list(nodes.values())


def described_nodes(graph: Graph, nodes: list[Node]) -> Iterator[dict[str, Any]]:
    """`keys` are further spellings that a search finds a node by."""
    numbers = {node.name: number for number, node in enumerate(nodes)}
    for node, key in zip(nodes, graph.view.keys([node.name for node in nodes]), strict=True):
        links = links_of(graph, node.name, key, node)
        lists = {
            "aliases": node.aliases,
            "keys": [one for one in (key, *graph.view.aliases_of(key)) if one != node.name],
            "codes": node.codes,
            "links": [(kind.name, numbers[name]) for name, kind in links if name in numbers],
        }
        yield {"name": node.name, "types": node.types} | {name: items for name, items in lists.items() if items}


def traditional_forms(nodes: Iterable[Node]) -> dict[str, str]:
    """The simplified character for each traditional one that could be typed in a search for these nodes."""
    used = set(simplified("".join(name for node in nodes for name in (node.name, *node.aliases))))
    return {traditional: plain for traditional, plain in _simplifications() if plain in used}


@cache
def _simplifications() -> list[tuple[str, str]]:
    hanzi = "".join(map(chr, _COMMON_HANZI))
    return [(one, other) for one, other in zip(hanzi, simplified(hanzi), strict=True) if one != other]
