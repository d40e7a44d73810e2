"""The units in which annotation tools count offsets, and the way from each to Python's characters."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate

import regex

from kgbuild.core.statements import Range

Unit = Callable[[str], Sequence[int | None]]
"""For each offset into a text, up to its end, the index of the character there. None in the middle of a character."""

_GRAPHEME = regex.compile(r"\X")


def code_points(text: str) -> Sequence[int | None]:
    return range(len(text) + 1)


def utf16(text: str) -> list[int | None]:
    """As JavaScript counts: a rare hanzi such as 𬌗, or an emoji, is two."""
    indices: list[int | None] = []
    for index, character in enumerate(text):
        indices += (index, None) if character > "\uffff" else (index,)
    return [*indices, len(text)]


def graphemes(text: str) -> list[int | None]:
    """What a reader takes for one character: also a joined emoji, a letter with its accent, and CR LF."""
    return [0, *accumulate(map(len, _GRAPHEME.findall(text)))]


@cache
def crlf_as_one(unit: Unit) -> Unit:
    """A browser drops the CR of a Windows line end when it shows the text."""
    return lambda text: [at for at in unit(text) if not (at and text.startswith("\r\n", at - 1))]


class Ruler:
    """One text, measured in one unit."""

    def __init__(self, text: str, unit: Unit) -> None:
        self.text, self._indices = text, unit(text)

    def place(self, start: int, end: int) -> Range | None:
        """In characters. None if the span is empty, leaves the text, or cuts a character in two."""
        if not 0 <= start < end < len(self._indices):
            return None
        first, stop = self._indices[start], self._indices[end]
        return None if first is None or stop is None else (first, stop)

    def read(self, start: int, end: int) -> str:
        """Empty if the span has no place."""
        place = self.place(start, end)
        return self.text[slice(*place)] if place else ""


def same_name(one: str, other: str) -> bool:
    """Tools respell the white space in a name that they save."""
    return "".join(one.split()) == "".join(other.split())
