"""The rows of a table that draws no line between them.

A row is named in the first column. The other cells start at the same height, or are centred on it.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from kgbuild.documents.pdf.lines import Line
from kgbuild.documents.pdf.tables.cells import entries, wraps
from kgbuild.documents.pdf.tables.table import Cells, UnclearTable
from kgbuild.documents.pdf.wrapping import is_cut_short


def split_rows(columns: Cells, margins: Sequence[float]) -> list[Cells]:
    """`margins` is how far right each column's text may reach. A cell that spans several rows is in each."""
    if len(columns) == 1 or not any(columns[1:]):
        return [[name, *columns[1:]] for name in _names(columns, margins)] or [columns]
    if not columns[0]:
        return [[[], *row] for row in _split_further(columns[1:], margins[1:])]
    if stored := _rows_as_stored(columns, margins[0]):
        return [[name, *row] for name, *cells in stored for row in _split_further(cells, margins[1:])]
    names = _names(columns, margins)
    others = list(zip(columns[1:], margins[1:], strict=True))
    readings = [[share(names, lines) for lines, _ in others] for share in (_by_top, _by_centre)]
    misfits = [
        sum(_misfit(names, shares, margin, is_centred) for shares, (_, margin) in zip(reading, others, strict=True))
        for reading, is_centred in zip(readings, (False, True), strict=True)
    ]
    best = readings[misfits[1] < misfits[0]]
    if min(misfits) > max(4, 0.8 * sum(bool(share) for shares in best for share in shares)):
        raise UnclearTable
    shares = [_made_whole(names, own, lines, margin) for own, (lines, margin) in zip(best, others, strict=True)]
    return [
        [name, *row]
        for name, *cells in zip([[], *names], *shares, strict=True)
        if name or any(cells)
        for row in _split_further(cells, margins[1:])
    ]


def _rows_as_stored(columns: Cells, margin: float) -> list[Cells]:
    """Most programs write a table cell by cell, which shows as a step up the page to the next cell's top."""
    stored = sorted(
        ((column, line) for column, lines in enumerate(columns) for line in lines),
        key=lambda item: item[1].glyphs[0].order,
    )
    rows: list[Cells] = []
    n_steps_up = 0
    for (last_column, last), (column, line) in pairwise([(len(columns), stored[0][1]), *stored]):
        if not rows or (
            column == 0 and (last_column > 0 or not wraps(last, line, margin) or _is_level_with_a_start(line, stored))
        ):
            rows.append([[] for _ in columns])
        rows[-1][column].append(line)
        n_steps_up += column > last_column and line.baseline < last.baseline - 0.4 * line.size
    heights = [[line.baseline for lines in row for line in lines] for row in rows]
    is_in_order = all(max(above) < min(below) - 1 for above, below in pairwise(heights))
    return rows if n_steps_up and is_in_order and sum(any(row[1:]) for row in rows) > 1 else []


def _is_level_with_a_start(name: Line, stored: Sequence[tuple[int, Line]]) -> bool:
    """Then the line before it was a row of its own, with only a name."""
    following = next((line for column, line in stored if column and line.glyphs[0].order > name.glyphs[0].order), None)
    is_last = following is not None and not any(
        name.glyphs[0].order < line.glyphs[0].order < following.glyphs[0].order for _, line in stored
    )
    return following is not None and is_last and _is_level(name, following)


def _is_level(a: Line, b: Line) -> bool:
    return abs(a.baseline - b.baseline) < 0.3 * a.size


def _names(columns: Cells, margins: Sequence[float]) -> Cells:
    """The first column's cells. Its longest line always looks full, so the other columns have a say."""
    names: Cells = []
    for line in columns[0]:
        if names and _goes_on(names[-1], line, columns, margins):
            names[-1].append(line)
        else:
            names.append([line])
    return names


