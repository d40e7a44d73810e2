"""From span probabilities to entities, and from entities to the pairs that the schema allows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kgbuild.core.schema import Schema
from kgbuild.core.statements import Range
from kgbuild.nn.arrays import Pairs, Spans
from kgbuild.nn.pieces import Floats as Floats
from kgbuild.nn.pieces import Ints, Pieces

# A span is offered to the pair head under every type that has this share of its probability:
# whether 贫血 is a disease or a symptom is decided by the relation that it turns out to have.
TYPE_SHARE = 0.1
# The pair head has already learnt to doubt poor spans, so the finder's scores count only in part.
ENTITY_WEIGHT = 0.25


class Mention(NamedTuple):
    """Characters of one passage that name something."""

    start: int
    end: int
    name: str
    types: tuple[str, ...]
    """The likeliest first."""
    score: float = 1.0

    @property
    def place(self) -> Range:
        return self.start, self.end

    def moved(self, shift: int) -> "Mention":
        return Mention(self.start + shift, self.end + shift, self.name, self.types, self.score)


class Candidates(NamedTuple):
    """The pairs of one passage that the relation head is to label."""

    mentions: list[Mention]
    pairs: Ints
    """[n_pairs, 2]: indices of the subject and the object among `mentions`."""
    n_dropped: int = 0
    """How many more pairs there were than the limit."""

    def in_pieces(self, pieces: Pieces) -> Pairs:
        """Every mention must have at least one piece."""
        first, last = pieces.covering_all([mention.place for mention in self.mentions])
        scores = np.array([mention.score for mention in self.mentions], np.float32)
        return Pairs(first, last, scores**ENTITY_WEIGHT, self.pairs)


def decode_mentions(text: str, pieces: Pieces, spans: Spans, types: Sequence[str], min_score: float) -> list[Mention]:
    totals = spans.probabilities.sum(1)
    rows = totals >= min_score
    starts, ends = pieces.starts[spans.first[rows]].tolist(), pieces.ends[spans.last[rows]].tolist()
    kinds, scores = likely_types(spans.probabilities[rows], types), totals[rows].tolist()
    return [
        Mention(start, end, text[start:end], own, score)
        for start, end, own, score in zip(starts, ends, kinds, scores, strict=True)
    ]


def likely_types(probabilities: Floats, types: Sequence[str]) -> list[tuple[str, ...]]:
    """For each row, the likeliest first. That one always counts."""
    counts = np.maximum((probabilities >= TYPE_SHARE * probabilities.sum(1, keepdims=True)).sum(1), 1).tolist()
    ranked = np.argsort(-probabilities, kind="stable").tolist()
    return [tuple(types[column] for column in row[:count]) for row, count in zip(ranked, counts, strict=True)]


def candidate_pairs(mentions: Sequence[Mention], schema: Schema, limit: int) -> tuple[Ints, int]:
    """[n_pairs, 2] of (subject, object) indices, and how many more there were than `limit`."""
    types, names = schema.types, np.array([mention.name for mention in mentions])
    has_type = np.array([[kind in mention.types for kind in types] for mention in mentions], bool)
    has_type = has_type.reshape(len(mentions), len(types))
    # Not a product of floats, for which numpy would wake threads of its own.
    fit = has_type @ np.array(schema.joinable) @ has_type.T
    pairs = np.argwhere(fit & (names[:, None] != names))
    if len(pairs) <= limit:
        return pairs, 0
    # Past the limit, keep neighbours (synonyms) and whatever the first mentions lead (a list's subject).
    subjects, objects = pairs.T
    remoteness = np.minimum(np.abs(subjects - objects), subjects)
    return pairs[np.sort(np.argsort(remoteness, kind="stable")[:limit])], len(pairs) - limit
