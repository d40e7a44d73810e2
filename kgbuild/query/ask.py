"""Answering a question with the facts and passages that fit it best. No prose is composed."""

import math
from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import NamedTuple

from kgbuild.core.json_text import to_json
from kgbuild.core.qualifiers import ways_of
from kgbuild.core.statements import Edge
from kgbuild.graph.projection import Graph
from kgbuild.query.edges import Bundle, best_edges, bundles_of, edges_at
from kgbuild.query.editions import newer_first
from kgbuild.query.passages import Hit, PassageIndex, without_repeats
from kgbuild.query.question import Question, read_question
from kgbuild.query.ranking import RankedEdge, passage_fit, rank_edge
from kgbuild.query.relevance import Relevance
from kgbuild.query.results import Answer, Passage, fact_of

_N_PASSAGES, _MOST_QUOTES = 3, 3
# How far the search goes: the passages whose facts are weighed, the edges of the question's names, and their quotes.
_PASSAGES_READ, _EDGES_READ, _QUOTES_GLANCED_AT, _QUOTES_READ = 8, 100, 2, 8
# What a passage gains for holding one of the best facts.
_FOR_FACT = 0.15
# Whatever falls under this share of the best one's fit is left out.
_FACTS_FROM, _DENIALS_FROM, _PASSAGES_FROM = 0.5, 0.75, 0.5


class Found(NamedTuple):
    entities: list[str]
    facts: list[Edge]
    """Each with only the evidence and the qualifiers that fit the question."""
    denied: list[Edge]
    passages: list[Passage]

    def as_result(self) -> Answer:
        facts, denied = ([fact_of(edge) for edge in edges] for edges in (self.facts, self.denied))
        return Answer(entities=self.entities, facts=facts, denied=denied, passages=self.passages)


def ask(graph: Graph, text: str, limit: int = 10) -> Found:
    question, index = read_question(graph, text), PassageIndex(graph)
    relevance = Relevance(index, question)
    hits = [(passage_fit(hit.passage, relevance), hit) for hit in relevance.candidates()]
    hits.sort(key=lambda pair: -pair[0])
    best_hits = [hit for _, hit in hits[:_PASSAGES_READ]]
    stated = dict.fromkeys(triple for hit in best_hits for triple in index.triples_in(hit))
    edges = {edge.id: edge for edge in (*_edges_of_names(graph, question, limit), *edges_at(graph, stated))}
    likely_docs = dict.fromkeys(hit.passage["doc"] for hit in best_hits)

    def ranked(edges: Iterable[Edge], n_quotes: int) -> list[RankedEdge]:
        return sorted(
            (rank_edge(one, question, relevance, n_quotes, likely_docs) for one in edges), key=lambda one: -one.fit
        )

    # A glance at every edge, and then a closer look at the best.
    glanced = [one.edge for one in ranked(edges.values(), _QUOTES_GLANCED_AT)]
    stating, denying = ([one for one in glanced if (one.assertion == "negated") == side] for side in (False, True))
    best = ranked([*stating[: 2 * limit], *denying[:limit]], _QUOTES_READ)
    facts, denied = _best(best, limit, are_denied=False), _best(best, limit, are_denied=True)
    return Found(
        entities=list(dict.fromkeys(node for name in question.names for node in name.found)),
        facts=[_cut(one, graph) for one in facts],
        denied=[_cut(one, graph) for one in denied],
        passages=_best_passages(hits, facts),
    )


def _edges_of_names(graph: Graph, question: Question, limit: int) -> Iterator[Edge]:
    """The best-supported of the kinds that are asked for, and any between two of the names."""
    closeness = {graph.view.key(node): close for name in question.names for node, close in name.nodes.items()}
    bundles = [bundle for key in closeness for bundle in bundles_of(graph, key)]
    asked = [bundle for bundle in bundles if bundle.predicate in question.predicates] or bundles

    def share(bundle: Bundle) -> float:
        return float((closeness[bundle.key] * question.predicates.get(bundle.predicate, 1)) ** 3)

    total = sum(map(share, asked))
    for bundle in sorted(asked, key=share, reverse=True)[: _EDGES_READ // 2]:
        yield from best_edges(graph, bundle, math.ceil(max(_EDGES_READ, 2 * limit) * share(bundle) / total))
    ends = [[graph.view.key(node) for node, close in name.nodes.items() if close > 0.8] for name in question.names]
    for subjects, objects in permutations(ends, 2):
        outgoing = (one for one in bundles if one.end == "subject_key" and one.key in subjects)
        yield from edges_at(graph, ((one.key, one.predicate, obj) for one in outgoing for obj in objects))


def _best(ranked: list[RankedEdge], limit: int, are_denied: bool) -> list[RankedEdge]:
    """A newer edition's fact can take the place of an older one's on the same matter, even from beyond the limit."""
    share = _DENIALS_FROM if are_denied else _FACTS_FROM
    kept = [
        one for one in ranked if (one.edge.assertion == "negated") == are_denied and one.fit >= share * ranked[0].fit
    ]
    kept = [one._replace(quotes=newer_first(one.quotes, lambda quote: quote)[:_MOST_QUOTES]) for one in kept]
    return newer_first(
        kept,
        place=lambda one: one.quotes[0] if one.quotes else None,
        topic=lambda one: (one.edge.subject, one.edge.predicate),
    )[:limit]


def _cut(ranked: RankedEdge, graph: Graph) -> Edge:
    """A disputed fact keeps a quote of the other side."""
    edge = ranked.edge
    against = edge.denials[:1] if edge.assertion == "disputed" else []
    quotes = newer_first([*ranked.quotes, *against], lambda quote: quote)
    ways = ways_of(ranked.quotes, graph.view.meanings) or edge.qualifiers
    return edge._replace(evidence_json=list(map(to_json, quotes)), qualifiers=ways)


def _best_passages(hits: list[tuple[float, Hit]], facts: list[RankedEdge]) -> list[Passage]:
    def gain(hit: Hit) -> float:
        holds = (
            quote["doc"] == hit.passage["doc"] and hit.start <= quote["object_span"][0] < hit.end
            for fact in facts[:_N_PASSAGES]
            for quote in fact.quotes
        )
        return _FOR_FACT * any(holds)

    kept = [(fit + gain(hit), hit) for fit, hit in hits if fit >= _PASSAGES_FROM * hits[0][0]]
    best = without_repeats((hit for _, hit in sorted(kept, key=lambda pair: -pair[0])), _N_PASSAGES)
    return newer_first([hit.passage for hit in best], lambda passage: passage)
