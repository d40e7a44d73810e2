"""From span probabilities to entities, and from entities to the pairs that the schema allows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgbuild.core.schema import Schema
from kgbuild.nn.pieces import Floats as Floats
from kgbuild.nn.pieces import Ints, Pieces

# A span is offered to the pair head under every type that has this share of its probability:
# whether 贫血 is a disease or a symptom is decided by the relation that it turns out to have.
TYPE_SHARE = 0.1


class Mention(NamedTuple):
    """Characters of one passage that name something."""

    start: int
    end: int
    name: str
    types: tuple[str, ...]
    """The likeliest first."""
    score: float = 1.0


class Spans(NamedTuple):
    """Spans that may be entities. Positions count pieces, and `last` is inclusive."""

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


class Pruning(NamedTuple):
    joinable: Floats
    """[n_types, n_types]: 1 where some predicate takes such a subject and such an object."""
    max_pairs: int
    """In one passage."""


def decode_mentions(text: str, pieces: Pieces, spans: Spans, types: Sequence[str]) -> list[Mention]:
    starts, ends = pieces.starts[spans.first].tolist(), pieces.ends[spans.last].tolist()
    kinds, scores = likely_types(spans.probabilities, types), spans.probabilities.sum(1).tolist()
    return [
        Mention(start, end, text[start:end], own, score)
        for start, end, own, score in zip(starts, ends, kinds, scores, strict=True)
    ]


def is_likely(probabilities: Floats) -> NDArray[np.bool_]:
    """[n_spans, n_types]. The likeliest type always counts."""
    likely: NDArray[np.bool_] = (
        probabilities >= np.minimum(TYPE_SHARE * probabilities.sum(1), probabilities.max(1))[:, None]
    )
    return likely


def likely_types(probabilities: Floats, types: Sequence[str]) -> list[tuple[str, ...]]:
    """For each row, the likeliest first."""
    counts = is_likely(probabilities).sum(1)
    ranked = np.array(types, object)[np.argsort(-probabilities, kind="stable")[:, : counts.max(initial=0)]]
    return [tuple(row[:count]) for row, count in zip(ranked.tolist(), counts.tolist(), strict=True)]


def joinable_types(schema: Schema, types: Sequence[str]) -> Floats:
    joinable = np.zeros((len(types),) * 2, dtype=np.float32)
    for subject, _, obj in schema.signatures:
        joinable[types.index(subject), types.index(obj)] = 1
    return joinable


def candidate_pairs(mentions: Sequence[Mention], schema: Schema, limit: int) -> tuple[Ints, int]:
    """[n_pairs, 2] of (subject, object) indices, and how many more there were than `limit`."""
    has_type = np.array([[kind in mention.types for kind in schema.types] for mention in mentions], dtype=bool)
    names = np.array([mention.name for mention in mentions])
    pruning = Pruning(joinable_types(schema, schema.types), limit)
    return allowed_pairs(has_type.reshape(len(mentions), len(schema.types)), names, pruning)


def allowed_pairs(has_type: NDArray[np.bool_], names: NDArray[np.str_] | Ints, pruning: Pruning) -> tuple[Ints, int]:
    """As `candidate_pairs`, from [n_mentions, n_types] and anything that is equal for equal names."""
    # Not a product of floats, for which numpy would wake threads of its own.
    pairs = np.argwhere((has_type @ (pruning.joinable > 0) @ has_type.T) & (names[:, None] != names))
    if len(pairs) <= pruning.max_pairs:
        return pairs, 0
    # Past the limit, keep neighbours (synonyms) and whatever the first mentions lead (a list's subject).
    subjects, objects = pairs.T
    remoteness = np.minimum(np.abs(subjects - objects), subjects)
    return pairs[np.sort(np.argsort(remoteness, kind="stable")[: pruning.max_pairs])], len(pairs) - pruning.max_pairs
