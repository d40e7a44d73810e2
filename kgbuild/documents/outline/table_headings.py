"""The headings of a table's cells."""

import re

from kgbuild.documents.document import Cell, CellRole, Paragraph, Title
from kgbuild.documents.outline.headings import LONGEST_TITLE
from kgbuild.documents.tables.captions import caption_start, is_remark
from kgbuild.documents.tables.column_words import Kind, is_one_of
from kgbuild.text.spelling import identity

_MOST_TITLES_A_CELL = 3
_N_NAMING_COLUMNS = 4


class TableHeadings:
    """A table inside a cell stands under that cell's headings."""

    def __init__(self) -> None:
        self._caption: list[Title] = []
        self._tables: list[_Table] = []
        """The open ones, the outermost first."""

    def titles(self, paragraph: Paragraph, index: int) -> list[Title]:
        text = paragraph.prose.text
        if paragraph.cell is None:
            start = caption_start(text) if paragraph.level is None else None
            if start is not None or self._tables or not is_remark(text):
                self._caption = [] if start is None else [Title(index, start, len(text))]
            self._tables = []
            return []
        titles: list[Title] = []
        for depth, cell in enumerate([*paragraph.outer_cells, paragraph.cell]):
            if depth < len(self._tables) and cell != self._tables[depth].cell:
                del self._tables[depth + (cell > self._tables[depth].cell) :]
            if depth == len(self._tables):
                self._tables.append(_Table(self._caption))
                self._caption = []
            table, is_own = self._tables[depth], depth == len(paragraph.outer_cells)
            titles += table.enter(cell, paragraph.role if is_own else "body")
        del self._tables[depth + 1 :]
        if len(text) <= LONGEST_TITLE:
            table.add(Title(index, 0, len(text)), paragraph)
        return titles


class _Table:
    """A cell stands under the table's caption, the band above it, its row's name and its column's header."""

    def __init__(self, caption: list[Title]) -> None:
        self.cell = Cell(-1, 0)
        self._caption = caption
        self._band: list[Title] = []
        self._headers: dict[int, list[Title]] = {}
        self._names: dict[int, list[Title]] = {}
        self._texts: dict[Title, str] = {}

    def enter(self, cell: Cell, role: CellRole) -> list[Title]:
        """Moves on to the cell, and gives its headings."""
        if cell.row != self.cell.row:
            self._names = {}
            self._band = [] if role == "band" else self._band
        self.cell = cell
        if role == "band":
            return list(self._caption)
        header = self._headers.get(cell.column, []) if role == "body" else []
        name = self._row_name(cell.column if role == "body" else min(cell.column, 1))
        return [*self._caption, *self._band, *name, *header]

    def add(self, title: Title, paragraph: Paragraph) -> None:
        """A short text of the present cell, which may head others."""
        first, text = self.cell.column, paragraph.prose.text
        self._texts[title] = text
        if paragraph.role == "band":
            if "。" not in text and self._headers:
                self._band = self._band or [title]
            elif "。" not in text:
                self._caption = [*self._caption, title][:_MOST_TITLES_A_CELL]
            return
        if paragraph.role == "header":
            for column in range(first, first + paragraph.n_columns):
                self._headers[column] = [*self._headers.get(column, []), title][:_MOST_TITLES_A_CELL]
        if first < _N_NAMING_COLUMNS:
            self._names[first] = [*self._names.get(first, []), title][:_MOST_TITLES_A_CELL]

    def _row_name(self, column: int) -> list[Title]:
        """The first cell, and the next ones that name what later ones are about, as a drug before its dose."""
        naming = [0] if column and not self._are_both("choices", 0, column) else []
        for own in range(1, min(column, _N_NAMING_COLUMNS)):
            if own in self._names and not self._names_its_row(own, column):
                break
            naming += [own] if own in self._names and (own == 1 or self._is_further_name(own)) else []
        if len(naming) > 2 and self._is_number(0):
            del naming[0]
        return [title for own in naming for title in self._names.get(own, [])]

    def _names_its_row(self, own: int, column: int) -> bool:
        before, header = self._header(own - 1), self._header(own)
        if not re.search("[一-鿿]|^[a-z]", self._text(self._names[own])):
            return False
        if self._is_number(own - 1) or is_one_of("strata", header):
            return True
        if self._are_both("drugs", own, column) or self._are_both("choices", own, column):
            return False
        return is_one_of("groups", before) or is_one_of("names", header) or header in ("", before)

    def _is_further_name(self, own: int) -> bool:
        """Past the second column the header must say so, as in 序号, 类别, 药物名称."""
        before, header = self._header(own - 1), self._header(own)
        return is_one_of("strata", header) or (is_one_of("groups", before) and is_one_of("names", header))

    def _are_both(self, kind: Kind, *columns: int) -> bool:
        return all(is_one_of(kind, self._header(column)) for column in columns)

    def _is_number(self, column: int) -> bool:
        return self._text(self._names.get(column, [])).rstrip(".、").isdecimal()

    def _header(self, column: int) -> str:
        return self._text(self._headers.get(column, []))

    def _text(self, titles: list[Title]) -> str:
        return identity("".join(self._texts[title] for title in titles))
