"""A document as its reader gives it."""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal, NamedTuple

from kgbuild.core.statements import Range
from kgbuild.text.spelling import INVISIBLE


class Run(NamedTuple):
    """`text` stands for `start:end` of the document: character by character if it is as long, else as a whole."""

    start: int
    end: int
    text: str

    @property
    def is_verbatim(self) -> bool:
        return len(self.text) == self.end - self.start


class Prose:
    """Text to be read, without markup and soft line breaks, that knows its place in the document."""

    __slots__ = ("_offsets", "runs", "text")

    def __init__(self, runs: Iterable[Run]) -> None:
        self.runs = [run for run in runs if run.text]
        texts = [run.text for run in self.runs]
        self.text = "".join(texts)
        self._offsets = [0, *accumulate(map(len, texts))]

    def __repr__(self) -> str:
        return f"Prose({self.runs})"

    def cut(self, start: int, end: int) -> "Prose":
        if start <= 0 and end >= len(self.text):
            return self
        runs = []
        for index in range(bisect_right(self._offsets, start) - 1, len(self.runs)):
            run, offset = self.runs[index], self._offsets[index]
            if offset >= end:
                break
            low, high = max(start - offset, 0), min(end - offset, len(run.text))
            place = (run.start + low, run.start + high) if run.is_verbatim else run[:2]
            runs.append(Run(*place, run.text[low:high]))
        return Prose(runs)

    def place(self, start: int, end: int) -> Range:
        """Where a range of at least one character lies in the document."""
        offsets = self._offsets
        first, last = bisect_right(offsets, start) - 1, bisect_left(offsets, end, hi=len(self.runs)) - 1
        low, high, text = self.runs[first]
        start = low + start - offsets[first] if len(text) == high - low else low
        low, high, text = self.runs[last]
        end = min(low + end - offsets[last], high) if len(text) == high - low else high
        if start <= end:
            return start, end
        # Where merged columns were parted, a sentence can run from the foot of a page back to its top.
        runs = self.runs[first : last + 1]
        return min(run.start for run in runs), max(run.end for run in runs)

    def without(self, pattern: re.Pattern[str]) -> "Prose":
        return self.replaced(pattern, lambda _: "")

    def replaced(self, pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str]) -> "Prose":
        if not pattern.search(self.text):
            return self
        return self.edited((*match.span(), replacement(match)) for match in pattern.finditer(self.text))

    def edited(self, edits: Iterable[tuple[int, int, str]]) -> "Prose":
        """Each edit is a range of at least one character, and its new text. They come in order, and do not overlap."""
        runs: list[Run] = []
        done = 0
        for start, end, text in edits:
            runs += self.cut(done, start).runs
            runs += [Run(*self.place(start, end), text)] if text else []
            done = end
        return Prose([*runs, *self.cut(done, len(self.text)).runs]) if done else self

    def stripped(self) -> "Prose":
        visible = self.without(_INVISIBLE)
        return visible.cut(len(visible.text) - len(visible.text.lstrip()), len(visible.text.rstrip()))


_INVISIBLE = re.compile(f"[{INVISIBLE}]+")


def verbatim(text: str, start: int) -> Prose:
    return Prose([Run(start, start + len(text), text)])


class Cell(NamedTuple):
    row: int
    column: int


CellRole = Literal["header", "band", "body"]
"""A band is a row that is one cell across the whole table, and heads the rows below it."""


NO_TITLE = (0, 0)


@dataclass(frozen=True, slots=True)
class Paragraph:
    prose: Prose
    level: int | None = None
    """For a line that the format marks as a heading, or prints large: the lower, the more it stands out."""
    depth: int = 0
    """For a list item, how deep its list lies, from 1."""
    cell: Cell | None = None
    title: Range | None = None
    """The words that open it in type of their own, as a title does. `NO_TITLE` for what is surely no heading."""
    cell_role: CellRole | None = None
    """Without one, the first row is the header."""
    n_columns: int = 1
    """How many its cell spans."""
    is_bold: bool = False
    """Whether it is set off from the text, as by bold type. For a numbered paragraph, whether it opens so."""
    outer_cells: tuple[Cell, ...] = ()
    """If its table lies inside another, the cells that hold it, the outermost first."""

    @property
    def role(self) -> CellRole:
        return self.cell_role or ("header" if self.cell and not self.cell.row else "body")


class Title(NamedTuple):
    """A range of one paragraph's prose."""

    paragraph: int
    start: int
    end: int


@dataclass(frozen=True)
class Document:
    text: str
    """What evidence offsets count in."""
    paragraphs: list[Paragraph]
    record_id: str | None = None
    """For one row of a table or JSONL file."""
    page_starts: list[int] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """About text that cannot be trusted or was left out. Each follows the file's name, and has no full stop."""
    page_numbers: list[int] = field(default_factory=list)
    """The page at each of `page_starts`, where they do not simply count up: a table may follow its page's last line."""

    def page_at(self, offset: int) -> int | None:
        n_started = bisect_right(self.page_starts, offset)
        return self.page_numbers[n_started - 1] if n_started and self.page_numbers else n_started or None

    def digest(self) -> str:
        digest = hashlib.sha256(f"{self.page_starts}{self.page_numbers or ''}{len(self.text)}:{self.text}".encode())
        for paragraph in self.paragraphs:
            digest.update(repr(paragraph).encode())
        return digest.hexdigest()


class TextBuilder:
    """Collects the extracted text of a format whose file is not its text, one line at a time."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self.length = 0

    def add(self, line: str) -> Prose:
        prose = verbatim(line, self.length)
        self._lines.append(f"{line}\n")
        self.length += len(line) + 1
        return prose

    @property
    def text(self) -> str:
        return "".join(self._lines)
