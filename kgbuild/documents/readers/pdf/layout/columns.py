"""The order in which a page is read: columns from the left, between whatever reaches across them."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import median

from kgbuild.documents.readers.pdf.layout.lines import Line, in_rows, whole_lines
from kgbuild.documents.readers.pdf.layout.regions import Region
from kgbuild.documents.readers.pdf.page import around

Item = Line | Region

_NARROWEST_COLUMN = 9
"""In ems."""
_FEWEST_LINES = 6
_PUNCTUATED = re.compile(r"[，。；、,;…]|[a-z]\.")


@dataclass
class Column:
    items: list[Item]
    """From the top down."""
    is_whole_width: bool


def read_columns(items: Sequence[Item], is_whole_width: bool = True) -> Iterator[Column]:
    gutter = _gutter(items)
    if gutter is None:
        yield _column(items, is_whole_width)
        return
    across: list[Item] = []
    for band in _bands(items, gutter):
        left = [item for item in band if item.box.centre_x < gutter]
        right = [item for item in band if item.box.centre_x >= gutter]
        if any(_crosses(item, gutter) for item in band) or not _is_two_columns(left, right):
            across += band
            continue
        # What ends above the other column's top is the last line of the text that reaches across.
        for side, other in ((left, right), (right, left)):
            top = min(item.box.top for item in other)
            tail = [item for item in _lines(side) if item.box.bottom < top - 1]
            if across and len(tail) == 1 < len(side) and _is_nearer_above(tail[0], across, side):
                across += tail
                side.remove(tail[0])
        if across:
            yield _column(across, is_whole_width)
            across = []
        yield from read_columns(left, is_whole_width=False)
        yield from read_columns(right, is_whole_width=False)
    if across:
        yield _column(across, is_whole_width)


def _is_nearer_above(line: Line, above: Sequence[Item], column: Sequence[Item]) -> bool:
    below = min(item.box.top for item in column if item is not line)
    return line.box.top - max(item.box.bottom for item in above) < below - line.box.bottom - 1


def _column(items: Sequence[Item], is_whole_width: bool) -> Column:
    lines = whole_lines(item for item in items if isinstance(item, Line))
    regions = [item for item in items if isinstance(item, Region)]
    ordered: list[Item] = [*lines, *regions]
    return Column(sorted(ordered, key=lambda item: item.box.top), is_whole_width)


def _crosses(item: Item, x: float) -> bool:
    return item.box.left < x < item.box.right


def _gutter(items: Sequence[Item]) -> float | None:
    """The white strip that has text on both sides for the longest way. Of two such, the wider."""
    lines = _lines(items)
    if not lines:
        return None
    size = median(line.size for line in lines)
    starts = Counter(round(item.box.left) for item in items)
    nearest = min(starts) + _NARROWEST_COLUMN * size
    candidates = [start - 2.5 for start, _ in starts.most_common() if start > nearest][:16]
    middle = around(item.box for item in items).centre_x
    best, most = None, (0.0, 0.0)
    for x in sorted(candidates):
        length, width, n_lines = 0.0, math.inf, 0
        for band in _bands(items, x):
            left, right = [i for i in band if i.box.right <= x], [i for i in band if i.box.left >= x]
            if len(left) + len(right) == len(band) and _is_two_columns(left, right):
                length += around(item.box for item in band).height
                width = min(width, min(i.box.left for i in right) - max(i.box.right for i in left))
                n_lines += min(len(left), len(right))
        # In a few lines, two blanks may just happen to stand under one another.
        # In one or two, the gap may be that after a title which runs into its text.
        is_wide = width > 1.3 * max(size, 9) and (n_lines > 2 or abs(x - width / 2 - middle) < 1.5 * size)
        is_plain = n_lines > _FEWEST_LINES or is_wide
        if length and is_plain and (length, width) > most:
            best, most = x, (length, width)
    return best


def _is_column_wide(line: Line) -> bool:
    return line.ems >= _NARROWEST_COLUMN or line.text.endswith("。")


def _bands(items: Sequence[Item], x: float) -> list[list[Item]]:
    """From the top down: what reaches across `x`, with all that stands beside it, and what lies between those."""
    spans: list[tuple[float, float]] = []
    for box in sorted((item.box for item in items if _crosses(item, x)), key=lambda box: box.top):
        if spans and box.top <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(spans[-1][1], box.bottom))
        else:
            spans.append((box.top, box.bottom))
    edges = list(accumulate((edge for span in spans for edge in span), max))
    bands: list[list[Item]] = [[] for _ in range(len(edges) + 1)]
    for item in items:
        bands[bisect_right(edges, item.box.centre_y)].append(item)
    return [band for band in bands if band]


def _is_two_columns(left: Sequence[Item], right: Sequence[Item]) -> bool:
    """And not one line with a gap in it, or labels beside their values."""
    if not left or not right:
        return False
    one, other = (around(item.box for item in side) for side in (left, right))
    if one.bottom < other.top or other.bottom < one.top:
        return False
    return _is_text(left) and (_is_text(right) or len(in_rows(_lines(left))) > 5)


def _lines(items: Sequence[Item]) -> list[Line]:
    return [item for item in items if isinstance(item, Line)]


def _is_text(items: Sequence[Item]) -> bool:
    lines = _lines(items)
    if len(lines) < len(items):
        return True
    wide = [line for line in lines if _is_column_wide(line)]
    return len(wide) >= 0.3 * len(in_rows(lines)) and any(_PUNCTUATED.search(line.text) for line in wide)
