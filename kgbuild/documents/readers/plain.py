"""Plain text."""

import re
from collections.abc import Iterator, Sequence

from kgbuild.documents.document import Document, Paragraph, verbatim
from kgbuild.documents.outline.arrangement import arranged
from kgbuild.documents.readers.decoding import decode
from kgbuild.documents.repair.lines import Line, join_lines
from kgbuild.documents.repair.merged_columns import parted_columns
from kgbuild.documents.repair.page_margins import without_footnotes, without_margins
from kgbuild.documents.repair.trust import no_text
from kgbuild.documents.repair.wrapping import marked_where_broken

_LINE = re.compile(r"([^\r\n\u2028\u2029\x85]*)(?:\r\n|[\r\n\u2028\u2029\x85]|\Z)")


def lines_of(text: str, offset: int = 0) -> Iterator[Line]:
    return (Line(Paragraph(verbatim(line[1], offset + line.start()))) for line in _LINE.finditer(text))


def from_lines(text: str, lines: Sequence[Line], stated_title: str = "") -> Document:
    """For text and Markdown, which may have been copied from printed pages."""
    ordered, warnings = parted_columns(without_margins(lines))
    paragraphs = join_lines(marked_where_broken(without_footnotes(ordered)))
    return arranged(Document(text, paragraphs, warnings=warnings), stated_title)


def parse_text(text: str) -> Document:
    return from_lines(text, list(lines_of(text)))


def read_text(data: bytes, encoding: str | None = None) -> Document:
    document = parse_text(decode(data, encoding))
    if document.text.strip() and not document.paragraphs:
        raise no_text("control characters, bullets, page numbers and references")
    return document
