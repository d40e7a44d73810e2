"""A page as lines, and the type in which a file's running text is set."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kgbuild.documents.readers.pdf.layout.lines import Line
from kgbuild.documents.readers.pdf.page import Page, Style, Weight


@dataclass
class Sheet:
    page: Page
    lines: list[Line]
    """Those that no step has claimed yet."""


class BodyType(NamedTuple):
    size: float
    weight: Weight

    def is_prose(self, line: Line) -> bool:
        return line.ems >= 14 and line.size > 0.93 * self.size

    def is_small(self, line: Line) -> bool:
        return line.size < self.size and not line.has_size(self.size)

    def is_large(self, line: Line) -> bool:
        return line.size > self.size and not line.has_size(self.size)

    def is_bold(self, line: Line) -> bool:
        return line.weight > self.weight


def body_type(sheets: Sequence[Sheet]) -> BodyType:
    """By the hanzi of sentences: references in English, and tables, may well be more than the text."""
    lines = [line for sheet in sheets for line in sheet.lines]
    counts = Counter[Style]()
    for line in lines:
        is_sentence = any(mark in line.text for mark in "，。,")
        counts[line.style._replace(face="")] += (20 * line.n_hanzi + len(line.glyphs)) * (10 if is_sentence else 1)
    style = max(counts, key=counts.__getitem__, default=Style("", 10, Weight.REGULAR))
    return BodyType(style.size, style.weight)
