"""Glyphs to printed lines, by their places alone: files store them in any order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from statistics import median_high

from kgbuild.core.batching import runs_of
from kgbuild.documents.readers.pdf.layout.line_text import line_text
from kgbuild.documents.readers.pdf.page import Box, Glyph, Style, Weight, is_hanzi

WIDEST_GAP = 0.8
"""In ems. Wider white space parts two lines, which may be in two columns."""


class Line:
    def __init__(self, glyphs: Iterable[Glyph]) -> None:
        self.glyphs = sorted(glyphs, key=lambda glyph: glyph.left + glyph.right)
        hanzi = [glyph for glyph in self.glyphs if is_hanzi(glyph.text)]
        self.n_hanzi = len(hanzi)
        largest = max(glyph.style.size for glyph in self.glyphs)
        typical = hanzi or [glyph for glyph in self.glyphs if glyph.style.size > 0.8 * largest]
        self.style: Style = Counter(glyph.style for glyph in typical).most_common(1)[0][0]
        self.size = self.style.size
        self.weight: Weight = min(glyph.style.weight for glyph in typical)
        """Of its lightest part."""
        self.baseline = median_high(glyph.baseline for glyph in typical)
        self.left, self.right = self.glyphs[0].left, self.glyphs[-1].right
        self.box = Box(self.left, self.baseline - 0.85 * self.size, self.right, self.baseline + 0.15 * self.size)

    def __repr__(self) -> str:
        return f"Line({self.text!r}, {self.left:.0f}-{self.right:.0f}, {self.baseline:.0f}, {self.size})"

    @cached_property
    def text(self) -> str:
        return line_text(self.glyphs, self.size, self.baseline)

    @property
    def ems(self) -> float:
        """Its width in hanzi."""
        return self.box.width / self.size

    def has_size(self, size: float) -> bool:
        """Latin letters are often set larger than the hanzi beside them."""
        return 0.93 * size <= self.size <= (1.07 if self.n_hanzi else 1.22) * size


def build_lines(glyphs: Sequence[Glyph], widest_gap: float = WIDEST_GAP) -> list[Line]:
    """From the top down, and from the left."""
    chains: list[_Chain] = []
    by_height = defaultdict[int, list[_Chain]](list)
    runs = runs_of(glyphs, lambda run, glyph: _follows(run[-1], glyph, widest_gap))
    for run in sorted(runs, key=lambda run: run[0].left):
        slot = int(run[0].baseline // 8)
        near = [chain for other in range(slot - 2, slot + 3) for chain in by_height[other]]
        fitting = [chain for chain in near if chain.takes(run, widest_gap)]
        if fitting:
            min(fitting, key=lambda chain: abs(chain.baseline - run[0].baseline)).add(run)
        else:
            chains.append(_Chain(run))
            by_height[slot].append(chains[-1])
    return [line for row in in_rows([Line(chain.glyphs) for chain in chains]) for line in row]


def in_rows(lines: Iterable[Line]) -> list[list[Line]]:
    """The lines that stand side by side."""
    from_the_top = sorted(lines, key=lambda line: line.baseline)
    rows = runs_of(from_the_top, lambda row, line: line.baseline - row[0].baseline < 0.45 * max(line.size, row[0].size))
    return [sorted(row, key=lambda line: line.left) for row in rows]


def whole_lines(lines: Iterable[Line]) -> list[Line]:
    """One line for each row, of lines that are known to be in one column."""
    return [row[0] if len(row) == 1 else Line(g for line in row for g in line.glyphs) for row in in_rows(lines)]


def _follows(last: Glyph, glyph: Glyph, widest_gap: float) -> bool:
    """Whether two glyphs that follow one another in the file do so on the page too."""
    size = glyph.style.size
    return (
        size == last.style.size
        and abs(glyph.baseline - last.baseline) < 0.15 * size
        and -0.5 * size < glyph.left - last.right < widest_gap * size
    )


class _Chain:
    """A line as it grows to the right."""

    def __init__(self, run: list[Glyph]) -> None:
        self.glyphs = run
        self.baseline, self.size, self.right = run[0].baseline, run[0].style.size, run[-1].right

    def takes(self, run: list[Glyph], widest_gap: float) -> bool:
        size = run[0].style.size
        larger, smaller = max(size, self.size), min(size, self.size)
        gap = run[0].left - self.right
        # Small print may be raised or lowered. Large print across a line is a stamp.
        is_level = abs(run[0].baseline - self.baseline) < (0.62 if smaller < 0.85 * larger else 0.4) * larger
        is_stamp = smaller < 0.7 * larger and gap < -0.6 * larger and is_hanzi(run[0].text)
        return is_level and gap < widest_gap * min(larger, 1.3 * smaller) and smaller > 0.35 * larger and not is_stamp

    def add(self, run: list[Glyph]) -> None:
        self.glyphs += run
        self.right = max(self.right, run[-1].right)
        if run[0].style.size >= self.size:
            self.baseline, self.size = run[0].baseline, run[0].style.size
