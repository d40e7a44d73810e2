"""The places of a table's cells, where some span several rows or columns."""

from dataclasses import replace

from kgbuild.documents.document import Cell
from kgbuild.documents.lines import Line


class TableGrid:
    def __init__(self) -> None:
        self._row, self._column = -1, 0
        self._taken_until: dict[int, int] = {}
        self._first_lines: dict[int, Line] = {}
        self._passed: list[int] = []

    def next_row(self) -> None:
        self._row, self._column = self._row + 1, 0

    def next_cell(self, n_rows: int = 1, n_columns: int = 1, continues_above: bool = False) -> Cell:
        """HTML leaves out the cells that one above covers; Word writes them, marked as continuing it."""
        self._passed = []
        while self._taken_until.get(self._column, 0) > self._row:
            self._passed.append(self._column)
            self._column += 1
        cell = Cell(self._row, self._column)
        if continues_above:
            self._passed.append(cell.column)
        else:
            self._first_lines.pop(cell.column, None)
        for column in range(cell.column, cell.column + n_columns):
            self._taken_until[column] = self._row + n_rows
        self._column += n_columns
        return cell

    def remember(self, line: Line) -> None:
        if line.paragraph.cell:
            self._first_lines.setdefault(line.paragraph.cell.column, line)

    def lines_from_above(self, cell: Cell) -> list[Line]:
        """The cells just passed that reach down into this row, so that a disease heads each of its rows."""
        return [
            Line(replace(self._first_lines[column].paragraph, cell=Cell(cell.row, column)), may_continue=False)
            for column in self._passed
            if column in self._first_lines
        ]
