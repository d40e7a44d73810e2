"""What the page is given. Nodes, edges, excerpts and places refer to each other by their positions in lists."""

from typing import Any

from kgbuild.core.statements import Edge, Node
from kgbuild.exports.explorer.excerpts import Excerpts
from kgbuild.exports.explorer.quotes import Quote, Quotes
from kgbuild.exports.explorer.selection import held_facts, opponents
from kgbuild.graph.projection import Graph


def page_data(graph: Graph) -> dict[str, Any]:
    """The long lists are iterators, which make each item as it is written."""
    facts, supports, evidence, quotes = list[Edge](), list[int](), list[list[Quote]](), Quotes()
    for edge in held_facts(graph):
        supports.append(edge.support)
        evidence.append(quotes.of(edge))
        facts.append(edge._replace(docs=[], evidence_json=[]))
    nodes = _nodes(graph, facts)
    numbers = {node.id: number for number, node in enumerate(nodes)}
    meanings = graph.view.meanings
    against, excerpts = opponents(facts, meanings), Excerpts(graph.store, quotes.quoted)
    edges = (
        {
            "subject": numbers[edge.subject_id],
            "object": numbers[edge.object_id],
            **{name: getattr(edge, name) for name in ("predicate", "score", "assertion")},
            "support": supports[position],
            **{name: value for name in ("review", "origin") if (value := getattr(edge, name))},
            **({"against": against[position]} if position in against else {}),
            "evidence": [quote.described(excerpts) for quote in evidence[position]],
        }
        for position, edge in enumerate(facts)
    )
    return {
        "name": graph.view.name,
        "totalEdges": graph.counts["edges"],
        "totalDenied": graph.counts["denied"],
        "minScore": graph.view.min_score,
        "english": {name: one.english for name, one in (meanings.type_meanings | meanings.predicate_meanings).items()},
        "meanings": {
            name: {"role": meanings.predicate(name).role, "order": meanings.predicate(name).order}
            for name in sorted({edge.predicate for edge in facts})
        },
        "nodes": (_described(graph, node, numbers) for node in nodes),
        "edges": edges,
        "places": iter(quotes.places),
        # After the edges, which can add to them.
        "excerpts": iter(excerpts.texts),
        "margin": excerpts.margin,
    }


def _nodes(graph: Graph, facts: list[Edge]) -> list[Node]:
    """A name that is only denied is no node of the graph, and takes its type from the denial."""
    ends = {edge.subject_id: (edge.subject, edge.subject_type) for edge in facts}
    ends |= {edge.object_id: (edge.object, edge.object_type) for edge in facts}
    nodes = {node.id: node for node in graph.nodes(among=ends)}
    for node_id, (name, kind) in ends.items():
        if node_id not in nodes and (node := graph.node_named(name)):
            nodes[node_id] = node._replace(types=[kind])
    return list(nodes.values())


def _described(graph: Graph, node: Node, numbers: dict[str, int]) -> dict[str, Any]:
    """`keys` are further spellings that a search finds it by."""
    key = graph.view.key(node.name)
    lists = {
        "aliases": node.aliases,
        "keys": [one for one in (key, *graph.view.aliases_of(key)) if one != node.name],
        "codes": node.codes,
        "products": [numbers[product.id] for product in graph.products_of(node.name) if product.id in numbers],
    }
    return {"name": node.name, "types": node.types} | {name: items for name, items in lists.items() if items}
