"""A table's cells, each under its row and column."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from kgbuild.documents.pdf.captions import NOTE
from kgbuild.documents.pdf.drawings import joined_rules
from kgbuild.documents.pdf.lines import Line, build_lines, in_rows, whole_lines
from kgbuild.documents.pdf.page import Box, Glyph, Page
from kgbuild.documents.pdf.regions import Region
from kgbuild.documents.pdf.table_columns import PIECE_GAP, column_edges
from kgbuild.documents.pdf.table_rows import Cells, UnclearTable, split_rows, wraps
from kgbuild.documents.pdf.wrapping import glue

_LABEL = re.compile("[^，；、：]{2,6}：")


@dataclass(eq=False)
class Table:
    page: int
    caption: str
    header: list[str]
    rows: list[list[str]]
    groups: list[str]
    """For each row, the row above that names its group, if there is one."""
    edges: list[float]
    note: str = ""
    continues: "Table | None" = None


def read_table(region: Region, page: Page, before: Table | None) -> Table | None:
    """None if it cannot be made out. `before` is the table that this one may be the rest of."""
    caption = ""
    for line in whole_lines(region.caption):
        caption += (" " if caption and line.text.startswith("Tab") else glue(caption, line.text)) + line.text
    if caption and "续" not in caption[:12]:
        before = None
    try:
        table = _read(region, page, caption, None)
    except UnclearTable:
        table = None
    if before is None or (table and _plain(table.header) == _plain(before.header)):
        pass
    elif abs(region.box.width - (before.edges[-1] - before.edges[0])) < 12:
        try:
            table = _read(region, page, caption, before)
        except UnclearTable:
            return None
    else:
        before = None
    if table and before:
        table.continues = before
        if before.rows and table.rows and len(before.rows[-1]) == len(table.rows[0]):
            _carry_names(before.rows[-1], table.rows)
    return table


def _plain(header: Sequence[str]) -> str:
    return "".join(sorted(re.sub(r"\W", "", "".join(header))))


def _carry_names(last: Sequence[str], rows: list[list[str]]) -> None:
    """A row that the page's end cut in two has its name only on the first page."""
    for row in rows:
        if row[0]:
            return
        row[0] = last[0]
        if len(row) > 2 and not row[1]:
            row[1] = last[1] if len(last[1]) < 15 else ""


def _read(region: Region, page: Page, caption: str, headed_by: Table | None) -> Table:
    box = region.box
    rules = [rule for rule in page.rules if box.grown(2).holds(rule)]
    walls = [wall for wall in page.walls if box.grown(-2).meets(wall)]
    fills = [fill for fill in page.fills if box.holds(fill) and fill.height > 6]
    shading = joined_rules([Box(fill.left, y, fill.right, y) for fill in fills for y in (fill.top, fill.bottom)])
    pieces = [
        piece for piece in build_lines([g for line in region.lines for g in line.glyphs], PIECE_GAP) if piece.text
    ]
    if not pieces:
        raise UnclearTable
    neck = box.top if headed_by else _header_bottom(box, pieces, rules, shading)
    head = [piece for piece in pieces if piece.box.centre_y < neck]
    rest = [piece for piece in pieces if piece.box.centre_y >= neck]
    note = _note(box, rest, rules)
    rest = [piece for piece in rest if piece not in note]
    edges = column_edges(box, [piece for piece in head if not _rules_under(piece, rules, neck)] or head, rest, walls)
    if headed_by and len(edges) != len(headed_by.edges):
        edges = [x - headed_by.edges[0] + box.left for x in headed_by.edges]
    grid = _Grid(edges, walls)
    header = headed_by.header if headed_by else _header(grid, head, rules, neck)
    if len(edges) == 2:
        return _list_table(page.number, caption, header, whole_lines(rest), edges)
    if sum(map(bool, header)) < len(header) - 1 or any(len(title) > 80 for title in header):
        raise UnclearTable
    # Shading that leaves out the first column marks values, and not rows.
    is_striped = any(edge.left < edges[1] - 10 and neck + 3 < edge.top < box.bottom - 3 for edge in shading)
    rows = _rows(grid, rest, box._replace(top=neck), [*rules, *shading] if is_striped else rules)
    texts = [[_cell_text(lines, margin) for lines, margin in zip(row, grid.margins(rest), strict=True)] for row in rows]
    return Table(
        page.number, caption, header, texts, _groups(rows, texts), edges, _cell_text(whole_lines(note), box.right)
    )


def _header_bottom(box: Box, pieces: Sequence[Line], rules: Sequence[Box], shading: Sequence[Box]) -> float:
    """The first line right across, or else the end of the first row."""
    rows = in_rows(pieces)
    for lines in (rules, shading):
        for rule in lines:
            n_above = sum(row[0].box.centre_y < rule.top for row in rows)
            is_across = rule.width > 0.93 * box.width
            if is_across and 0 < n_above <= 6 and (n_above < len(rows) or len(rows) < 3):
                return rule.top
    return rows[0][0].box.bottom


