"""The graph as a networkx object, and the files that networkx writes. These hold it in memory."""

from typing import BinaryIO

import networkx as nx

from kgbuild.core.json_text import to_json
from kgbuild.exports.fields import Format, edge_fields, flat_values, node_fields, values
from kgbuild.graph.projection import Graph


def to_networkx(graph: Graph) -> "nx.MultiDiGraph[str]":
    result: nx.MultiDiGraph[str] = nx.MultiDiGraph(name=graph.view.name)
    for node in graph.nodes():
        result.add_node(node.name, **values(node, node_fields(Format.NETWORKX)))
    for edge in graph.edges():
        fields = {"predicate": edge.predicate} | values(edge, edge_fields(Format.NETWORKX))
        result.add_edge(edge.subject, edge.object, edge.predicate, **fields)
    return result


def write_gexf(graph: Graph, file: BinaryIO) -> None:
    result: nx.MultiDiGraph[str] = nx.MultiDiGraph(name=graph.view.name)
    for node in graph.nodes():
        result.add_node(node.name, **flat_values(node, node_fields(Format.XML)))
    # Keys become ids, so they must be unique.
    for number, edge in enumerate(graph.edges()):
        result.add_edge(edge.subject, edge.object, f"e{number}", **flat_values(edge, edge_fields(Format.XML)))
    nx.write_gexf(result, file)


def write_node_link(graph: Graph, file: BinaryIO) -> None:
    file.write(to_json(nx.node_link_data(to_networkx(graph), edges="edges")).encode())
