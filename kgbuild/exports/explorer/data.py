"""What the page is given. Nodes, edges, excerpts and places refer to each other by their positions in lists."""

from itertools import chain
from pathlib import Path
from typing import Any

import yaml

from kgbuild.core.statements import Edge, Evidence, Node
from kgbuild.exports.explorer.excerpts import Excerpts
from kgbuild.exports.explorer.selection import TREATMENTS, WARNINGS, held_facts, opponents
from kgbuild.graph.projection import Graph

MOST_QUOTES = 5
"""For each side of an edge: those that state it, and those that deny it."""

_Place = tuple[str, int | None, tuple[str, ...]]


def page_data(graph: Graph) -> dict[str, Any]:
    facts = held_facts(graph)
    nodes = _nodes(graph, facts)
    numbers = {node.id: number for number, node in enumerate(nodes)}
    evidence, against = list(map(_both_sides, facts)), opponents(facts)
    excerpts = Excerpts(graph.store, chain.from_iterable(evidence))
    places: dict[_Place, int] = {}
    edges = [
        {
            "subject": numbers[edge.subject_id],
            "object": numbers[edge.object_id],
            **{name: getattr(edge, name) for name in ("predicate", "score", "assertion", "support")},
            **{name: value for name in ("review", "origin") if (value := getattr(edge, name))},
            **({"against": against[position]} if position in against else {}),
            "evidence": [_quote(quote, excerpts, places) for quote in evidence[position]],
        }
        for position, edge in enumerate(facts)
    ]
    return {
        "name": graph.view.name,
        "totalEdges": graph.counts["edges"],
        "totalDenied": graph.counts["denied"],
        "minScore": graph.view.min_score,
        "english": yaml.safe_load(Path(__file__).with_name("english.yaml").read_bytes()),
        "warnings": WARNINGS,
        "treatments": TREATMENTS,
        "nodes": [_described(graph, node, numbers) for node in nodes],
        "edges": edges,
        "places": list(places),
        "excerpts": excerpts.texts,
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


def _both_sides(edge: Edge) -> list[Evidence]:
    if not edge.has_denial:
        return edge.best_evidence(MOST_QUOTES)
    ranked = edge.best_evidence(edge.support)
    stating = [quote for quote in ranked if quote["assertion"] != "negated"]
    denying = [quote for quote in ranked if quote["assertion"] == "negated"]
    return stating[:MOST_QUOTES] + denying[:MOST_QUOTES]


def _quote(evidence: Evidence, excerpts: Excerpts, places: dict[_Place, int]) -> dict[str, Any]:
    """Spans count code points of the excerpt. A name that stands outside the quote, in a heading, is given as text."""
    excerpt, start = excerpts.locate(evidence)
    origin, end = evidence["text_span"]

    def mention(span: tuple[int, int], text: str) -> list[int] | str:
        return [start + offset - origin for offset in span] if origin <= span[0] and span[1] <= end else text

    return {
        "place": places.setdefault((evidence["doc"], evidence["page"], tuple(evidence["section"])), len(places)),
        "excerpt": excerpt,
        "span": [start, start + len(evidence["text"])],
        "subject": mention(evidence["subject_span"], evidence["subject_text"]),
        "object": mention(evidence["object_span"], evidence["object_text"]),
        **({} if evidence["assertion"] == "affirmed" else {"assertion": evidence["assertion"]}),
    }
