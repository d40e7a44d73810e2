"""Paragraphs and tables as a document."""

import re
from collections.abc import Mapping, Sequence

from kgbuild.documents.document import NO_TITLE, Cell, Document, Paragraph, Prose, TextBuilder
from kgbuild.documents.readers.pdf.headings import Look
from kgbuild.documents.readers.pdf.layout.captions import NOTE, table_number
from kgbuild.documents.readers.pdf.layout.printed import PrintedParagraph
from kgbuild.documents.readers.pdf.layout.wrapping import BULLET, glue
from kgbuild.documents.readers.pdf.losses import Losses
from kgbuild.documents.readers.pdf.page import UNKNOWN
from kgbuild.documents.readers.pdf.tables.table import Table
from kgbuild.documents.repair.check_boxes import has_box

_FARTHEST_FLOAT = 2
"""How many pages a table may lie from the text that it belongs to."""


def assemble(
    blocks: Sequence[PrintedParagraph | Table], looks: Mapping[PrintedParagraph, Look], losses: Losses
) -> Document:
    writer = _Writer(losses)
    for block in _with_tables_where_cited(blocks):
        if isinstance(block, Table):
            writer.add_table(block)
        else:
            writer.add_paragraph(block, looks.get(block, Look(title=NO_TITLE)))
    return Document(
        writer.text.text,
        writer.paragraphs,
        page_starts=writer.page_starts,
        page_numbers=writer.page_numbers,
        warnings=losses.warnings(),
    )


def _with_tables_where_cited(blocks: Sequence[PrintedParagraph | Table]) -> list[PrintedParagraph | Table]:
    """A table floats to where there is room for it, which may be under the heading of another disease."""
    paragraphs = [
        (index, block)
        for index, block in enumerate(blocks)
        if isinstance(block, PrintedParagraph) and not block.is_aside
    ]
    places: dict[PrintedParagraph | Table, int] = {}
    for index, block in enumerate(blocks):
        places[block] = index
        before = blocks[index - 1]
        if isinstance(block, PrintedParagraph):
            if index and isinstance(before, Table) and block.is_aside and NOTE.match(block.text):
                places[block] = places[before]
        elif block.continues:
            places[block] = places[block.continues]
        elif index and not block.caption and isinstance(before, Table):
            places[block] = places[before]
        elif number := table_number(block.caption):
            mention = re.compile(rf"表\s*{re.escape(number)}(?![\d.\-]\d|\d)")
            near = (
                (at, paragraph)
                for at, paragraph in paragraphs
                if abs(paragraph.lines[-1].page - block.page) <= _FARTHEST_FLOAT
            )
            citing = [at for at, paragraph in near if mention.search(paragraph.text)]
            places[block] = max((at for at in citing if at < index), default=min(citing, default=index))
    return sorted(blocks, key=lambda block: (places[block], isinstance(block, Table) or block.is_aside))


class _Writer:
    def __init__(self, losses: Losses) -> None:
        self._losses = losses
        self.text = TextBuilder()
        self.paragraphs: list[Paragraph] = []
        self.page_starts: list[int] = []
        self.page_numbers: list[int] = []

    def add_paragraph(self, paragraph: PrintedParagraph, look: Look) -> None:
        parts = paragraph.parts()
        bullet = None if look.level is not None or has_box(paragraph.text) else BULLET.match(parts[0][1])
        if bullet:
            parts[0] = (parts[0][0], parts[0][1][bullet.end() :])
        if not any(text for _, text in parts):
            return
        depth = 1 if bullet and not paragraph.is_aside else 0
        self.paragraphs.append(Paragraph(self._add(parts), depth=depth, **look._asdict()))

    def add_table(self, table: Table) -> None:
        if caption := table.first.caption:
            self.paragraphs.append(Paragraph(self._add([(table.page, caption)]), title=NO_TITLE))
        for row, (group, cells) in enumerate(zip(["", *table.groups], [table.header, *table.rows], strict=True)):
            for column, text in [(0, group), *enumerate(cells)]:
                tail = table.tails.get(column) if row == len(table.rows) else None
                if text:
                    parts = [(table.page, text), *([(table.page + 1, glue(text, tail) + tail)] if tail else [])]
                    self.paragraphs.append(Paragraph(self._add(parts), cell=Cell(row, column)))
        if table.note:
            self.paragraphs.append(Paragraph(self._add([(table.page, table.note)]), title=NO_TITLE))

    def _add(self, parts: Sequence[tuple[int, str]]) -> Prose:
        offset = self.text.length
        for page, text in parts:
            if self.page_numbers[-1:] != [page]:
                self.page_starts.append(offset)
                self.page_numbers.append(page)
            self._losses.unknown_characters += [page] * text.count(UNKNOWN)
            offset += len(text)
        return self.text.add("".join(text for _, text in parts))
