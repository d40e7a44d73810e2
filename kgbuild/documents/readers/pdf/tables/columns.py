"""Where a table's columns part: at its vertical lines, or where white space runs down through all its rows."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from kgbuild.documents.readers.pdf.layout.lines import Line, in_rows
from kgbuild.documents.readers.pdf.page import Box

PIECE_GAP = 0.42
"""In ems. Cells can stand much closer than the columns of a page."""


def column_edges(box: Box, header: Sequence[Line], body: Sequence[Line], walls: Sequence[Box]) -> list[float]:
    """The table's sides, and the borders between them. The lines are built with `PIECE_GAP`."""
    drawn: list[float] = []
    for x in sorted(wall.left for wall in walls if box.left + 5 < wall.left < box.right - 5):
        drawn += [x] if not drawn or x - drawn[-1] > 5 else []
    edges = [box.left, *drawn, box.right]
    found = list(edges)
    # Some tables draw only a line or two, between groups of columns.
    for left, right in pairwise(edges) if len(drawn) < 3 else ():
        own_header, own_body = (
            [line for line in lines if left < line.box.centre_x < right] for lines in (header, body)
        )
        borders = _white_borders(own_header, own_body)
        found += [x for x in borders if not drawn or _parts_titles_and_cells(x, own_header, own_body)]
    edges = sorted(found)
    filled = [
        index
        for index, (a, b) in enumerate(pairwise(edges))
        if any(a < line.box.centre_x < b or a < line.left < b for line in [*header, *body])
    ]
    return [box.left, *(edges[index] for index in filled[1:]), box.right]


def _parts_titles_and_cells(x: float, header: Sequence[Line], body: Sequence[Line]) -> bool:
    is_often = _n_rows_on_both_sides(x, body) >= max(2, len(in_rows(body)) / 2)
    return is_often and _n_rows_on_both_sides(x, header) > 0


def _white_borders(header: Sequence[Line], body: Sequence[Line]) -> list[float]:
    if not body:
        return [gap.centre_x for gap in _gaps(header, 1.0)]
    titles = _lowest_titles(header, body)
    borders = [gap.right - min(gap.width / 2, 2) for gap in _gaps([*titles, *body], PIECE_GAP)]
    for a, b in pairwise(titles):
        # A few rows, such as the name of a group, may reach across.
        if b.left - a.right > a.size and not any(a.right <= x <= b.left for x in borders):
            borders += _least_crossed(a, b, body)
    borders.sort()
    return _between_titled_columns(borders, titles, body) if titles else borders


def _between_titled_columns(borders: Sequence[float], titles: Sequence[Line], body: Sequence[Line]) -> list[float]:
    """Every column has a title, but for the first. A centred title may stand well clear of its short cells."""
    strips = list(pairwise([-math.inf, *borders, math.inf]))
    kinds = "".join(
        " ctb"[any(a < line.box.centre_x < b for line in body) + 2 * any(a < line.box.centre_x < b for line in titles)]
        for a, b in strips
    )
    # c has only cells, t only a title, and b both. Cells with no title go on from the last, as in "5 mg  bid".
    starts = [column.start() for column in re.finditer("^c(?=(?:tc)+(?:b|$))|(?:ct|tc|.)(?:c(?!t))*", kinds)]
    return [
        borders[start - 1]
        for start in starts[1:]
        if kinds[start - 1 : start + 1] == "bb" or not _is_letter_spacing(borders[start - 1], titles)
    ]


def _lowest_titles(header: Sequence[Line], body: Sequence[Line]) -> list[Line]:
    """The header without the titles that reach over several columns, from the left."""
    gaps = _gaps(body, 1.0)

    def spans(line: Line) -> bool:
        below = [other for other in header if other.box.top > line.box.centre_y]
        x, em = line.box.centre_x, line.size
        near = in_rows(other for other in below if other.box.shared_width(line.box) > -2 * em)
        is_over_a_gap = any(line.left + em < gap.left and gap.right < line.right - em for gap in gaps)
        is_over_two = any(len(row) > 1 and row[0].right - em < x < row[-1].left + em for row in near)
        is_in_a_gap = any(gap.left < line.left and line.right < gap.right for gap in _gaps([*below, *body], 1.0))
        return is_over_a_gap or is_over_two or (is_in_a_gap and bool(below) and line.baseline < header[0].baseline + 1)

    return sorted((line for line in header if not spans(line)), key=lambda line: line.left)


def _gaps(lines: Sequence[Line], narrowest: float) -> list[Box]:
    gaps, reach = [], None
    for line in sorted(lines, key=lambda line: line.left):
        if reach is not None and line.left - reach >= narrowest * line.size:
            gaps.append(Box(reach, 0, line.left, 0))
        reach = line.right if reach is None else max(reach, line.right)
    return gaps


def _least_crossed(a: Line, b: Line, body: Sequence[Line]) -> list[float]:
    def n_crossing(x: float) -> int:
        return sum(line.left < x < line.right for line in body)

    starts = {line.left - 1 for line in body if a.right < line.left < b.right} | {b.left - 1}
    best = min(sorted(starts), key=n_crossing)
    return [best] if n_crossing(best) <= max(1, _n_rows_on_both_sides(best, body) / 2) else []


def _n_rows_on_both_sides(x: float, lines: Sequence[Line]) -> int:
    return sum(any(a.right <= x <= b.left for a, b in pairwise(row)) for row in in_rows(lines))


def _is_letter_spacing(x: float, titles: Sequence[Line]) -> bool:
    """项　　目 is one title."""
    return any(a.right <= x <= b.left and len(a.text) == len(b.text) == 1 for a, b in pairwise(titles))
