"""A table's header: where it ends, and each column's title."""

import re
from collections.abc import Sequence

from kgbuild.documents.readers.pdf.layout.lines import Line, in_rows
from kgbuild.documents.readers.pdf.layout.wrapping import glue
from kgbuild.documents.readers.pdf.page import Box
from kgbuild.documents.readers.pdf.tables.grid import Grid

_MOST_LINES = 6


def rules_across(box: Box, rules: Sequence[Box]) -> list[float]:
    return [rule.top for rule in rules if rule.width > 0.93 * box.width]


def header_bottom(box: Box, pieces: Sequence[Line], borders: Sequence[Sequence[Box]], walls: Sequence[Box]) -> float:
    """At the first line right across, or else under the first row. `borders` are the rules, then the shading."""
    rows = in_rows(pieces)
    for rules in borders:
        levels = rules_across(box, rules)
        for y, following in zip(levels, [*levels[1:], box.bottom], strict=False):
            n_above = sum(row[0].box.centre_y < y for row in rows)
            if 0 < n_above <= _MOST_LINES and (n_above < len(rows) or len(rows) < 3):
                return following if _is_second_tier(box, y, following, pieces, walls) else y
    n_lines = 1
    # Units stand in brackets under their titles.
    while n_lines < len(rows) - 1 and all(piece.text[0] in "(（" for piece in rows[n_lines]):
        n_lines += 1
    return rows[n_lines - 1][0].box.bottom


def _is_second_tier(box: Box, top: float, bottom: float, pieces: Sequence[Line], walls: Sequence[Box]) -> bool:
    """Words in more cells than the row above has, with yet more rows below."""
    n_above, n_own = (sum(wall.top < y < wall.bottom for wall in walls) for y in (top - 4, top + 4))
    own = [piece for piece in pieces if top < piece.box.centre_y < bottom]
    is_words = all(re.search("[一-鿿]", piece.text) for piece in own if len(piece.text) > 3) and len(in_rows(own)) <= 3
    return n_own > n_above and bool(own) and is_words and bottom < box.bottom - 4


def rules_under(title: Line, rules: Sequence[Box], bottom: float) -> list[Box]:
    """Within the header, where they show which columns a title reaches over."""
    return [
        rule for rule in rules if title.baseline < rule.top < bottom - 2 and rule.left < title.box.centre_x < rule.right
    ]


def column_titles(grid: Grid, pieces: Sequence[Line], rules: Sequence[Box], bottom: float) -> list[str]:
    """A title over several columns is part of each one's."""
    titles = [""] * grid.n_columns
    for row in in_rows(pieces):
        for line in (line for lines in grid.sorted_out(row) for line in lines):
            for column in _columns_under(line, row, grid, rules_under(line, rules, bottom)):
                titles[column] += glue(titles[column], line.text) + line.text.replace("\u3000", "")
    return titles


def _columns_under(title: Line, row: Sequence[Line], grid: Grid, rules: Sequence[Box]) -> Sequence[int]:
    middle = grid.column_at(title.box.centre_x)
    if grid.has_walls(title.box.centre_y):
        return next(columns for columns in grid.merged_columns(title.box.centre_y, row) if middle in columns)

    def is_nearest(x: float) -> bool:
        return min(row, key=lambda piece: abs(piece.box.centre_x - x)).box.shared_width(title.box) > 0

    ruled = [
        column
        for column, x in enumerate(grid.centres)
        if rules and rules[0].left < x < rules[0].right and is_nearest(x)
    ]
    # The table's own name, in a row of its own.
    if len(ruled) == grid.n_columns > 1:
        return []
    covered = range(grid.column_at(title.left + title.size), grid.column_at(title.right - title.size) + 1)
    return ruled or covered or [middle]
