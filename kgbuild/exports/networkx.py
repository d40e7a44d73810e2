"""The graph as a networkx object, and the files that networkx writes. These hold it in memory."""

from typing import Any, BinaryIO

import networkx as nx

from kgbuild.core.json_text import to_json
from kgbuild.exports.fields import Format, edge_fields, node_fields, values
from kgbuild.graph.projection import Graph


def to_networkx(graph: Graph) -> "nx.MultiDiGraph[str]":
    result: nx.MultiDiGraph[str] = nx.MultiDiGraph(name=graph.view.name)
    for node in graph.nodes():
        result.add_node(node.name, **values(node, node_fields(Format.NETWORKX)))
    for edge in graph.edges():
        fields = {"predicate": edge.predicate} | values(edge, edge_fields(Format.NETWORKX))
        result.add_edge(edge.subject, edge.object, edge.predicate, **fields)
    return result


def _for_xml(graph: Graph) -> "nx.MultiDiGraph[str]":
    """Lists and records become JSON, which also escapes what XML forbids. Keys become ids, so they must be unique."""

    def flat(attributes: dict[str, Any]) -> dict[str, Any]:
        return {name: to_json(value) if isinstance(value, list | dict) else value for name, value in attributes.items()}

    rich = to_networkx(graph)
    result: nx.MultiDiGraph[str] = nx.MultiDiGraph(name=graph.view.name)
    result.add_nodes_from((name, flat(data) | {"label": name}) for name, data in rich.nodes(data=True))
    for number, (subject, obj, data) in enumerate(rich.edges(data=True)):
        result.add_edge(subject, obj, f"e{number}", **flat(data), label=data["predicate"])
    return result


def write_gexf(graph: Graph, file: BinaryIO) -> None:
    nx.write_gexf(_for_xml(graph), file)


def write_node_link(graph: Graph, file: BinaryIO) -> None:
    file.write(to_json(nx.node_link_data(to_networkx(graph), edges="edges")).encode())
