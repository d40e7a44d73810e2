"""Which spans can be names at all. Not classifying the others saves half the entity finder's work."""

import numpy as np

from kgbuild.nn.pieces import Ints, code_points

_FULL_STOP, _OPEN_NO_NAME = ord("。"), [*map(ord, "，、；：）")]


def span_room(text: str, starts: Ints, ends: Ints, part: Ints | None = None) -> Ints:
    """For pieces at these characters of `text`: how many pieces a name may have that starts at each.

    A name stays within its sentence, and within its `part`: a number for each piece, in order, or -1 for none.
    """
    codes, part = code_points(f"{text}\0")[starts], np.zeros_like(starts) if part is None else part
    usable = np.flatnonzero((ends > starts) & (part >= 0) & (codes != _FULL_STOP))
    stretch = (part + (codes == _FULL_STOP).cumsum())[usable]
    room = np.zeros_like(starts)
    room[usable] = stretch.searchsorted(stretch, "right") - np.arange(len(usable))
    room[np.isin(codes, _OPEN_NO_NAME)] = 0
    return room