def _note(box: Box, pieces: Sequence[Line], rules: Sequence[Box]) -> list[Line]:
    """Word's tables often have their notes in a last row that runs right across."""
    across = [rule.top for rule in rules if rule.width > 0.93 * box.width and rule.top < box.bottom - 4]
    last = [piece for piece in pieces if across and piece.box.centre_y > max(across)]
    lines = whole_lines(last)
    is_note = lines and (NOTE.match(lines[0].text) or any(piece.box.width > 0.75 * box.width for piece in last))
    return last if is_note and len(last) < len(pieces) and all("\u3000" not in line.text for line in lines) else []


class _Grid:
    def __init__(self, edges: list[float], walls: Sequence[Box]) -> None:
        self.edges, self.walls = edges, walls
        self.n_columns = len(edges) - 1
        self._margins: list[float] = []

    def column_at(self, x: float) -> int:
        return bisect_right(self.edges, x, 1, self.n_columns) - 1

    def is_walled(self, column: int, y: float) -> bool:
        """On its right."""
        return any(abs(wall.left - self.edges[column + 1]) < 5 and wall.top < y < wall.bottom for wall in self.walls)

    def sorted_out(self, pieces: Sequence[Line]) -> Cells:
        """A piece that reaches over a border is cut there if the border is drawn, and else stays where it starts."""
        glyphs: list[list[Glyph]] = [[] for _ in range(self.n_columns)]
        for piece in pieces:
            column = self.column_at(piece.glyphs[0].centre_x)
            for before, glyph in pairwise([piece.glyphs[0], *piece.glyphs]):
                own = self.column_at(glyph.centre_x)
                if own > column and (
                    self.is_walled(own - 1, piece.box.centre_y)
                    or (glyph.left - before.right > 0.2 * piece.size and abs(glyph.left - self.edges[own]) < 3)
                ):
                    column = own
                glyphs[column].append(glyph)
        return [[line for line in whole_lines(build_lines(own)) if line.text] for own in glyphs]

    def margins(self, pieces: Sequence[Line]) -> list[float]:
        """How far right each column's text may reach."""
        if not self._margins:
            for lines, (left, right) in zip(self.sorted_out(pieces), pairwise(self.edges), strict=True):
                reach = max((line.right for line in lines if line.right < right + 2), default=right)
                padding = min((line.left for line in lines), default=left) - left
                size = lines[0].size if lines else 0
                self._margins.append(max(reach, right - min(max(padding, 0.5 * size), 1.5 * size) - 0.5 * size))
        return self._margins


def _header(grid: _Grid, pieces: Sequence[Line], rules: Sequence[Box], neck: float) -> list[str]:
    """A title over several columns is part of each one's."""
    titles = [""] * grid.n_columns
    centres = [(left + right) / 2 for left, right in pairwise(grid.edges)]
    for row in in_rows(pieces):
        for column, lines in enumerate(grid.sorted_out(row)):
            for line in lines:
                under = _rules_under(line, rules, neck)
                covered = [index for index, x in enumerate(centres) if under and under[0].left < x < under[0].right]
                covered = (
                    _between_walls(grid, line, covered or list(range(grid.n_columns)))
                    if grid.walls
                    else _nearest(covered, line, row, centres)
                )
                own = range(grid.column_at(line.left + line.size), grid.column_at(line.right - line.size) + 1)
                for index in covered or own or [column]:
                    titles[index] += glue(titles[index], line.text) + line.text.replace("\u3000", "")
    return titles


def _rules_under(title: Line, rules: Sequence[Box], neck: float) -> list[Box]:
    """Within the header, where they show which columns a title reaches over."""
    return [
        rule for rule in rules if title.baseline < rule.top < neck - 2 and rule.left < title.box.centre_x < rule.right
    ]


def _between_walls(grid: _Grid, line: Line, columns: Sequence[int]) -> list[int]:
    first = last = grid.column_at(line.box.centre_x)

    def is_open(column: int) -> bool:
        is_drawn = any(abs(wall.left - grid.edges[column + 1]) < 5 for wall in grid.walls)
        return is_drawn and not grid.is_walled(column, line.box.centre_y)

    has_walls = any(wall.top < line.box.centre_y < wall.bottom for wall in grid.walls)
    while has_walls and first - 1 in columns and is_open(first - 1):
        first -= 1
    while has_walls and last + 1 in columns and is_open(last):
        last += 1
    return list(range(first, last + 1))


def _nearest(columns: Sequence[int], line: Line, row: Sequence[Line], centres: Sequence[float]) -> list[int]:
    """Of the columns over a rule, those that are nearer to this title than to another."""
    return [
        index
        for index in columns
        if min(row, key=lambda piece: abs(piece.box.centre_x - centres[index])).box.shared_width(line.box) > 0
    ]


