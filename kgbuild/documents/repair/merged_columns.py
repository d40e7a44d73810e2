"""Two columns that a converter read as one, so that each line holds a line of each, with a blank between them.

A line may also hold one column's alone, and it has other blanks. So each page is parted in the way that best fills the
columns and best continues their sentences, judged by which characters follow one another elsewhere in the file.
"""

import heapq
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from kgbuild.documents.outline.numbering import read_marker
from kgbuild.documents.repair.lines import FINISHED, Line
from kgbuild.documents.repair.wrapping import CITATION, width

_GAP = re.compile(r"(?<=\S)\s+(?=\S)")
_STRAY_GAP = re.compile(r"(?<=[一-鿿。；]) +(?=[一-鿿【]|（[一二三四五六七八九十]+）|\d+[.．] )")
_KEY_WORDS = re.compile(r"(?i).{0,3}[【\[［]\s*(?:关\s*键\s*词|key\s*words)")
_UNCLOSED, _UNOPENED = re.compile(r"[（(][^（()）]*$"), re.compile(r"[^（()）]*[)）]")
_HEADING = re.compile(r"【|推荐意见|[①-⑳]")
_FEWEST_LINES = 12
_LONGEST_PAGE = 150
"""In lines."""
_BEAM = 6
_ACROSS_COST = 9.0


class _Piece(NamedTuple):
    """What a line has in one column."""

    line: Line
    start: int
    end: int
    text: str
    """As `_bare` gives it."""
    cost: float
    """How badly it fits a column. Costs are rough negative logarithms of odds."""
    is_open: bool
    """Whether the column's next line must go on with its sentence."""
    opens_item: bool

    def as_line(self) -> Line:
        return replace(
            self.line.cut(self.start, self.end), starts_page=False, may_continue=True, reaches_margin=self.is_open
        )


class _Reading(NamedTuple):
    """One way to part a page's lines so far."""

    cost: float
    last: tuple[_Piece | None, _Piece | None]
    """Each column's last line."""
    parts: tuple[_Piece | None, _Piece | None] = (None, None)
    """Of the last line. It has neither if it runs across both columns, as a table's does."""
    before: "_Reading | None" = None


