"""Word documents: the body and its text boxes, without page headers or the table of contents."""

from collections.abc import Iterator
from dataclasses import replace

from lxml.etree import _Element as Element

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.document import Document, Paragraph, TextBuilder
from kgbuild.documents.outline.arrangement import arranged
from kgbuild.documents.outline.numbering import read_marker
from kgbuild.documents.readers.office import Package
from kgbuild.documents.readers.word_numbering import ListItem, Numbering
from kgbuild.documents.readers.word_runs import ParagraphText, shown_children
from kgbuild.documents.readers.word_styles import Styles, W, heading_level, is_contents_entry, is_on, number, value
from kgbuild.documents.repair.lines import Line, join_lines
from kgbuild.documents.tables.cells import Table, TableCell, span
from kgbuild.documents.tables.placement import Item, as_lines

_CONTENT = [W + name for name in ("drawing", "pict", "object", "altChunk", "delText")]


def read_docx(data: bytes) -> Document:
    package = Package(data)
    main = package.main_part()
    body = package.xml(main).find(W + "body")
    if body is None:
        raise UnreadableFile("it is an Office file, but no Word document")
    reader = _Reader(Styles(package.linked(main, "styles")), Numbering(package.linked(main, "numbering")))
    paragraphs = _without_lone_items(join_lines(reader.lines(body)))
    if not paragraphs and (next(body.iter(*_CONTENT), None) is not None or "".join(body.itertext(W + "t")).strip()):
        raise UnreadableFile(
            "it has only pictures, embedded files, or hidden or deleted text; "
            "save it as PDF if the text is in pictures, and read that"
        )
    n_embedded = sum(1 for _ in body.iter(W + "object", W + "altChunk"))
    warnings = [f"embedded files or equations that were not read: {n_embedded}"] if n_embedded else []
    title = package.linked("", "core-properties").findtext("{*}title", "")
    return arranged(Document(reader.text.text, paragraphs, warnings=warnings), title)


def _descendants(container: Element, *tags: str) -> Iterator[Element]:
    """The outermost ones. A content control or a tracked change can wrap any row, cell or paragraph."""
    for child in shown_children(container):
        yield from [child] if child.tag in tags else _descendants(child, *tags)


class _Reader:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self._styles, self._numbering = styles, numbering
        self.text = TextBuilder()

    def lines(self, container: Element) -> list[Line]:
        items: list[Item] = []
        for child in _descendants(container, W + "p", W + "tbl"):
            items += self._paragraph(child) if child.tag == W + "p" else [self._table(child)]
        return as_lines(items)

    def _table(self, element: Element) -> Table:
        table = Table()
        for row in _descendants(element, W + "tr"):
            if value(row, "trPr", "del") is not None:
                continue
            table.add_row()
            n_skipped = number(value(row, "trPr", "gridBefore"))
            last = table.add(TableCell(n_columns=n_skipped)) if n_skipped > 0 else None
            for own in _descendants(row, W + "tc"):
                n_columns = span(value(own, "tcPr", "gridSpan"))
                if last and value(own, "tcPr", "hMerge") in ("", "continue"):
                    last.n_columns += n_columns
                    continue
                cell = TableCell(
                    self.lines(own),
                    n_columns=n_columns,
                    continues_above=value(own, "tcPr", "vMerge") in ("", "continue"),
                )
                last = table.add(cell)
        return table

    def _paragraph(self, element: Element) -> Iterator[Line]:
        styles = self._styles.chain(value(element, "pPr", "pStyle"))
        if is_contents_entry(styles):
            return
        printed = ParagraphText(element, styles, self._styles)
        parts = [part for part in printed.text.split("\n") if part.strip()]
        is_gone = not parts and any(is_on(value(element, "pPr", "rPr", mark)) for mark in ("del", "moveFrom", "vanish"))
        item = None if is_gone else self._numbering.next_item(element, styles)
        level = heading_level(element, styles)
        for index, part in enumerate(parts):
            text, depth = _as_item(part, item, level) if item and index == 0 else (part, 0)
            is_bold = printed.is_bold and not depth
            yield Line(
                Paragraph(self.text.add(text), level, depth, is_bold=is_bold), may_continue=index < len(parts) - 1
            )
        for box in printed.boxes:
            yield from _set_aside(self.lines(box))


def _as_item(text: str, item: ListItem, level: int | None) -> tuple[str, int]:
    """The text with its number, as if that had been typed, and a depth where no number tells the nesting."""
    if item.label and not item.looks_like_parent:
        numbered = item.label + ("" if item.label[-1] in "、）" else " ") + text.lstrip()
        if read_marker(numbered):
            return numbered, 0
        text = numbered if level is None else text
    return text, item.depth if level is None else 0


def _set_aside(lines: list[Line]) -> list[Line]:
    """A box that opens with a title is read like a table of one column, so that the title heads no text outside it."""
    if any(line.paragraph.level is not None or line.paragraph.cell for line in lines):
        return lines
    if len(lines) < 2 or "。" in lines[0].paragraph.prose.text:
        return lines
    table = Table()
    for part in (lines[:1], lines[1:]):
        table.add_row()
        table.add(TableCell(part))
    return table.lines()


def _without_lone_items(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """A bullet between ordinary paragraphs opens no list: people mark headings so."""
    is_ordinary = [True, *(not (own.depth or own.cell) for own in paragraphs), False]
    return [
        replace(paragraph, depth=0) if paragraph.depth and is_ordinary[index] and is_ordinary[index + 2] else paragraph
        for index, paragraph in enumerate(paragraphs)
    ]
