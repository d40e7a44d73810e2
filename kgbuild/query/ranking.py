"""How well an edge or a passage fits a question."""

import json
import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from kgbuild.core.json_text import to_json
from kgbuild.core.qualifiers import words_of
from kgbuild.core.statements import Edge, Evidence
from kgbuild.query.question import Question
from kgbuild.query.relevance import Relevance
from kgbuild.query.results import Passage

# What a fact gains, beside the share of the question that its quote holds.
_FOR_NAME, _FOR_PREDICATE, _FOR_SCORE, _FOR_SUPPORT = 0.35, 0.5, 0.1, 0.02
_MOST_FOR_NAMES = 1.5 * _FOR_NAME
# What is left of the fit of a fact or passage that has none of the question's names.
_BESIDE_THE_POINT = 0.5
# A fact keeps the quotes that fit nearly as well as its best.
_QUOTES_FROM = 0.9
_MOST_OF_A_DOCUMENT = 30


class RankedEdge(NamedTuple):
    fit: float
    edge: Edge
    quotes: list[Evidence]
    """Those that fit the question, the best first."""


def passage_fit(passage: Passage, relevance: Relevance) -> float:
    fit = relevance.of(passage["text"], _headings(passage))
    return fit * _BESIDE_THE_POINT if relevance.is_beside_the_point(passage["text"], *_headings(passage)) else fit


def rank_edge(
    edge: Edge, question: Question, relevance: Relevance, n_quotes: int, likely_docs: Collection[str]
) -> RankedEdge:
    """An edge can have thousands of quotes. Its first `n_quotes` are read, and those of the likely documents."""
    names, is_denied = f"{edge.subject} {edge.object}", edge.assertion == "negated"

    def fit_of(quote: Evidence) -> float:
        """A word counts wherever it stands: in the fact's names, its qualifiers or the quote."""
        qualifiers = map(words_of, quote.get("qualifiers", ()))
        return relevance.of(" ".join([names, *qualifiers, quote["text"]]), _headings(quote))

    stating = (
        quote for quote in _quotes(edge, n_quotes, likely_docs) if (quote["assertion"] == "negated") == is_denied
    )
    fits = sorted(((fit_of(quote), quote) for quote in stating), key=lambda pair: -pair[0])
    best = fits[0][0] if fits else relevance.of(names, [])
    quotes = [quote for fit, quote in fits if fit >= _QUOTES_FROM * best]
    named = sum(
        weight * max(name.nodes.get(edge.subject, 0), name.nodes.get(edge.object, 0))
        for name, weight in zip(question.names, relevance.name_weights, strict=True)
    )
    fit = (
        best
        + min(_FOR_NAME * named, _MOST_FOR_NAMES)
        + _FOR_PREDICATE * question.predicates.get(edge.predicate, 0)
        + _FOR_SCORE * edge.score
        + _FOR_SUPPORT * math.log1p(edge.support)
    )
    context = [quotes[0]["text"], *_headings(quotes[0])] if quotes else []
    if not named and relevance.is_beside_the_point(names, *context):
        fit *= _BESIDE_THE_POINT
    return RankedEdge(fit, edge, quotes)


def _headings(place: Evidence | Passage) -> list[str]:
    return [place["doc"], *place["section"]]


def _quotes(edge: Edge, count: int, likely_docs: Collection[str]) -> Iterator[Evidence]:
    yield from map(json.loads, edge.evidence_json[:count])
    if rest := edge.evidence_json[count:]:
        for doc in (doc for doc in likely_docs if doc in edge.docs):
            written = f'"doc": {to_json(doc)}'
            yield from map(json.loads, [piece for piece in rest if written in piece][:_MOST_OF_A_DOCUMENT])
