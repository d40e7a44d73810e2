"""A region of a page as a table, which may be the rest of one on the page before."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from kgbuild.documents.readers.pdf.drawings import edges_of
from kgbuild.documents.readers.pdf.layout.captions import NOTE
from kgbuild.documents.readers.pdf.layout.lines import Line, build_lines, in_rows, whole_lines
from kgbuild.documents.readers.pdf.layout.regions import Region
from kgbuild.documents.readers.pdf.layout.wrapping import glue
from kgbuild.documents.readers.pdf.page import Box, Page
from kgbuild.documents.readers.pdf.tables.cells import cell_text, group_names, listed_rows, lists_side_by_side
from kgbuild.documents.readers.pdf.tables.columns import PIECE_GAP, column_edges
from kgbuild.documents.readers.pdf.tables.grid import Grid
from kgbuild.documents.readers.pdf.tables.header import column_titles, header_bottom, rules_across, rules_under
from kgbuild.documents.readers.pdf.tables.ruled_rows import table_rows
from kgbuild.documents.readers.pdf.tables.table import ListsSideBySide, Table, UnclearTable

_LONGEST_TITLE = 80
_SAME_WIDTH = 12.0


def read_table(region: Region, page: Page, before: Table | None) -> Table | None:
    """None if it cannot be made out. `before` is the table that this one may be the rest of."""
    caption = ""
    for line in whole_lines(region.caption):
        if caption and line.text.startswith("Tab"):
            break  # The same again in English.
        caption += glue(caption, line.text) + line.text
    table = None
    with suppress(UnclearTable):
        table = _read(region, page, caption, None)
    if before is None or (caption and "续" not in caption[:12]):
        return table
    if table is None or _letters(table.header) != _letters(before.header):
        if abs(region.box.width - (before.edges[-1] - before.edges[0])) > _SAME_WIDTH:
            return table
        try:
            table = _read(region, page, caption, before)
        except UnclearTable:
            return None
    table.continues = before
    _carry_names(before, table)
    return table


def _letters(header: Sequence[str]) -> set[str]:
    return set(re.sub(r"\W", "", "".join(header)))


def _carry_names(before: Table, rest: Table) -> None:
    """A row, or a group of rows, that the page's end cut in two has its name only on the first page."""
    if not before.rows or len(before.header) != len(rest.header):
        return
    if rest.rows and _is_rest_of(before.rows[-1], rest.rows[0]) and rest.page == before.page + 1:
        before.tails = {column: text for column, text in enumerate(rest.rows.pop(0)) if text}
        del rest.groups[0]
    for row in rest.rows:
        if row[0]:
            return
        n_empty = next((column for column, text in enumerate(row) if text), 0)
        row[: min(n_empty, 2)] = before.rows[-1][: min(n_empty, 2)]


def _is_rest_of(last: Sequence[str], first: Sequence[str]) -> bool:
    return not first[0] and all(len(above) >= 10 for above, text in zip(last, first, strict=True) if text)


def _read(region: Region, page: Page, caption: str, headed_by: Table | None) -> Table:
    box = region.box
    rules = [rule for rule in page.rules if box.grown(2).holds(rule)]
    walls = [wall for wall in page.walls if box.grown(-2).meets(wall)]
    shading = edges_of([fill for fill in page.fills if box.holds(fill) and fill.height > 6])
    glyphs = [glyph for line in region.lines for glyph in line.glyphs]
    pieces = [piece for piece in build_lines(glyphs, PIECE_GAP) if piece.text]
    if not pieces:
        raise UnclearTable

    neck = box.top if headed_by else header_bottom(box, pieces, [rules, shading], walls)
    head = [piece for piece in pieces if piece.box.centre_y < neck]
    note = _note(box, pieces[len(head) :], rules)
    body = [piece for piece in pieces if piece.box.centre_y >= neck and piece not in note]
    body = _without_upright_labels(body)
    edges = column_edges(box, [piece for piece in head if not rules_under(piece, rules, neck)] or head, body, walls)
    if headed_by and len(edges) != len(headed_by.edges):
        edges = [x - headed_by.edges[0] + box.left for x in headed_by.edges]
    grid = Grid(edges, walls)
    header = headed_by.header if headed_by else column_titles(grid, head, rules, neck)
    columns = grid.sorted_out(body)
    margins = grid.margins(columns)
    _check(grid, header, body, columns[0])

    if grid.n_columns == 1:
        header, texts = ["", header[-1]], listed_rows(columns[0], margins[0])
        groups = [""] * len(texts)
    else:
        # Shading that leaves out the first column marks values, and not rows.
        is_striped = any(edge.left < edges[1] - 10 and neck + 3 < edge.top < box.bottom - 3 for edge in shading)
        try:
            rows = list(table_rows(grid, columns, box._replace(top=neck), [*rules, *shading] if is_striped else rules))
            texts = [[cell_text(lines, margin) for lines, margin in zip(row, margins, strict=True)] for row in rows]
            groups = group_names(rows, texts)
        except ListsSideBySide:
            if not header[0] or headed_by or len(rules_across(box, [*rules, *shading])) > 3:
                raise
            header, texts = ["", *header], lists_side_by_side(columns, margins)
            groups = [""] * len(texts)
    return Table(page.number, caption, header, texts, groups, edges, cell_text(whole_lines(note), box.right))


def _without_upright_labels(pieces: list[Line]) -> list[Line]:
    """The name of a group of rows may run down the left edge. Its hanzi would be mixed into the rows' names."""
    left = min((piece.left for piece in pieces), default=0)
    strip = [piece for piece in pieces if piece.n_hanzi == len(piece.text) == 1 and piece.left < left + piece.size]
    stacked = {
        own for pair in pairwise(strip) if pair[1].baseline - pair[0].baseline < 1.4 * pair[0].size for own in pair
    }
    others = [piece for piece in pieces if piece not in stacked]
    # Names of one hanzi, such as 男 and 女, are level with their rows.
    n_level = sum(any(abs(own.baseline - other.baseline) < 0.1 * own.size for other in others) for own in stacked)
    return others if n_level < 0.7 * len(stacked) else pieces


def _check(grid: Grid, header: Sequence[str], body: Sequence[Line], first_column: Sequence[Line]) -> None:
    n_rows = len(in_rows(body))
    # Under the first title there may be two columns: a name, and its parts.
    has_titles = all(header[2 if header[0] and len(header) > 2 else 1 :]) and all(
        len(title) <= _LONGEST_TITLE for title in header
    )
    n_split = sum("\u3000" in line.text and len(line.text) > 3 for line in first_column)
    has_hidden_columns = n_split > n_rows / 2 if grid.n_columns == 1 else not header[0] and n_split > 2
    if not has_titles or has_hidden_columns or sum(map(grid.reaches_across, body)) > max(2, 0.3 * n_rows):
        raise UnclearTable


def _note(box: Box, pieces: Sequence[Line], rules: Sequence[Box]) -> list[Line]:
    """Word's tables often have their notes in a last row that runs right across."""
    across = [y for y in rules_across(box, rules) if y < box.bottom - 4]
    last = [piece for piece in pieces if across and piece.box.centre_y > max(across)]
    lines = whole_lines(last)
    if not lines or len(last) == len(pieces):
        return []
    is_wide = any(piece.box.width > 0.75 * box.width for piece in last) and lines[0].left < box.left + 2 * lines[0].size
    return (
        last
        if NOTE.match(lines[0].text)
        or (is_wide and all(len(row) == 1 for row in in_rows(build_lines([g for line in lines for g in line.glyphs]))))
        else []
    )