def parted_columns(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """The lines in reading order, and a warning if that is not the file's order."""
    filled = [line for line in lines if line.text]
    column = _column_width([line.text for line in filled if not line.paragraph.cell])
    if column is None:
        return lines, []
    n_front = max((n for n, line in enumerate(filled[:_LONGEST_PAGE], 1) if _KEY_WORDS.match(line.text)), default=0)
    pages: list[list[Line]] = [[]]
    for line in filled[n_front:]:
        pages += [[]] if line.starts_page or line.paragraph.level is not None else []
        pages[-1].append(line)
    parter = _Parter([line.text for line in filled], column)
    parted, n_lost = filled[:n_front], 0
    for page in pages:
        if page and page[0].paragraph.level is not None:
            parted.append(page.pop(0))
        if len(page) > _LONGEST_PAGE:  # With no page breaks to go by, a column's text would get the other's headings.
            n_lost += len(page)
            continue
        own, n_across = parter.parted(page)
        parted += own
        n_lost += n_across
    lost = f"; lines that could not be parted, and were left out: {n_lost:,}" if n_lost else ""
    return parted, [
        f"it has two columns merged line by line, which were parted by a guess; read the PDF if you have it{lost}"
    ]


def _column_width(texts: Sequence[str]) -> float | None:
    """In ems, if the lines that have just one blank between hanzi mostly have it in their middle."""
    halves = []
    for text in texts:
        if 30 <= len(text) <= 100 and re.search("[，。]", text):
            gaps = list(re.finditer("(?<=[一-鿿，。、；]) +(?=[一-鿿])", text))
            halves += [(width(text[: gaps[0].start()]), width(text[gaps[0].end() :]))] if len(gaps) == 1 else []
    even = [left for left, right in halves if abs(left - right) <= 1.5]
    if len(even) < max(_FEWEST_LINES, 0.35 * len(halves)):
        return None
    column = median(even)
    return column if sum(abs(left - column) <= 1.5 for left in even) > 0.6 * len(even) else None


def _bare(text: str) -> str:
    """Without blanks, and without citation marks, which converters move about in their line."""
    return "".join(CITATION.sub("", text).split())


class _Parter:
    def __init__(self, texts: Sequence[str], column: float) -> None:
        self._column = column
        words = [_bare(text) for text in texts]
        self._counts = Counter(
            word[at : at + n] for word in words for n in (1, 2, 3) for at in range(len(word) - n + 1)
        )
        self._total = sum(map(len, words))
        self._carried: _Piece | None = None

    def parted(self, page: Sequence[Line]) -> tuple[list[Line], int]:
        """The left column and then the right, and how many lines belong to neither."""
        beam = [_Reading(0.0, (self._carried, None))]
        for line in page:
            best: dict[tuple[int, int], _Reading] = {}
            for parts in self._ways(line):
                for before in beam:
                    own = self._extended(before, parts)
                    key = id(own.last[0]), id(own.last[1])
                    best[key] = own if key not in best or own.cost < best[key].cost else best[key]
            beam = heapq.nsmallest(_BEAM, best.values(), key=lambda reading: reading.cost)
        rows, reading = [], beam[0]
        while reading.before:
            rows.append(reading.parts)
            reading = reading.before
        pieces = [piece for side in (0, 1) for row in reversed(rows) if (piece := row[side])]
        self._carried = pieces[-1] if pieces else self._carried
        return [piece.as_line() for piece in pieces], rows.count((None, None))

    def _ways(self, line: Line) -> Iterator[tuple[_Piece | None, _Piece | None]]:
        text = line.paragraph.prose.text
        most, whole = 1.25 * self._column, width(text)
        if whole <= most:
            piece = self._piece(line, 0, len(text))
            yield from ((piece, None), (None, piece))
        else:
            yield None, None
        for gap in _GAP.finditer(text) if whole <= 2 * most else ():
            if whole - most <= width(text[: gap.start()]) <= most and text[gap.end()] not in "，。、；：）》":
                yield self._piece(line, 0, gap.start()), self._piece(line, gap.end(), len(text))

    def _piece(self, line: Line, start: int, end: int) -> _Piece:
        spaced = line.paragraph.prose.text[start:end]
        text = _bare(spaced) or "。"
        opens_item = bool(read_marker(text) or _HEADING.match(text))
        is_finished = bool(FINISHED.search(text)) or text[-1] in "：；"
        room = self._column - width(spaced)
        is_stretched = len(_STRAY_GAP.findall(spaced)) > 3
        # A paragraph's first line is indented, and a line with wide blanks was stretched.
        slack = max(room - (2 if opens_item or is_stretched else 0), 0) if room > 0 else room
        misfit = slack**2 / 3 if slack < 0 else min(slack**2 / 4, 0.7 if is_finished else 2.0 if opens_item else 4.5)
        misfit += 0 if is_stretched else 3 * len(_STRAY_GAP.findall(spaced))
        return _Piece(line, start, end, text, misfit, not is_finished and slack < 3.5, opens_item)

    def _extended(self, before: _Reading, parts: tuple[_Piece | None, _Piece | None]) -> _Reading:
        cost = before.cost + (_ACROSS_COST if parts == (None, None) else 0)
        for last, piece in zip(before.last, parts, strict=True):
            cost += piece.cost + self._joint(last, piece) if piece else 0.7 * bool(last and last.is_open)
        return _Reading(cost, (parts[0] or before.last[0], parts[1] or before.last[1]), parts, before)

    def _joint(self, last: _Piece | None, piece: _Piece) -> float:
        """The cost of a piece's following another in a column."""
        if last is None:
            return 0.0
        closes = bool(_UNOPENED.match(piece.text))
        if not last.is_open:
            return -1.5 if piece.opens_item else 2.0 * closes - 0.5 * self._affinity("。", piece.text)
        brackets = -3.0 if closes and _UNCLOSED.search(last.text) else 2.0 * closes
        return brackets + 2.5 * piece.opens_item - self._affinity(last.text, piece.text)

    def _affinity(self, before: str, after: str) -> float:
        """How much more often than by chance the end of one text is followed by the start of the other."""
        counts = self._counts
        expected = counts[before[-1]] * counts[after[0]] / self._total
        pair = min(max(math.log((counts[before[-1] + after[0]] + 0.1) / (expected + 0.25)), -1.5), 3.0)
        return pair + bool(counts[before[-2:] + after[0]]) + bool(counts[before[-1] + after[:2]])
