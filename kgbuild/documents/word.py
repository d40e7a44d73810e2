"""Word documents: the body with tracked changes accepted, without page headers or the table of contents."""

import re
from collections.abc import Iterator

import docx
from docx.oxml.ns import qn
from lxml.etree import _Element as Element

from kgbuild.documents.document import Cell, Document, Paragraph, TextBuilder
from kgbuild.documents.lines import Line, join_lines
from kgbuild.documents.office import checked_archive
from kgbuild.documents.tables import TableGrid

_CHARACTERS = {qn("w:tab"): "\u3000", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_NOT_IN_THE_FLOW = (qn("w:pPr"), qn("w:moveFrom"), qn("w:del"), qn("w:txbxContent"), qn("w:rt"))
_BODY_TEXT_LEVEL = 9


def read_docx(data: bytes) -> Document:
    document = docx.Document(checked_archive(data))
    reader = _Reader(
        {style.get(qn("w:styleId")): style for style in document.styles.element.iterchildren(qn("w:style"))}
    )
    lines = list(reader.lines(document.element.body, None))
    return Document(reader.text.text, join_lines(lines))


def _value(element: Element, *path: str) -> str | None:
    found = element.find("/".join(qn(f"w:{step}") for step in path))
    return None if found is None else found.get(qn("w:val"), "")


def _text(element: Element) -> str:
    if element.tag == qn("w:t"):
        return element.text or ""
    if element.tag in _NOT_IN_THE_FLOW:
        return ""
    return _CHARACTERS.get(str(element.tag)) or "".join(map(_text, element))


class _Reader:
    def __init__(self, styles: dict[str | None, Element]) -> None:
        self._styles = styles
        self.text = TextBuilder()

    def lines(self, container: Element, cell: Cell | None) -> Iterator[Line]:
        for child in container:
            if child.tag == qn("w:p"):
                yield from self._paragraph(child, cell)
            elif child.tag == qn("w:tbl"):
                yield from self._table(child)
            else:
                yield from self.lines(child, cell)

    def _table(self, table: Element) -> Iterator[Line]:
        grid, rows = TableGrid(), table.findall(qn("w:tr"))
        for row in rows:
            grid.next_row()
            for element in row.iterchildren(qn("w:tc")):
                n_columns = min(int(_value(element, "tcPr", "gridSpan") or 1), 100)
                cell = grid.next_cell(1, n_columns, _value(element, "tcPr", "vMerge") in ("", "continue"))
                yield from grid.lines_from_above(cell)
                for line in self.lines(element, cell if len(rows) > 1 else None):
                    grid.remember(line)
                    yield line

    def _paragraph(self, element: Element, cell: Cell | None) -> Iterator[Line]:
        formats = [element, *self._style_chain(_value(element, "pPr", "pStyle"))]
        names = [(_value(style, "name") or "").lower() for style in formats[1:]]
        if any(name.startswith("toc ") for name in names):
            return

        def setting(*path: str) -> str | None:
            return next((value for owner in formats if (value := _value(owner, "pPr", *path)) is not None), None)

        level = _heading_level(names, setting("outlineLvl"))
        is_item = level is None and setting("numPr", "numId") not in (None, "0")
        depth = 1 + int(setting("numPr", "ilvl") or 0) if is_item else 0
        parts = [part for part in _text(element).split("\n") if part.strip()]
        for index, part in enumerate(parts):
            paragraph = Paragraph(self.text.add(part), level, depth if index == 0 else 0, None if level else cell)
            yield Line(paragraph, may_continue=index < len(parts) - 1)

    def _style_chain(self, style_id: str | None) -> list[Element]:
        chain: list[Element] = []
        while (style := self._styles.get(style_id)) is not None and style not in chain:
            chain.append(style)
            style_id = _value(style, "basedOn")
        return chain


def _heading_level(style_names: list[str], outline_level: str | None) -> int | None:
    if outline_level and int(outline_level) < _BODY_TEXT_LEVEL:
        return int(outline_level) + 1
    for name in style_names:
        if match := re.fullmatch(r"(?:heading|标题) ?(\d)|title|标题", name):
            return int(match[1] or 0)
    return None
