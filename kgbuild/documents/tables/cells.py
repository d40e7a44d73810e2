"""A table's cells as a format gives them, and from them its lines, each with its row and column."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from kgbuild.documents.document import Cell, CellRole, Prose
from kgbuild.documents.repair.lines import Line

_WIDEST_SPAN, _MOST_LINES_REPEATED, _LONGEST_HEADER = 100, 20, 30
_LABEL = re.compile(r"【.{1,15}】[:：]?|.{1,12}[:：]")


@dataclass(eq=False)
class TableCell:
    lines: list[Line] = field(default_factory=list)
    n_rows: int = 1
    n_columns: int = 1
    continues_above: bool = False
    """HTML leaves out the cells that one above covers. Word writes them, with this mark."""
    is_header: bool = False

    @property
    def text(self) -> str:
        return "".join(line.paragraph.prose.text for line in self.lines).strip()


_Row = dict[int, TableCell]
"""By the first column of each cell."""


def span(written: str | None) -> int:
    """A number of rows or columns, from an attribute."""
    number = re.match(r"\s*([1-9][0-9]{0,3})", written or "")
    return int(number[1]) if number else 1


class Table:
    def __init__(self) -> None:
        self._rows: list[list[TableCell]] = []

    def add_row(self) -> None:
        self._rows.append([])

    def add(self, cell: TableCell) -> TableCell:
        if not self._rows:
            self.add_row()
        cell.n_columns = min(cell.n_columns, _WIDEST_SPAN)
        self._rows[-1].append(cell)
        return cell

    def add_caption(self) -> TableCell:
        self.add_row()
        return self.add(TableCell(n_columns=_WIDEST_SPAN))

    def lines(self) -> list[Line]:
        """A cell that is merged over several rows is given in each, so that a disease heads all of its rows."""
        rows = [row for row in self._placed() if any(cell.text for cell in row.values())]
        if _is_form(rows):
            return [line for row in self._rows for line in _label_and_value(row)]
        if not _holds_data(rows):
            return [line for row in self._rows for cell in row for line in cell.lines]
        lines: list[Line] = []
        seen: set[TableCell] = set()
        for index, (row, role) in enumerate(zip(rows, _roles(rows), strict=True)):
            for column, cell in sorted(row.items()):
                own = _as_one(cell.lines) if role == "header" else cell.lines
                if cell in seen:
                    own = own[:_MOST_LINES_REPEATED] if role == "body" else []
                seen.add(cell)
                for line in own:
                    place = Cell(index, column)
                    paragraph = replace(
                        line.paragraph, level=None, cell=place, cell_role=role, n_columns=cell.n_columns
                    )
                    lines.append(Line(paragraph, may_continue=line.may_continue and line is not own[-1]))
        return lines

    def _placed(self) -> list[_Row]:
        rows: list[_Row] = []
        last_rows: dict[TableCell, int] = {}
        for index, cells in enumerate(self._rows):
            above = rows[-1] if rows else {}
            row = {column: cell for column, cell in above.items() if last_rows[cell] >= index}
            column = 0
            for cell in cells:
                while column in row:
                    column += row[column].n_columns
                row[column] = above.get(column, cell) if cell.continues_above else cell
                last_rows[cell] = index + cell.n_rows - 1
            rows.append(row)
        return rows


def _is_form(rows: list[_Row]) -> bool:
    """A label such as 【禁忌】 on the left, its value on the right, and no header."""
    labels = [row[0].text for row in rows if len(row) == 2 and 0 in row]
    n_labels = sum(bool(_LABEL.fullmatch(label)) for label in labels)
    return max(map(len, rows), default=0) == 2 and 2 * n_labels > len(labels)


def _label_and_value(row: list[TableCell]) -> Iterator[Line]:
    """A short value must not be taken for a heading."""
    for column, cell in enumerate(row):
        for line in cell.lines:
            is_short = len(line.paragraph.prose.text) <= _LONGEST_HEADER and line.paragraph.level is None
            yield replace(line, paragraph=replace(line.paragraph, title=(0, 0))) if column and is_short else line


def _holds_data(rows: list[_Row]) -> bool:
    """Tables also lay out pages. There, the cells are read one after another, like any other text."""
    if len(rows) < 2:
        return False
    paragraphs = (line.paragraph for cell in {cell for row in rows for cell in row.values()} for line in cell.lines)
    if not any(paragraph.cell or paragraph.level is not None for paragraph in paragraphs):
        return True
    first = [cell.text for cell in next((row for row in rows if len(row) > 1), {}).values()]
    return sum(map(bool, first)) > 1 and max(map(len, first)) <= _LONGEST_HEADER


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
    if len(lines) < 2 or sum(len(run.text) for run in runs) > _LONGEST_HEADER:
        return lines
    return [Line(replace(lines[0].paragraph, prose=Prose(runs)))]
