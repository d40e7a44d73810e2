"""A line in its column, and a paragraph as its lines."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from kgbuild.documents.readers.pdf.layout.lines import Line
from kgbuild.documents.readers.pdf.layout.wrapping import glue

# One that is not raised, or that OCR read.
_CITATION = re.compile(r"(?<=[^\s\d\-=(（:：])\s?\[\s*\d{1,3}(?:\s*[-–~～,，]\s*\d{1,3})*\s*\](?!-)")
# 第一章　概　　述, where the title's gap is not the line's usual one.
_LETTER_SPACED = re.compile(r"(?<=^[一-鿿])\s(?=[一-鿿]$)|(?<=[\s、【\[][一-鿿])\s(?=[一-鿿](?:$|[】\]]))")


class PlacedLine(NamedTuple):
    """A line in its column."""

    line: Line
    page: int
    column: int
    """Counted through the file."""
    left: float
    right: float
    """The column's margins."""
    is_boxed: bool
    is_underlined: bool

    @property
    def indent(self) -> float:
        """In ems."""
        return (self.line.left - self.left) / self.line.size

    @property
    def is_centred(self) -> bool:
        spare = (self.right - self.line.right) / self.line.size
        return self.indent > 1 and abs(self.indent - spare) < 1.3


@dataclass(eq=False)
class PrintedParagraph:
    """The lines of one paragraph."""

    lines: list[PlacedLine]
    is_aside: bool
    """A caption, a note, or the text of a box: no part of the running text."""

    @property
    def first(self) -> PlacedLine:
        return self.lines[0]

    @cached_property
    def text(self) -> str:
        """Once all its lines are there."""
        return "".join(text for _, text in self.parts())

    def parts(self) -> list[tuple[int, str]]:
        """The text on each of its pages."""
        parts: list[tuple[int, str]] = []
        for page, lines in groupby(self.lines, lambda placed: placed.page):
            text = ""
            for placed in lines:
                text += glue(text or (parts[-1][1] if parts else ""), placed.line.text) + placed.line.text
            parts.append((page, _LETTER_SPACED.sub("", _CITATION.sub("", text))))
        return parts