def _goes_on(name: list[Line], line: Line, columns: Cells, margins: Sequence[float]) -> bool:
    last = name[-1]
    others = [(lines, margin) for lines, margin in zip(columns[1:], margins[1:], strict=True)]
    following = next((other for other in columns[0] if other.baseline > line.baseline), None)
    is_middle = following is not None and wraps(line, following, margins[0])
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
    if is_cut_short(last.text, line.text) or (
        is_between and not any(starts) and line.baseline - last.baseline < 1.8 * last.size
    ):
        return True
    if not wraps(last, line, margins[0]):
        return False
    hangs = 0.5 < (line.left - name[0].left) / line.size < 1.5 and abs(line.box.centre_x - last.box.centre_x) > 1
    return not any(starts) or ((hangs or line.text[0] in "(（") and not all(starts))


def _by_top(names: Cells, lines: Sequence[Line]) -> Cells:
    """The lines above the first name, and then each name's."""
    shares: Cells = [[] for _ in range(len(names) + 1)]
    for line in lines:
        shares[sum(name[0].baseline < line.baseline + 0.6 * line.size for name in names)].append(line)
    return shares


def _by_centre(names: Cells, lines: Sequence[Line]) -> Cells:
    shares: Cells = [[]]
    rest = list(lines)
    for centre, following in pairwise([*map(_centre, names), math.inf]):
        # A cell reaches as far below its row's centre as it starts above it.
        end = 2 * centre - rest[0].baseline + 0.6 * rest[0].size if rest else 0
        n_lines = sum(line.baseline < min(end, following - line.size / 2) for line in rest)
        # The lines of a row's parts are centred each on its own.
        while (
            rest[n_lines:]
            and rest[n_lines].baseline < (centre + following) / 2
            and not _is_symmetric(rest[n_lines:], following)
        ):
            n_lines += 1
        shares.append(rest[:n_lines])
        rest = rest[n_lines:]
    return shares


def _centre(lines: Sequence[Line]) -> float:
    return (lines[0].baseline + lines[-1].baseline) / 2


def _is_symmetric(lines: Sequence[Line], centre: float) -> bool:
    return any(abs(lines[0].baseline + line.baseline - 2 * centre) < 0.8 * line.size for line in lines)


def _misfit(names: Cells, shares: Cells, margin: float, is_centred: bool) -> float:
    """How much speaks against this reading of one column."""
    misfit = 2.0 * bool(shares[0])
    for name, share in zip(names, shares[1:], strict=True):
        if share:
            offset = _centre(share) - _centre(name) if is_centred else share[0].baseline - name[0].baseline
            misfit += 2 * (abs(offset) > 0.35 * name[0].size)
            misfit += 0.3 * sum(not wraps(a, b, margin) for a, b in pairwise(share))
    for above, below in pairwise(share for share in shares if share):
        misfit += 0.5 * wraps(above[-1], below[0], margin)
        # Rows lie no closer than the lines of a cell.
        inner = [b.baseline - a.baseline for share in (above[-2:], below[:2]) for a, b in pairwise(share)]
        misfit += any(pitch > below[0].baseline - above[-1].baseline + 0.15 * below[0].size for pitch in inner)
    return misfit


def _made_whole(names: Cells, shares: Cells, lines: Sequence[Line], margin: float) -> Cells:
    """A cell that plainly runs on beside the next name is about both."""
    left = min((line.left for line in lines), default=0)

    def runs_on(a: Line, b: Line) -> bool:
        hangs = a.n_hanzi > 5 and 0.7 < (b.left - left) / b.size < 1.3 and a.left < b.left + 1
        return wraps(a, b, margin) and (hangs or a.text[-1] in "、，" or is_cut_short(a.text, b.text))

    chains: list[list[int]] = []
    for index, share in enumerate(shares):
        if index and share and shares[index - 1] and runs_on(shares[index - 1][-1], share[0]):
            chains[-1].append(index)
        else:
            chains.append([index])
    # Two lists side by side have no rows.
    if len(shares) - len(chains) > max(1, 0.25 * len(names)) and sum(len(name) > 1 for name in names) > 1:
        raise UnclearTable
    return [[line for index in chain for line in shares[index]] for chain in chains for _ in chain]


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
