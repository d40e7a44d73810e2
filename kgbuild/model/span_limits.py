"""Which spans can be names at all. Not classifying the others saves half the entity finder's work."""

from collections.abc import Sequence

import numpy as np

from kgbuild.core.statements import Range
from kgbuild.nn.pieces import Ints, Pieces, code_points

_FULL_STOP, _OPEN_NO_NAME = ord("。"), [*map(ord, "，、；：）")]


def max_span_lengths(texts: Sequence[str], pieces: Sequence[Pieces], parts: Sequence[Sequence[Range]]) -> list[Ints]:
    """For each piece of each text, how many pieces a name may have that starts there.

    A name stays within its sentence, and within one of its text's `parts`: ranges of characters, in order.
    """
    # All texts at once, with a character after each, so that no [SEP] or [CLS] lies within a part of another.
    origins, counts = np.cumsum([0, *(len(text) + 1 for text in texts[:-1])]), list(map(len, pieces))
    starts = np.concatenate([own.starts for own in pieces]) + np.repeat(origins, counts)
    ends = np.concatenate([own.ends for own in pieces]) + np.repeat(origins, counts)
    lows, highs = np.array([part for own in parts for part in own]).T + np.repeat(origins, list(map(len, parts)))
    codes, part = code_points("\n".join([*texts, ""]))[starts], lows.searchsorted(starts, "right") - 1

    usable = np.flatnonzero((ends > starts) & (part >= 0) & (ends <= highs[part]) & (codes != _FULL_STOP))
    stretch = (part + (codes == _FULL_STOP).cumsum())[usable]
    lengths = np.zeros_like(starts)
    lengths[usable] = stretch.searchsorted(stretch, "right") - np.arange(len(usable))
    lengths[np.isin(codes, _OPEN_NO_NAME)] = 0
    return np.split(lengths, np.cumsum(counts[:-1]))
