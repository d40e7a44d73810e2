"""The headings of a table's cells."""

import re

from kgbuild.documents.document import Cell, Paragraph, Title
from kgbuild.documents.outline.headings import LONGEST_TITLE
from kgbuild.text.spelling import identity

_CAPTION = re.compile(r"[续附]?表\s*[\d一二三四五六七八九十]+(?:[-.–]\d+)*[\s.:：、]*(?=[^。]+$)")
_MOST_TITLES_A_CELL = 3
# Headers of a first column that only numbers or groups the rows, and of a second that can name them.
_GROUPS = re.compile("序号|编号|编码|类$|类别|系统|^no|^id$")
_NAMES = re.compile(r"药|(?<!英文)名(?:称|\W|$)|疾病|病种|项目|方案|制剂|型$|期$|人群|类$|类别")
_DRUGS = re.compile("(药[物品]?|方案|制剂|治疗|[首次备]选|[禁慎]用)$")


class TableHeadings:
    """A cell stands under the table's caption, the band above it, its row's name and its column's header."""

    def __init__(self) -> None:
        self._last: Cell | None = None
        self._start([])

    def _start(self, caption: list[Title]) -> None:
        self._caption = caption
        self._band: list[Title] = []
        self._headers: dict[int, list[Title]] = {}
        self._names: dict[int, list[Title]] = {}
        self._texts: dict[Title, str] = {}

    def titles(self, paragraph: Paragraph, index: int) -> list[Title]:
        cell, text, last = paragraph.cell, paragraph.prose.text, self._last
        self._last = cell
        if cell is None:
            caption = _CAPTION.match(text) if paragraph.level is None and len(text) <= LONGEST_TITLE else None
            self._start([Title(index, caption.end(), len(text))] if caption else [])
            return []
        if last and cell < last:
            self._start([])
        if last is None or cell.row != last.row:
            self._names = {}
        own = [Title(index, 0, len(text))] if len(text) <= LONGEST_TITLE else []
        self._texts |= dict.fromkeys(own, text)
        role = paragraph.cell_role or ("body" if cell.row else "header")
        if role == "band":
            titles, own = list(self._caption), [] if "。" in text else own
            if self._headers:
                self._band = own if cell != last else self._band
            else:
                self._caption = (self._caption + own)[:_MOST_TITLES_A_CELL]
            return titles
        header = self._headers.get(cell.column, []) if role == "body" else []
        name = self._row_name(cell.column if role == "body" else min(cell.column, 1))
        titles = [*self._caption, *self._band, *name, *header]
        if role == "header":
            for column in range(cell.column, cell.column + paragraph.n_columns):
                self._headers[column] = (self._headers.get(column, []) + own)[:_MOST_TITLES_A_CELL]
        if cell.column < 2:
            self._names[cell.column] = (self._names.get(cell.column, []) + own)[:_MOST_TITLES_A_CELL]
        return titles

    def _row_name(self, column: int) -> list[Title]:
        """The first cell, and the second where it names what the later ones are about, as a drug before its dose."""
        first, second = (self._names.get(own, []) if own < column else [] for own in (0, 1))
        if not second or not re.search("[一-鿿]|^[a-z]", self._text(second)):
            return first
        name, headers = self._text(first), [self._text(self._headers.get(own, [])) for own in (0, 1, column)]
        if name.rstrip(".、").isdecimal():
            return first + second
        if _DRUGS.search(headers[1]) and _DRUGS.search(headers[2]):
            return first
        is_name = _GROUPS.search(headers[0]) or _NAMES.search(headers[1]) or headers[1] in ("", headers[0])
        return first + second if is_name else first

    def _text(self, titles: list[Title]) -> str:
        return identity("".join(self._texts[title] for title in titles))
