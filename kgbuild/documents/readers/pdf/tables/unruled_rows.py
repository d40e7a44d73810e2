"""The rows of a table that draws no line between them. A row is named in the first column."""

from collections.abc import Sequence
from itertools import pairwise

from kgbuild.core.batching import runs_of
from kgbuild.documents.readers.pdf.layout.lines import Line
from kgbuild.documents.readers.pdf.layout.wrapping import is_cut_short
from kgbuild.documents.readers.pdf.tables.alignment import share_out
from kgbuild.documents.readers.pdf.tables.cells import entries, wraps
from kgbuild.documents.readers.pdf.tables.groups import rows_of_groups
from kgbuild.documents.readers.pdf.tables.table import Cells


def split_rows(columns: Cells, margins: Sequence[float]) -> list[Cells]:
    """`margins` is how far right each column's text may reach. A cell that spans several rows is in each."""
    if len(columns) == 1 or not any(columns[1:]):
        return [[name, *columns[1:]] for name in _names(columns, margins)] or [columns]
    if not columns[0]:
        return [[[], *row] for row in _split_further(columns[1:], margins[1:])]
    names = _names(columns, margins)
    if grouped := rows_of_groups(names, columns[1:], margins[1:]):
        return grouped
    if level := _rows_line_for_line(columns):
        return level
    if stored := _rows_as_stored(columns, margins[0]):
        return [[name, *row] for name, *cells in stored for row in _split_further(cells, margins[1:])]
    shares = share_out(names, columns[1:], margins[1:])
    return [
        [name, *row]
        for name, *cells in zip([[], *names], *shares, strict=True)
        if name or any(cells)
        for row in _split_further(cells, margins[1:])
    ]


def _rows_line_for_line(columns: Cells) -> list[Cells]:
    """A table of figures has a row for each line. A name stands beside the first of its rows."""
    names, *others = columns
    n_lines = len(others[0])
    if len(others) < 3 or n_lines < 2 * len(names) or any(len(lines) != n_lines for lines in others):
        return []
    rows: list[Cells] = []
    for lines in zip(*others, strict=True):
        name = [line for line in names if _is_level(line, lines[0])] or (rows[-1][0] if rows else [])
        if not name or not all(_is_level(lines[0], line) for line in lines) or lines[-1].n_hanzi:
            return []
        rows.append([name, *([line] for line in lines)])
    return rows if len({row[0][0] for row in rows}) == len(names) else []


def _rows_as_stored(columns: Cells, margin: float) -> list[Cells]:
    """Most programs write a table cell by cell, which shows as a step up the page to the next cell's top."""
    stored = [(column, line) for column, lines in enumerate(columns) for line in lines]
    stored.sort(key=lambda item: item[1].glyphs[0].order)
    rows: list[Cells] = []
    n_steps_up = 0
    for index, (column, line) in enumerate(stored):
        last_column, last = stored[max(index - 1, 0)]
        next_column, following = stored[min(index + 1, len(stored) - 1)]
        # After a row that has only a name, the next name comes at once.
        opens_cells = next_column > 0 and _is_level(line, following)
        if not rows or (column == 0 and (last_column > 0 or opens_cells or not wraps(last, line, margin))):
            rows.append([[] for _ in columns])
        rows[-1][column].append(line)
        n_steps_up += column > last_column and line.baseline < last.baseline - 0.4 * line.size
    heights = [[line.baseline for lines in row for line in lines] for row in rows]
    is_in_order = all(max(above) < min(below) - 1 for above, below in pairwise(heights))
    return rows if n_steps_up and is_in_order and sum(any(row[1:]) for row in rows) > 1 else []


def _is_level(a: Line, b: Line) -> bool:
    return abs(a.baseline - b.baseline) < 0.3 * a.size


def _names(columns: Cells, margins: Sequence[float]) -> Cells:
    """The first column's cells. Its longest line always looks full, so the other columns have a say."""
    return runs_of(columns[0], lambda name, line: _goes_on(name, line, columns, margins))


def _goes_on(name: list[Line], line: Line, columns: Cells, margins: Sequence[float]) -> bool:
    last = name[-1]
    others = list(zip(columns[1:], margins[1:], strict=True))
    following = next((other for other in columns[0] if other.baseline > line.baseline), None)
    is_middle = following is not None and wraps(line, following, margins[0])
    # For each line beside this one, whether it starts a cell.
    starts = [
        not wraps(lines[index - 1], other, margin)
        if index and lines[index - 1].baseline > name[0].box.top
        else not is_middle
        for lines, margin in others
        for index, other in enumerate(lines)
        if _is_level(other, line)
    ]
    is_between = any(
        last.baseline + 0.3 * last.size < other.baseline < line.baseline - 0.3 * last.size
        for lines, _ in others
        for other in lines
    )
    is_close = line.baseline - last.baseline < 1.8 * last.size
    if is_cut_short(last.text, line.text) or (is_between and is_close and not any(starts)):
        return True
    # The name of the next group stands out to the left, as the first group's does.
    is_outer = abs(line.left - columns[0][0].left) < 1 and line.left < name[0].left - 0.5 * line.size
    if not wraps(last, line, margins[0]) or (is_outer and abs(line.box.centre_x - last.box.centre_x) > 1):
        return False
    hangs = 0.5 < (line.left - name[0].left) / line.size < 1.5 and abs(line.box.centre_x - last.box.centre_x) > 1
    return not any(starts) or ((hangs or line.text[0] in "(（") and not all(starts))


def _split_further(cells: Cells, margins: Sequence[float]) -> list[Cells]:
    """A class of drugs has a row for each drug, if they have their own cells in some later column."""
    if len(cells) < 2 or len(cells[0]) < 2:
        return [cells]
    names = _names(cells, margins)
    is_divided = [
        _n_matching(names, lines, margin) >= max(2, len(names) * 0.7)
        for lines, margin in zip(cells[1:], margins[1:], strict=True)
    ]
    if len(names) < 2 or not any(is_divided):
        return [cells]
    # One cell beside several rows is about them all.
    is_shared = [
        False,
        *(
            not divided and _is_one_cell(lines, margin)
            for divided, lines, margin in zip(is_divided, cells[1:], margins[1:], strict=True)
        ),
    ]
    rows = split_rows([[] if shared else lines for shared, lines in zip(is_shared, cells, strict=True)], margins)
    return [
        [whole if shared else own for shared, whole, own in zip(is_shared, cells, row, strict=True)] for row in rows
    ]


def _is_one_cell(lines: Sequence[Line], margin: float) -> bool:
    return len(entries(lines, margin)) == 1


def _n_matching(names: Cells, lines: Sequence[Line], margin: float) -> int:
    cells = entries(lines, margin)
    return sum(any(_stands_beside(name, cell) for name in names) for cell in cells)


def _stands_beside(one: list[Line], other: list[Line]) -> bool:
    offset = one[0].baseline + one[-1].baseline - other[0].baseline - other[-1].baseline
    return _is_level(one[0], other[0]) or abs(offset) < 0.6 * one[0].size
