"""Answering a question with the facts and passages that fit it best. No prose is composed."""

import json
import math
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from kgbuild.core.json_text import to_json
from kgbuild.core.qualifiers import ways_of
from kgbuild.core.statements import Edge, Evidence
from kgbuild.graph.projection import Graph
from kgbuild.query.edges import Bundle, best_edges, bundles_of, edges_at
from kgbuild.query.editions import newer_first
from kgbuild.query.passages import Hit, PassageIndex, without_repeats
from kgbuild.query.question import Question, read_question
from kgbuild.query.relevance import Relevance
from kgbuild.query.results import Answer, Passage, fact_of

_N_PASSAGES, _MOST_QUOTES = 3, 3
# How far the search goes: passages whose facts are weighed, edges of a name, and quotes of an edge.
_PASSAGES_READ, _EDGES_READ, _QUOTES_READ = 8, 100, 8
# What a fact gains, beside the share of the question that its quote holds.
_FOR_NAME, _FOR_PREDICATE, _FOR_SCORE, _FOR_SUPPORT = 0.35, 0.5, 0.1, 0.02
# What a passage gains for holding one of the best facts.
_FOR_FACT = 0.15
# Whatever falls under this share of the best one's fit is left out.
_FACTS_FROM, _DENIALS_FROM, _QUOTES_FROM, _PASSAGES_FROM = 0.5, 0.75, 0.9, 0.5


class Found(NamedTuple):
    entities: list[str]
    facts: list[Edge]
    """Each with only the evidence and the qualifiers that fit the question."""
    denied: list[Edge]
    passages: list[Passage]

    def as_result(self) -> Answer:
        facts, denied = ([fact_of(edge) for edge in edges] for edges in (self.facts, self.denied))
        return Answer(entities=self.entities, facts=facts, denied=denied, passages=self.passages)


class _Ranked(NamedTuple):
    fit: float
    edge: Edge
    quotes: list[Evidence]


def ask(graph: Graph, text: str, limit: int = 10) -> Found:
    question, index = read_question(graph, text), PassageIndex(graph)
    relevance = Relevance(index, question)
    hits = sorted(((_fit_of(hit, relevance), hit) for hit in relevance.candidates()), key=lambda pair: -pair[0])
    best_hits = [hit for _, hit in hits[:_PASSAGES_READ]]
    stated = dict.fromkeys(triple for hit in best_hits for triple in index.triples_in(hit))
    edges = {edge.id: edge for edge in (*_edges_of_names(graph, question, limit), *edges_at(graph, stated))}
    ranked = sorted(
        (_ranked(edge, question, relevance, best_hits) for edge in edges.values()), key=lambda one: -one.fit
    )

    def chosen(are_denied: bool, share: float) -> list[_Ranked]:
        kept = [one for one in ranked if (one.edge.assertion == "negated") == are_denied]
        kept = [one for one in kept if one.fit >= share * ranked[0].fit][: 2 * limit]
        return newer_first(kept, lambda one: next(iter(one.quotes), None), lambda one: one.edge.predicate)[:limit]

    facts, denied = chosen(False, _FACTS_FROM), chosen(True, _DENIALS_FROM)
    entities = dict.fromkeys(node for name in question.names for node in name.found)
    cut = ([_cut(one, graph) for one in some] for some in (facts, denied))
    return Found(list(entities), next(cut), next(cut), _best_passages(hits, facts))


def _fit_of(hit: Hit, relevance: Relevance) -> float:
    return relevance.of(hit.passage["text"], [hit.passage["doc"], *hit.passage["section"]])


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


def _ranked(edge: Edge, question: Question, relevance: Relevance, hits: list[Hit]) -> _Ranked:
    is_denied = edge.assertion == "negated"
    quotes = [quote for quote in _quotes(edge, hits) if (quote["assertion"] == "negated") == is_denied]
    # A name in a fact or in its qualifiers counts even if the quote has it in other words.
    names = f"{edge.subject} {edge.object}"
    fits = [
        relevance.of(
            " ".join([names, *(one["text"] for one in quote.get("qualifiers", ())), quote["text"]]),
            [quote["doc"], *quote["section"]],
        )
        for quote in quotes
    ]
    best = max(fits, default=relevance.of(names, []))
    fitting = sorted(
        (pair for pair in zip(fits, quotes, strict=True) if pair[0] >= _QUOTES_FROM * best), key=lambda pair: -pair[0]
    )
    named = [
        weight * max(name.nodes.get(edge.subject, 0), name.nodes.get(edge.object, 0))
        for name, weight in zip(question.names, relevance.name_weights, strict=True)
    ]
    gains = (
        _FOR_NAME * min(sum(named), 1.5)
        + _FOR_PREDICATE * question.predicates.get(edge.predicate, 0)
        + _FOR_SCORE * edge.score
        + _FOR_SUPPORT * math.log1p(edge.support)
    )
    return _Ranked(best + gains, edge, newer_first([quote for _, quote in fitting], lambda quote: quote)[:_MOST_QUOTES])


def _quotes(edge: Edge, hits: list[Hit]) -> Iterator[Evidence]:
    """An edge can have thousands. Beyond its best few, only those of the best passages' documents are read."""
    yield from map(json.loads, edge.evidence_json[:_QUOTES_READ])
    if rest := edge.evidence_json[_QUOTES_READ:]:
        for doc in sorted({hit.passage["doc"] for hit in hits}.intersection(edge.docs)):
            written = f'"doc": {to_json(doc)}'
            yield from map(json.loads, [piece for piece in rest if written in piece][: 4 * _QUOTES_READ])


def _cut(ranked: _Ranked, graph: Graph) -> Edge:
    """A disputed fact keeps a quote of the other side."""
    edge, quotes = ranked.edge, ranked.quotes
    against = edge.denials[:1] if edge.assertion == "disputed" else []
    ways = ways_of(quotes, graph.view.meanings) or edge.qualifiers
    return edge._replace(evidence_json=[to_json(quote) for quote in (*quotes, *against)], qualifiers=ways)


def _best_passages(hits: list[tuple[float, Hit]], facts: list[_Ranked]) -> list[Passage]:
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
