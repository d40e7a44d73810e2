"""GraphML, written an edge at a time. networkx's writer would hold the whole graph, and take five times as long."""

from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO
from xml.sax.saxutils import escape, quoteattr

from kgbuild.core.json_text import to_json
from kgbuild.core.statements import Edge, Node
from kgbuild.exports.fields import Field, Format, Kind, edge_fields, node_fields
from kgbuild.graph.projection import Graph
from kgbuild.text.spelling import tidy

_OPENING = """<?xml version='1.0' encoding='utf-8'?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="graph_name" for="graph" attr.name="name" attr.type="string"/>
"""
_TYPES = {Kind.NUMBER: "double", Kind.COUNT: "long"}


def write_graphml(graph: Graph, file: BinaryIO) -> None:
    """Lists and records become JSON, which also escapes what XML forbids."""
    of_nodes = [*node_fields(Format.NETWORKX), Field("label", Kind.TEXT, getter=lambda node: node.name)]
    of_edges = [
        Field("evidence", Kind.TEXT, getter=_evidence) if field.name == "evidence" else field
        for field in (*edge_fields(Format.NETWORKX), Field("label", Kind.TEXT, getter=lambda edge: edge.predicate))
    ]
    name = f'<data key="graph_name">{escape(tidy(graph.view.name))}</data>'
    keys = _keys("node", of_nodes) + _keys("edge", of_edges)
    file.write(f'{_OPENING}{keys}<graph edgedefault="directed">\n{name}\n'.encode())
    for node in graph.nodes():
        file.write(f"<node id={quoteattr(node.name)}>{_data('node', node, of_nodes)}</node>\n".encode())
    for number, edge in enumerate(graph.edges()):
        ends = f"source={quoteattr(edge.subject)} target={quoteattr(edge.object)}"
        file.write(f'<edge {ends} id="e{number}">{_data("edge", edge, of_edges)}</edge>\n'.encode())
    file.write(b"</graph>\n</graphml>\n")


def _evidence(edge: Edge) -> str:
    return f"[{', '.join(edge.evidence_json)}]"


def _keys(owner: str, fields: Iterable[Field]) -> str:
    return "".join(
        f'<key id="{owner}_{field.name}" for="{owner}" attr.name="{field.name}" '
        f'attr.type="{_TYPES.get(field.kind, "string")}"/>\n'
        for field in fields
    )


def _data(owner: str, item: Node | Edge, fields: Sequence[Field]) -> str:
    return "".join(
        [
            f'<data key="{owner}_{field.name}">{_text(value)}</data>'
            for field in fields
            if (value := field.of(item)) is not None
        ]
    )


def _text(value: Any) -> str:
    return escape(to_json(value) if isinstance(value, list | dict) else str(value))
