"""The headings of a table's cells."""

from kgbuild.documents.document import Paragraph, Title
from kgbuild.documents.headings import LONGEST_TITLE


class TableHeadings:
    """A cell stands under the cells to its left and under its column's header."""

    def __init__(self) -> None:
        self._header: dict[int, Title] = {}
        self._row: list[Title] = []
        self._last = (-1, -1)

    def titles(self, paragraph: Paragraph, index: int) -> list[Title]:
        cell = paragraph.cell
        if cell is None or cell < self._last:
            self._header, self._row = {}, []
        if cell is None:
            self._last = (-1, -1)
            return []
        if cell.row != self._last[0]:
            self._row = []
        elif cell == self._last and self._row and self._row[-1].paragraph == index - 1:
            self._row.pop()
        self._last = cell
        titles = [*self._row, *([self._header[cell.column]] if cell.row and cell.column in self._header else [])]
        if len(paragraph.prose.text) <= LONGEST_TITLE:
            own = Title(index, 0, len(paragraph.prose.text))
            if cell.row == 0:
                self._header[cell.column] = own
            if cell.column < 2:
                self._row.append(own)
        return titles
