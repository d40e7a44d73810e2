"""From span probabilities to entities, and from entities to the pairs that the schema allows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgbuild.core.schema import Schema
from kgbuild.nn.pieces import Ints, Pieces

Floats = NDArray[np.float32]

# A span is offered to the pair head under every type that has this share of its probability:
# whether 贫血 is a disease or a symptom is decided by the relation that it turns out to have.
_TYPE_SHARE = 0.1


class Mention(NamedTuple):
    """Characters of one passage that name something."""

    start: int
    end: int
    name: str
    types: tuple[str, ...]
    """The likeliest first."""
    score: float = 1.0


class Spans(NamedTuple):
    """Spans of one passage that may be entities. Positions count pieces, and `last` is inclusive."""

    first: Ints
    last: Ints
    probabilities: Floats
    """[n_spans, n_types]"""


class Candidates(NamedTuple):
    """The pairs of one passage that the relation head is to label."""

    mentions: list[Mention]
    pairs: Ints
    """[n_pairs, 2]: indices of the subject and the object among `mentions`."""
    n_dropped: int = 0
    """How many more pairs there were than the limit."""


def decode_mentions(text: str, pieces: Pieces, spans: Spans, types: Sequence[str]) -> list[Mention]:
    starts, ends = pieces.starts[spans.first].tolist(), pieces.ends[spans.last].tolist()
    return [
        Mention(start, end, text[start:end], likely_types(probabilities, types), float(probabilities.sum()))
        for start, end, probabilities in zip(starts, ends, spans.probabilities, strict=True)
    ]


def likely_types(probabilities: Floats, types: Sequence[str]) -> tuple[str, ...]:
    count = int((probabilities >= _TYPE_SHARE * probabilities.sum()).sum())
    return tuple(types[index] for index in np.argsort(-probabilities, kind="stable")[: max(1, count)])


def candidate_pairs(mentions: Sequence[Mention], schema: Schema, limit: int) -> tuple[Ints, int]:
    """[n_pairs, 2] of (subject, object) indices, and how many more there were than `limit`."""
    has_type = np.array([[kind in mention.types for kind in schema.types] for mention in mentions], dtype=np.float32)
    has_type = has_type.reshape(len(mentions), len(schema.types))
    joinable = np.zeros((len(schema.types),) * 2, dtype=np.float32)
    for subject, _, obj in schema.signatures:
        joinable[schema.types.index(subject), schema.types.index(obj)] = 1
    names = np.array([mention.name for mention in mentions])
    pairs = np.argwhere((has_type @ joinable @ has_type.T > 0) & (names[:, None] != names))
    if len(pairs) <= limit:
        return pairs, 0
    # Past the limit, keep neighbours (synonyms) and whatever the first mentions lead (a list's subject).
    subjects, objects = pairs.T
    remoteness = np.minimum(np.abs(subjects - objects), subjects)
    return pairs[np.sort(np.argsort(remoteness, kind="stable")[:limit])], len(pairs) - limit
