"""What the extractor asks of a model. A back end only computes: `encode`, `spans` and `score_pairs`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kgbuild.core.schema import Schema
from kgbuild.core.statements import Range
from kgbuild.model.candidates import Candidates, Mention, decode_mentions, likely_types
from kgbuild.model.limits import BATCH_CHARS, MIN_ENTITY_SCORE
from kgbuild.model.qualifiers import QualifierSpan, decode_qualifier_spans
from kgbuild.model.span_limits import max_span_lengths
from kgbuild.nn.arrays import PairHead, PairScores, Spans
from kgbuild.nn.pieces import Ints, Pieces


@dataclass(frozen=True)
class Encoded:
    """A passage after the encoder."""

    text: str
    pieces: Pieces
    states: Any
    """[n_pieces, hidden_width] in fp32, as a tensor or a numpy array."""


class Guesses(NamedTuple):
    """What the span head found in one passage, with offsets into it."""

    entities: list[Mention]
    qualifiers: list[QualifierSpan]


class Model:
    """One encoder pass a passage serves the entity finder and all pairs. Several threads may call at once."""

    def __init__(self, schema: Schema, max_chars: int, device: str) -> None:
        self.schema, self.max_chars, self.device, self.batch_chars = schema, max_chars, device, BATCH_CHARS[device]

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        """Each text has at most `max_chars`."""
        raise NotImplementedError

    def spans(self, batch: Sequence[Encoded], max_lengths: Sequence[Ints], min_score: float) -> list[Spans]:
        """Those that reach `min_score` as entities, or `MIN_QUALIFIER_SPAN_SCORE` as qualifiers.

        `max_lengths` is how many pieces a span may have that starts at each piece.
        """
        raise NotImplementedError

    def score_pairs(
        self, batch: Sequence[Encoded], offered: Sequence[Candidates], min_score: float, head: PairHead = "relations"
    ) -> list[PairScores]:
        """A score is the head's, times the certainty of both mentions."""
        raise NotImplementedError

    def find_spans(self, batch: Sequence[Encoded], parts: Sequence[list[Range]], min_score: float) -> list[Guesses]:
        """Each lies within one of its passage's `parts`."""
        if not batch:
            return []
        texts, pieces = [passage.text for passage in batch], [passage.pieces for passage in batch]
        found = self.spans(batch, max_span_lengths(texts, pieces, parts), min_score)
        return [
            Guesses(decode_mentions(*own, self.schema.types, min_score), decode_qualifier_spans(*own))
            for own in zip(texts, pieces, found, strict=True)
        ]

    def find_mentions(self, batch: Sequence[Encoded]) -> list[list[Mention]]:
        """The entities anywhere in each passage."""
        whole = [[(0, len(passage.text))] for passage in batch]
        return [guesses.entities for guesses in self.find_spans(batch, whole, MIN_ENTITY_SCORE)]

    def guess_types(self, passage: Encoded, untyped: Sequence[Mention]) -> list[Mention]:
        """Mentions that somebody else found, with the types that they may have."""
        if not untyped:
            return []
        first, last = np.array([passage.pieces.covering(*mention.place) or (0, 0) for mention in untyped]).T
        lengths = np.zeros_like(passage.pieces.ids)
        np.maximum.at(lengths, first, last - first + 1)
        (spans,) = self.spans([passage], [lengths], min_score=0)
        # A span too long for the head is judged by its start.
        rows = np.minimum(spans.first.searchsorted(first) + last - first, spans.first.searchsorted(first, "right") - 1)
        types = likely_types(spans.probabilities[rows], self.schema.types)
        return [mention._replace(types=own) for mention, own in zip(untyped, types, strict=True)]
