"""What the heads are given for one text, and what they give back, in torch and in ONNX Runtime alike.

Positions count pieces, and `last` is inclusive.
"""

from typing import Literal, NamedTuple

import numpy as np

from kgbuild.nn.pieces import Floats, Ints

PairHead = Literal["relations", "qualifiers"]


class Spans(NamedTuple):
    """Spans that may be entities or qualifiers, in order."""

    first: Ints
    last: Ints
    probabilities: Floats
    """[n_spans, n_types]"""
    kinds: Floats
    """[n_spans, n_kinds]: the chance of being a qualifier of each kind. A model may have none."""


class Pairs(NamedTuple):
    """Mentions, and the ordered pairs of them to label."""

    first: Ints
    last: Ints
    certainty: Floats
    """For each mention, what the scores of its pairs are multiplied by."""
    rows: Ints
    """[n_pairs, 2]: indices of the subject and the object among the mentions."""


class PairScores(NamedTuple):
    """The labels that reached the lowest score. Each array has a row a label."""

    pair: Ints
    label: Ints
    score: Floats
    denial: Floats
    """The chance that the text denies it. `NO_DENIAL_OUTPUT` from a head that cannot tell."""


NO_DENIAL_OUTPUT = -1.0
NO_SCORES = PairScores(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.float32), np.zeros(0, np.float32))
