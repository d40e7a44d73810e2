"""GraphML, written an edge at a time. networkx's writer would hold the whole graph, and take five times as long."""

from collections.abc import Iterable
from typing import BinaryIO
from xml.sax.saxutils import escape, quoteattr

from kgbuild.core.statements import Edge, Node
from kgbuild.exports.fields import Field, Format, Kind, edge_fields, flat_values, node_fields
from kgbuild.graph.projection import Graph
from kgbuild.text.spelling import tidy

_OPENING = """<?xml version='1.0' encoding='utf-8'?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="graph_name" for="graph" attr.name="name" attr.type="string"/>
"""
_TYPES = {Kind.NUMBER: "double", Kind.COUNT: "long", Kind.FLAG: "boolean"}


def write_graphml(graph: Graph, file: BinaryIO) -> None:
    of_nodes, of_edges = node_fields(Format.XML), edge_fields(Format.XML)
    name = f'<data key="graph_name">{escape(tidy(graph.view.name))}</data>'
    keys = _keys("node", of_nodes) + _keys("edge", of_edges)
    file.write(f'{_OPENING}{keys}<graph edgedefault="directed">\n{name}\n'.encode())
    for node in graph.nodes():
        file.write(f"<node id={quoteattr(node.name)}>{_data('node', node, of_nodes)}</node>\n".encode())
    for number, edge in enumerate(graph.edges()):
        ends = f"source={quoteattr(edge.subject)} target={quoteattr(edge.object)}"
        file.write(f'<edge {ends} id="e{number}">{_data("edge", edge, of_edges)}</edge>\n'.encode())
    file.write(b"</graph>\n</graphml>\n")


def _keys(owner: str, fields: Iterable[Field]) -> str:
    return "".join(
        f'<key id="{owner}_{field.name}" for="{owner}" attr.name="{field.name}" '
        f'attr.type="{_TYPES.get(field.kind, "string")}"/>\n'
        for field in fields
    )


def _data(owner: str, item: Node | Edge, fields: Iterable[Field]) -> str:
    flat = flat_values(item, fields).items()
    return "".join([f'<data key="{owner}_{name}">{_text(value)}</data>' for name, value in flat])


def _text(value: object) -> str:
    return escape(value) if isinstance(value, str) else str(value).lower()
