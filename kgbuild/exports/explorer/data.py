"""What the page is given: the best-supported edges, each with its best evidence, cut up for highlighting."""

from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from kgbuild.core.statements import Edge, Evidence
from kgbuild.graph.projection import Graph
from kgbuild.text.spelling import identity

MOST_EDGES, MOST_EVIDENCE = 20_000, 5


def page_data(graph: Graph) -> dict[str, Any]:
    edges = [_edge(edge) for edge in graph.best_supported(MOST_EDGES)]
    nodes = list(graph.nodes(among={edge[end] for edge in edges for end in ("subject", "object")}))
    numbers = {node.id: number for number, node in enumerate(nodes)}
    listed = defaultdict(list)
    for alias, name in graph.view.aliases.items():
        listed[identity(name)].append(alias)
    return {
        "totalEdges": graph.counts["edges"],
        "minScore": graph.view.min_score,
        "english": yaml.safe_load(Path(__file__).with_name("english.yaml").read_bytes()),
        "nodes": [
            {"name": node.name, "types": node.types, "aliases": node.aliases, "listed": listed[identity(node.name)]}
            for node in nodes
        ],
        "edges": [edge | {end: numbers[edge[end]] for end in ("subject", "object")} for edge in edges],
    }


def _edge(edge: Edge) -> dict[str, Any]:
    return {
        "subject": edge.subject_id,
        "object": edge.object_id,
        **{name: getattr(edge, name) for name in ("predicate", "score", "assertion", "support")},
        **{name: value for name in ("review", "origin", "opposed_by") if (value := getattr(edge, name))},
        "evidence": [_quote(evidence) for evidence in edge.best_evidence(MOST_EVIDENCE)],
    }


def _quote(evidence: Evidence) -> dict[str, Any]:
    """Cut here, because JavaScript counts offsets in other units. A name outside the text is from a heading."""
    (origin, end), text = evidence["text_span"], evidence["text"]
    spans = {"subject": evidence["subject_span"], "object": evidence["object_span"]}
    names = {"subject": evidence["subject_text"], "object": evidence["object_text"]}
    inside = {role: span for role, span in spans.items() if origin <= span[0] and span[1] <= end}
    parts = [
        [
            text[low - origin : high - origin],
            " ".join(role for role, span in inside.items() if span[0] <= low < span[1]),
        ]
        for low, high in pairwise(sorted({origin, end, *(edge for span in inside.values() for edge in span)}))
    ]
    return {
        "doc": evidence["doc"],
        "section": evidence["section"],
        "page": evidence["page"],
        "assertion": evidence["assertion"],
        "heading": [[names[role], role] for role in spans if role not in inside],
        "parts": parts,
    }
