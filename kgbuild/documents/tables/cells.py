"""A table's cells as a format gives them, and from them its lines, each with its row and column."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.document import Cell, CellRole, Prose
from kgbuild.documents.repair.lines import Line
from kgbuild.documents.tables.column_words import LONGEST_HEADER, reads_as_header
from kgbuild.text.spelling import identity

MOST_LINES_REPEATED = 20
MAX_GROWTH_IN_CELLS, MAX_GROWTH_IN_TEXT = 20, 100
"""How many times larger a table may get, once each row has the cells that it shares with others."""

_WIDEST_SPAN = 100
_LABEL = re.compile(r"【.{1,15}】[:：]?|.{1,12}[:：]")


@dataclass(eq=False)
class TableCell:
    lines: list[Line] = field(default_factory=list)
    n_rows: int = 1
    n_columns: int = 1
    continues_above: bool = False
    """HTML leaves out the cells that one above covers. Word writes them, with this mark."""
    is_header: bool = False

    @cached_property
    def text(self) -> str:
        """For when the cell has all its lines."""
        return "".join(line.paragraph.prose.text for line in self.lines).strip()


_Row = dict[int, TableCell]
"""By the first column of each cell."""


def span(written: str | None) -> int:
    """A number of rows or columns, from an attribute."""
    number = re.match(r"\s*([1-9][0-9]{0,3})", written or "")
    return int(number[1]) if number else 1


def too_repetitive(growth: int) -> UnreadableFile:
    return UnreadableFile(
        f"a table's rows share so many cells that it would grow past the limit of {growth} times its size; split it"
    )


class Table:
    def __init__(self) -> None:
        self._written: list[list[TableCell]] = []

    def add_row(self) -> None:
        self._written.append([])

    def add(self, cell: TableCell) -> TableCell:
        if not self._written:
            self.add_row()
        cell.n_columns = min(cell.n_columns, _WIDEST_SPAN)
        self._written[-1].append(cell)
        return cell

    def add_caption(self) -> TableCell:
        self.add_row()
        return self.add(TableCell(n_columns=_WIDEST_SPAN))

    def lines(self) -> list[Line]:
        """A cell that is merged over several rows is given in each, so that a disease heads all of its rows."""
        rows = self._rows
        if _is_form(rows):
            return [line for row in self._written for line in _label_and_value(row)]
        if not _holds_data(rows):
            return [line for row in self._written for cell in row for line in cell.lines]
        n_characters = sum(len(cell.text) for row in self._written for cell in row)
        if sum(len(cell.text) for row in rows for cell in row.values()) > MAX_GROWTH_IN_TEXT * n_characters:
            raise too_repetitive(MAX_GROWTH_IN_TEXT)
        lines: list[Line] = []
        seen: set[TableCell] = set()
        for index, (row, role) in enumerate(zip(rows, _roles(rows), strict=True)):
            for column, cell in sorted(row.items()):
                if cell not in seen:
                    own = _as_one(cell.lines) if role == "header" else cell.lines
                else:
                    own = cell.lines[:MOST_LINES_REPEATED] if role == "body" else []
                seen.add(cell)
                lines += _in_cell(own, Cell(index, column), role, cell.n_columns)
        return lines

    def take_over(self, rest: "Table") -> bool:
        """Adds the rows of the table after a page break. False if that is a table of its own."""
        rows, header = rest._rows, self._header
        if not rows or not header or _is_form(rows) or not _is_plain(rows):
            return False
        n_repeated = next((n for n, row in enumerate(rows) if _wording(row) not in header), len(rows))
        first = [cell.text for cell in rows[0].values()]
        shares_a_title = any(wording & _wording(rows[0]) for wording in header)
        has_own_header = shares_a_title or reads_as_header(first) or _width(rows) != self._width
        if has_own_header and not n_repeated:
            return False
        is_cut = True
        for row in rows[n_repeated:]:
            # A row, or a group of rows, that the page's end cut in two has its name only on the first page.
            is_cut = is_cut and 0 in row and not row[0].text and 0 in self._rows[-1]
            self._rows.append(row | {0: self._rows[-1][0]} if is_cut else row)
        self._written += rest._written
        return True

    @cached_property
    def _rows(self) -> list[_Row]:
        """Those with any text, for when the table has all its cells."""
        rows: list[_Row] = []
        last_rows: dict[TableCell, int] = {}
        room = MAX_GROWTH_IN_CELLS * sum(1 + len(cells) for cells in self._written)
        for index, cells in enumerate(self._written):
            above = rows[-1] if rows else {}
            row = {column: cell for column, cell in above.items() if last_rows[cell] >= index}
            column = 0
            for cell in cells:
                while column in row:
                    column += row[column].n_columns
                row[column] = above.get(column, cell) if cell.continues_above else cell
                last_rows[cell] = index + cell.n_rows - 1
            rows.append(row)
            if (room := room - len(row)) < 0:
                raise too_repetitive(MAX_GROWTH_IN_CELLS)
        return [row for row in rows if any(cell.text for cell in row.values())]

    @cached_property
    def _width(self) -> int:
        return _width(self._rows)

    @cached_property
    def _header(self) -> list[frozenset[tuple[int, str]]]:
        """The wording of the rows that a next page may repeat. Empty for a table that has no header."""
        rows = self._rows
        if not rows or self._width < 2 or _is_form(rows) or not _is_plain(rows):
            return []
        roles = _roles(rows)
        if "body" not in roles and not reads_as_header([cell.text for cell in rows[-1].values()]):
            return []
        n_rows = max((n for n, role in enumerate(roles, 1) if role == "header"), default=0)
        return [_wording(row) for row in rows[: min(n_rows, 5)]]


def _width(rows: list[_Row]) -> int:
    """Without captions, which span any width."""
    spans = ((column, cell.n_columns) for row in rows for column, cell in row.items())
    return max((column + n_columns for column, n_columns in spans if n_columns < _WIDEST_SPAN), default=0)


def _wording(row: _Row) -> frozenset[tuple[int, str]]:
    """Each text with its column. A converter may write one header in two ways, so only its letters count."""
    return frozenset((column, re.sub(r"\W", "", identity(cell.text))) for column, cell in row.items() if cell.text)


def _in_cell(lines: list[Line], cell: Cell, role: CellRole, n_columns: int) -> Iterator[Line]:
    """A table of one column inside a cell is only a list."""
    has_table = any(line.paragraph.cell and line.paragraph.cell.column for line in lines)
    for line in lines:
        own = line.paragraph
        if own.cell and has_table:
            paragraph = replace(own, outer_cells=(cell, *own.outer_cells))
        else:
            paragraph = replace(own, level=None, cell=cell, cell_role=role, n_columns=n_columns)
        yield Line(paragraph, may_continue=line.may_continue and line is not lines[-1])


def _is_form(rows: list[_Row]) -> bool:
    """A label such as 【禁忌】 on the left, its value on the right, and no header."""
    labels = [row[0].text for row in rows if len(row) == 2 and 0 in row]
    n_labels = sum(bool(_LABEL.fullmatch(label)) for label in labels)
    return max(map(len, rows), default=0) == 2 and 2 * n_labels > len(labels)


def _label_and_value(row: list[TableCell]) -> Iterator[Line]:
    """A short value must not be taken for a heading."""
    for column, cell in enumerate(row):
        for line in cell.lines:
            is_short = len(line.paragraph.prose.text) <= LONGEST_HEADER and line.paragraph.level is None
            yield replace(line, paragraph=replace(line.paragraph, title=(0, 0))) if column and is_short else line


def _holds_data(rows: list[_Row]) -> bool:
    """Tables also lay out pages. There, the cells are read one after another, like any other text."""
    if len(rows) < 2:
        return False
    if _is_plain(rows):
        return True
    first = [cell.text for cell in next((row for row in rows if len(row) > 1), {}).values()]
    return sum(map(bool, first)) > 1 and max(map(len, first)) <= LONGEST_HEADER


def _is_plain(rows: list[_Row]) -> bool:
    """With no heading and no table inside it."""
    paragraphs = (line.paragraph for cell in {cell for row in rows for cell in row.values()} for line in cell.lines)
    return not any(paragraph.cell or paragraph.level is not None for paragraph in paragraphs)


def _roles(rows: list[_Row]) -> list[CellRole]:
    last_column = max(max(row) for row in rows)
    roles: list[CellRole] = []
    has_header = False
    for index, row in enumerate(rows):
        if last_column and list(row) == [0] and row[0].n_columns > last_column:
            roles.append("band")
        elif not has_header or (roles[-1] == "header" and _subdivides(row, rows[index - 1])):
            roles.append("header")
            has_header = True
        else:
            roles.append("body")
    return roles


def _subdivides(row: _Row, header: _Row) -> bool:
    """Whether it is a second row of headers, as 首选 and 禁用 are under a wide 药物."""
    corner = row.get(0)
    has_no_name = corner is None or not corner.text or corner is header.get(0)
    has_wide_header = any(cell.n_columns > 1 for column, cell in header.items() if column)
    return (has_no_name and has_wide_header) or all(cell.is_header for cell in row.values())


def _as_one(lines: list[Line]) -> list[Line]:
    """A header is broken into lines only to fit its column."""
    runs = [run for line in lines for run in line.paragraph.prose.stripped().runs]
    if len(lines) < 2 or sum(len(run.text) for run in runs) > LONGEST_HEADER or lines[-1].paragraph.cell:
        return lines
    return [Line(replace(lines[0].paragraph, prose=Prose(runs)))]
