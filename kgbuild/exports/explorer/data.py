"""What the page is given. Nodes, edges, excerpts and places refer to each other by their positions in lists."""

from typing import Any

from kgbuild.core.meanings import Meanings
from kgbuild.core.schema import load_schema
from kgbuild.exports.explorer.excerpts import Excerpts
from kgbuild.exports.explorer.facts import Facts
from kgbuild.exports.explorer.names import described_nodes, nodes_of, traditional_forms
from kgbuild.graph.links import LinkKind
from kgbuild.graph.projection import Graph
from kgbuild.graph.review.listing import Reviews


def page_data(graph: Graph) -> dict[str, Any]:
    """The long lists are iterators, which make each item as it is written."""
    reviews = Reviews(graph.rulings)
    facts = Facts(graph, reviews)
    nodes, excerpts = nodes_of(graph, facts.edges), Excerpts(graph.store, facts.quotes.quoted)
    in_schema = graph.store.metadata.get("relations") or load_schema("medical").relations
    return {
        "name": graph.view.name,
        "totalEdges": graph.counts["edges"],
        "totalDenied": graph.counts["denied"],
        "minScore": graph.view.min_score,
        **_meanings(graph.view.meanings, [*in_schema, *sorted({edge.predicate for edge in facts.edges})]),
        "linkKinds": {kind.name: {"english": kind.value, "sharesFacts": kind.shares_facts} for kind in LinkKind},
        "traditional": traditional_forms(nodes),
        "nodes": described_nodes(graph, nodes),
        "edges": facts.described({node.id: number for number, node in enumerate(nodes)}, excerpts),
        "queue": iter(facts.queue),
        "verdicts": iter(reviews.listed()),
        # Also of verdicts that were replaced since. By these times the page knows which of its own have arrived.
        "appliedTimes": sorted({one.decided for one in graph.rulings.verdicts.values() if one.decided}),
        "places": iter(facts.quotes.places),
        # After the edges, which can add to them.
        "excerpts": iter(excerpts.texts),
        "markup": excerpts.markup,
        "margin": excerpts.margin,
    }


def _meanings(meanings: Meanings, predicates: list[str]) -> dict[str, Any]:
    return {
        "english": {name: one.english for name, one in (meanings.type_meanings | meanings.predicate_meanings).items()},
        "meanings": {
            name: {"role": meanings.predicate(name).role, "order": meanings.predicate(name).order}
            for name in predicates
        },
        "kinds": {kind: dict(meaning) for kind, meaning in meanings.qualifiers.items()},
        "doseTypes": meanings.types_with("dose"),
    }
