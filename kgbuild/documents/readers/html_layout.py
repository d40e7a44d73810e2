"""What HTML's tags do to lines of text, in a page or in Markdown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from kgbuild.documents.repair.lines import Line
from kgbuild.documents.tables.cells import Table, TableCell, span
from kgbuild.documents.tables.placement import Item, as_lines

HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCKS = {
    *HEADINGS,
    *("p", "div", "section", "article", "main", "aside", "header", "blockquote", "pre", "figure", "figcaption", "hr"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "tr", "td", "th", "details", "summary", "center", "body"),
    *("address", "fieldset", "legend", "form"),
}
STRUCK = {"s", "del", "strike"}
MOST_NESTED_TABLES = 50
_HIDING_STYLE = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|text-decoration[^;]*line-through")

Attributes = Mapping[str, str | None]


def is_hidden(tag: str, attributes: Attributes) -> bool:
    return tag in STRUCK or "hidden" in attributes or bool(_HIDING_STYLE.search(attributes.get("style") or ""))


@dataclass
class _OpenTable:
    table: Table
    cell: TableCell | None = None


class Layout:
    """Puts each line in the heading, list item or cell that is open. Cells and rows need no end tags."""

    def __init__(self) -> None:
        self._items: list[Item] = []
        self._tables: list[_OpenTable] = []
        self._n_ignored_tables = self._depth = 0
        self._level: int | None = None
        self._has_title = False

    def open(self, tag: str, attributes: Attributes) -> None:
        if tag in HEADINGS:
            self._level, self._has_title = HEADINGS[tag], False
        elif tag in ("ul", "ol"):
            self._depth += 1
        elif tag == "table" and len(self._tables) < MOST_NESTED_TABLES:
            self._tables.append(_OpenTable(Table()))
        elif tag == "table":
            self._n_ignored_tables += 1
        elif self._tables and not self._n_ignored_tables:
            inner = self._tables[-1]
            if tag == "tr":
                inner.table.add_row()
            elif tag == "caption":
                inner.cell = inner.table.add_caption()
            elif tag in ("td", "th"):
                n_rows, n_columns = span(attributes.get("rowspan")), span(attributes.get("colspan"))
                inner.cell = inner.table.add(TableCell([], n_rows, n_columns, is_header=tag == "th"))

    def close(self, tag: str) -> None:
        if tag in HEADINGS:
            self._level = None
        elif tag in ("ul", "ol"):
            self._depth = max(self._depth - 1, 0)
        elif tag == "table" and self._n_ignored_tables:
            self._n_ignored_tables -= 1
        elif tag == "table" and self._tables:
            table = self._tables.pop().table
            cell.lines.extend(table.lines()) if (cell := self._open_cell()) else self._items.append(table)
        elif tag in ("td", "th", "tr", "caption") and self._tables and not self._n_ignored_tables:
            self._tables[-1].cell = None

    def add(self, line: Line) -> None:
        paragraph = line.paragraph
        # A heading that was left open, or that is used for its bold type, holds whole sentences.
        if "。" in paragraph.prose.text[: None if self._has_title else -1]:
            self._level = None
        level, self._has_title = self._level or paragraph.level, True
        if (level, self._depth) != (paragraph.level, 0):
            line = replace(line, paragraph=replace(paragraph, level=level, depth=paragraph.depth or self._depth))
        cell.lines.append(line) if (cell := self._open_cell()) else self._items.append(line)

    def close_all(self) -> None:
        self._level, self._depth, self._n_ignored_tables = None, 0, 0
        while self._tables:
            self.close("table")

    def finished(self) -> list[Line]:
        self.close_all()
        return as_lines(self._items)

    def _open_cell(self) -> TableCell | None:
        """Text in a table but in no cell comes before the table, as in a browser."""
        return next((own.cell for own in reversed(self._tables) if own.cell), None)
