"""Chinese sentences, and runs of them that fit the encoder."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kgbuild.core.statements import Range

# A dot ends a sentence only after a hanzi, so 3.5mg stays whole. Closing quotes stay with their sentence.
_SENTENCE = re.compile(
    r"\S.*?(?:(?:[。！？；!?;]|……|(?<=[一-鿿])\.(?!\d))+[”’」』》）)\]】]*|(?<=\S)(?=\s*\Z))", re.DOTALL
)
_CLAUSE = re.compile(r"[^，,、]+[，,、]*|[，,、]+")


def split_sentences(text: str, start: int, end: int) -> list[Range]:
    """The sentences of one paragraph. A line end inside it is a soft one, and ends nothing."""
    return [match.span() for match in _SENTENCE.finditer(text, start, end)]


def next_sentence(text: str, start: int, end: int) -> Range | None:
    match = _SENTENCE.search(text, start, end)
    return match.span() if match else None


class Window(NamedTuple):
    start: int
    end: int
    safe_start: int
    """Where a window was cut in mid-phrase, what touches the cut may be half a name."""
    safe_end: int


def windows(text: str, start: int, end: int, max_chars: int) -> Iterator[Window]:
    """Runs of whole sentences, overlapping by up to a third. A longer sentence is cut at commas, or else anywhere."""
    units = list(_units(text, split_sentences(text, start, end), max_chars))
    first = 0
    while first < len(units):
        last = first
        while last + 1 < len(units) and units[last + 1].end - units[first].start <= max_chars:
            last += 1
        yield Window(units[first].start, units[last].end, units[first].safe_start, units[last].safe_end)
        if last + 1 == len(units):
            return
        earliest = max(units[last].end - max_chars // 3, units[last + 1].end - max_chars)
        first = next(index for index in range(first + 1, last + 2) if units[index].start >= earliest or index > last)


def _units(text: str, sentences: list[Range], max_chars: int) -> Iterator[Window]:
    step = max(1, max_chars // 6)
    for sentence in sentences:
        fits = sentence[1] - sentence[0] <= max_chars
        for start, end in [sentence] if fits else (clause.span() for clause in _CLAUSE.finditer(text, *sentence)):
            if end - start <= max_chars:
                yield Window(start, end, start, end)
                continue
            for cut in range(start, end, step):
                stop = min(cut + step, end)
                yield Window(cut, stop, cut + (cut > start), stop - (stop < end))
