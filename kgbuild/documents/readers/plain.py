"""Plain text."""

import re
from collections.abc import Iterator

from kgbuild.documents.document import Document, Paragraph, verbatim
from kgbuild.documents.readers.decoding import decode
from kgbuild.documents.repair.lines import Line, join_lines
from kgbuild.documents.repair.trust import no_text

_LINE = re.compile(r"([^\r\n\u2028\u2029\x85]*)(?:\r\n|[\r\n\u2028\u2029\x85]|\Z)")


def lines_of(text: str, offset: int = 0) -> Iterator[Line]:
    return (Line(Paragraph(verbatim(line[1], offset + line.start()))) for line in _LINE.finditer(text))


def parse_text(text: str) -> Document:
    return Document(text, join_lines(list(lines_of(text))))


def read_text(data: bytes, encoding: str | None = None) -> Document:
    document = parse_text(decode(data, encoding))
    if document.text.strip() and not document.paragraphs:
        raise no_text("control characters and bullets")
    return document
