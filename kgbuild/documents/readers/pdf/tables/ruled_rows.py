"""The rows of a table, as far as lines or shading show them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from kgbuild.documents.readers.pdf.layout.lines import Line
from kgbuild.documents.readers.pdf.page import Box
from kgbuild.documents.readers.pdf.tables.grid import Grid, lines_of
from kgbuild.documents.readers.pdf.tables.table import Cells
from kgbuild.documents.readers.pdf.tables.unruled_rows import split_rows

_SAME_LEVEL = 4.0


def table_rows(grid: Grid, columns: Cells, box: Box, borders: Sequence[Box]) -> Iterator[Cells]:
    """Where a line stops short of a column, that column's cell spans it, and is in the rows on both sides."""
    inner = [rule for rule in borders if box.top + 3 < rule.top < box.bottom - 3 and not _underlines(rule, columns)]
    cuts = [sorted(rule.top for rule in inner if rule.left < x < rule.right) for x in grid.centres]
    levels: list[float] = []
    for y in sorted(y for own in cuts for y in own):
        levels += [y] if not levels or y - levels[-1] > _SAME_LEVEL else []
    margins = grid.margins(columns)
    for top, bottom in pairwise([box.top, *levels, box.bottom]):
        middle = (top + bottom) / 2
        band = [
            [line for line in lines if bisect_right(own, line.box.centre_y) == bisect_right(own, middle)]
            for lines, own in zip(columns, cuts, strict=True)
        ]
        spans = [
            any(y in levels and all(abs(y - cut) > _SAME_LEVEL for cut in own) for y in (top, bottom)) for own in cuts
        ]
        own_cells = [[] if spanning else lines for spanning, lines in zip(spans, band, strict=True)]
        if not any(band):
            continue
        is_ruled = len(levels) > 2 or (bool(levels) and (grid.has_walls(middle) or max(map(len, own_cells)) < 2))
        if is_ruled and not _is_a_group_of_rows(own_cells):
            yield _with_merged_cells(band, grid, middle)
            continue
        for row in split_rows(own_cells, margins):
            yield [whole if spanning else own for spanning, whole, own in zip(spans, band, row, strict=True)]


def _underlines(rule: Box, columns: Cells) -> bool:
    return any(
        0 < rule.top - line.baseline < 0.25 * line.size
        and line.left - line.size / 4 < rule.left < rule.right < line.right + line.size / 4
        for lines in columns
        for line in lines
    )


def _is_a_group_of_rows(cells: Cells) -> bool:
    """Between two lines there may be several rows: names beside numbers, line for line."""

    def is_value(line: Line, names: Sequence[Line]) -> bool:
        is_level = any(abs(line.baseline - name.baseline) < 2 for name in names)
        return is_level and line.ems < 8 and line.n_hanzi < 3 and bool(re.search(r"\d", line.text))

    filled = [lines for lines in cells if len(lines) > 1]
    return any(all(is_value(line, names) for line in values) for names, values in combinations(filled, 2))


def _with_merged_cells(band: Cells, grid: Grid, y: float) -> Cells:
    """A cell over several columns is in each, unless it names the row."""
    row: Cells = []
    for columns in grid.merged_columns(y, [line for lines in band for line in lines]):
        if len(columns) == 1:
            row.append(band[columns[0]])
            continue
        whole = lines_of([glyph for column in columns for line in band[column] for glyph in line.glyphs])
        row += [whole if column == columns[0] or columns[0] else [] for column in columns]
    return row