def _rows(grid: _Grid, pieces: Sequence[Line], box: Box, borders: Sequence[Box]) -> list[Cells]:
    """The bands between horizontal lines. Where a line stops short of a column, that column's cell spans it."""
    if sum(
        any(piece.left + piece.size < x < piece.right - piece.size for x in grid.edges[1:-1])
        and not grid.is_walled(grid.column_at(piece.left + 1), piece.box.centre_y)
        for piece in pieces
    ) > max(2, 0.3 * len(in_rows(pieces))):
        raise UnclearTable
    columns, margins = grid.sorted_out(pieces), grid.margins(pieces)
    inner = [rule for rule in borders if box.top + 3 < rule.top < box.bottom - 3 and not _underlines(rule, pieces)]
    cuts = [
        sorted(rule.top for rule in inner if rule.left < (left + right) / 2 < rule.right)
        for left, right in pairwise(grid.edges)
    ]
    levels: list[float] = [box.top]
    for y in sorted(y for own in cuts for y in own):
        levels += [y] if y - levels[-1] > 4 else []
    rows: list[Cells] = []
    for top, bottom in pairwise([*levels, box.bottom]):
        middle = (top + bottom) / 2
        band = [
            [line for line in lines if bisect_right(own, line.box.centre_y) == bisect_right(own, middle)]
            for lines, own in zip(columns, cuts, strict=True)
        ]
        spans = [
            bool(lines) and any(y in levels[1:] and all(abs(y - cut) > 4 for cut in own) for y in (top, bottom))
            for lines, own in zip(band, cuts, strict=True)
        ]
        is_grid = len(levels) > 1 and any(grid.is_walled(column, middle) for column in range(grid.n_columns - 1))
        if not any(band) or NOTE.match(next(lines for lines in band if lines)[0].text):
            continue
        if (is_grid or len(levels) > 3) and not _is_list_of_rows(band, spans):
            rows.append(band)
            continue
        if all(spanning or len(lines) < 2 for spanning, lines in zip(spans, band, strict=True)) and len(levels) > 1:
            rows.append(band)
            continue
        for row in split_rows(
            [[] if spanning else lines for spanning, lines in zip(spans, band, strict=True)], margins
        ):
            rows.append([whole if spanning else own for spanning, whole, own in zip(spans, band, row, strict=True)])
    return rows


def _underlines(rule: Box, pieces: Sequence[Line]) -> bool:
    return any(
        0 < rule.top - piece.baseline < 0.25 * piece.size
        and rule.width < piece.box.width + piece.size
        and piece.box.shared_width(rule) > 0
        for piece in pieces
    )


def _is_list_of_rows(band: Cells, spans: Sequence[bool]) -> bool:
    """Between two lines there may be a whole group of rows: names beside numbers, line for line."""
    own = [lines for lines, spanning in zip(band, spans, strict=True) if not spanning and len(lines) > 1]
    for names, values in ((a, b) for index, a in enumerate(own) for b in own[index + 1 :]):
        n_level = sum(any(abs(value.baseline - name.baseline) < 2 for name in names) for value in values)
        n_short = sum(value.ems < 8 and bool(re.search(r"\d", value.text)) for value in values)
        if n_level == n_short == len(values):
            return True
    return False


def _cell_text(lines: Sequence[Line], margin: float) -> str:
    text = lines[0].text if lines else ""
    for a, b in pairwise(lines):
        label = _LABEL.match(b.text)
        is_labelled = label is not None and (b.left < a.left - a.size / 2 or label[0][-3:] in lines[0].text)
        is_new = is_labelled or not wraps(a, b, margin)
        is_name = len(text + b.text) <= 8 and not _ends_a_word(text)
        text += ("\u3000" if is_new and not is_name else glue(text, b.text)) + b.text
    return text


def _ends_a_word(text: str) -> bool:
    return text[-1].isascii()


def _groups(rows: Sequence[Cells], texts: Sequence[list[str]]) -> list[str]:
    """A row with only a name heads the rows that are indented under it, or that are lighter than it."""
    groups, head = [], None
    for row, cells in zip(rows, texts, strict=True):
        name = row[0][0] if row[0] else None
        if head and name and not (name.left > head[0].left + 0.5 * name.size or name.weight < head[0].weight):
            head = None
        if name and not any(row[1:]):
            head = (name, cells[0])
            groups.append("")
        else:
            groups.append(head[1] if head else "")
    return groups


def _list_table(page: int, caption: str, header: list[str], lines: Sequence[Line], edges: list[float]) -> Table:
    """One column, in which a name stands out to the left of what is said about it."""
    if (
        any("\u3000" in line.text for line in lines[:3])
        and sum("\u3000" in line.text for line in lines) > len(lines) / 2
    ):
        raise UnclearTable
    margin = max((line.right for line in lines), default=0)
    left = min((line.left for line in lines), default=0)
    entries: Cells = []
    for line in lines:
        if entries and wraps(entries[-1][-1], line, max(margin, edges[-1] - 3 * line.size)):
            entries[-1].append(line)
        else:
            entries.append([line])
    rows, name = [], ""
    for entry, following in zip(entries, [*entries[1:], None], strict=True) if entries else ():
        text, is_outer = _cell_text(entry, margin), entry[0].left < left + entry[0].size / 2
        if is_outer and following and following[0].left > entry[0].left + entry[0].size / 2:
            name = text
        else:
            name = "" if is_outer else name
            rows.append([name, text])
    return Table(page, caption, ["", header[-1]], rows, [""] * len(rows), edges)
