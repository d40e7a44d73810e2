"""HTML: the text that a reader of the page would see, less its navigation."""

import re

from lxml import etree
from lxml import html as lxml_html

from kgbuild.documents.decoding import decode
from kgbuild.documents.document import Cell, Document, Paragraph, TextBuilder
from kgbuild.documents.lines import Line, join_lines
from kgbuild.documents.tables import TableGrid

_UNSEEN = {
    "head",
    "script",
    "style",
    "template",
    "noscript",
    "nav",
    "footer",
    "svg",
    "select",
    "button",
    "rt",
    "del",
    "s",
}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *_HEADINGS,
    *("p", "div", "section", "article", "main", "aside", "header", "blockquote", "pre", "figure", "figcaption", "hr"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "tr", "td", "th", "details", "summary", "center", "body"),
}
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_WRAP_IN_CHINESE = re.compile(r"(?<=[^\x00-\x7f]) ?\n ?| ?\n ?(?=[^\x00-\x7f])")


def read_html(data: bytes, encoding: str | None = None) -> Document:
    parser = lxml_html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(decode(data, encoding).encode() or b" ", parser)
    page = _Page()
    if root is not None:
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if _is_unseen(element):
                if event == "start":
                    walk.skip_subtree()
                else:
                    page.write(element.tail)
            elif event == "start":
                page.open(element)
            else:
                page.close(element)
        page.end_line()
    return Document(page.text.text, join_lines(page.lines))


def _is_unseen(element: etree._Element) -> bool:
    is_banner = element.tag == "header" and next(element.iter(*_HEADINGS), None) is None
    is_hidden = "hidden" in element.attrib or bool(_HIDING_STYLE.search(element.get("style", "")))
    return element.tag in _UNSEEN or is_banner or is_hidden or element.get("role") == "navigation"


def _is_data_table(table: etree._Element) -> bool:
    """Old pages lay themselves out with tables; a table of data holds no headings and no tables."""
    return next(table.iterdescendants("table", *_HEADINGS), None) is None and len(table.findall(".//tr")) > 1


class _Page:
    def __init__(self) -> None:
        self.text = TextBuilder()
        self.lines: list[Line] = []
        self._pending: list[str] = []
        self._level: int | None = None
        self._depth = self._preformatted = 0
        self._grid: TableGrid | None = None
        self._cell: Cell | None = None

    def open(self, element: etree._Element) -> None:
        tag = element.tag
        if tag in _BLOCKS or tag == "br":
            self.end_line(may_continue=tag == "br")
        if tag in _HEADINGS:
            self._level = _HEADINGS[str(tag)]
        elif tag == "table":
            self._grid = TableGrid() if _is_data_table(element) else None
        elif tag == "tr" and self._grid:
            self._grid.next_row()
        elif tag in ("td", "th") and self._grid:
            self._cell = self._grid.next_cell(_span(element, "rowspan"), _span(element, "colspan"))
            self.lines += self._grid.lines_from_above(self._cell)
        self._depth += tag == "li"
        self._preformatted += tag == "pre"
        self.write(element.text)

    def close(self, element: etree._Element) -> None:
        tag = element.tag
        if tag in _BLOCKS:
            self.end_line()
        if tag in _HEADINGS:
            self._level = None
        elif tag in ("td", "th"):
            self._cell = None
        self._depth -= tag == "li"
        self._preformatted -= tag == "pre"
        self.write(element.tail)

    def write(self, text: str | None) -> None:
        *whole, rest = (text or "").split("\n") if self._preformatted else [text or ""]
        for line in whole:
            self._pending.append(line)
            self.end_line(may_continue=True)
        self._pending.append(rest)

    def end_line(self, may_continue: bool = False) -> None:
        spaced = re.sub(r"[ \t\r\n]+", lambda gap: "\n" if "\n" in gap[0] else " ", "".join(self._pending))
        shown = _WRAP_IN_CHINESE.sub("", spaced).replace("\n", " ").strip()
        self._pending = []
        if shown:
            line = Line(Paragraph(self.text.add(shown), self._level, self._depth, self._cell), may_continue)
            self.lines.append(line)
            if self._grid and self._cell:
                self._grid.remember(line)


def _span(cell: etree._Element, attribute: str) -> int:
    value = cell.get(attribute, "")
    return int(value) if re.fullmatch("[1-9][0-9]{0,2}", value) else 1
