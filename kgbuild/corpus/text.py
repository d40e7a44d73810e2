"""Plain text."""

import re
from collections.abc import Iterator

import chardet

from kgbuild.corpus.document import Document, Paragraph, verbatim
from kgbuild.corpus.lines import Line, join_lines
from kgbuild.errors import UnreadableFile

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "gb18030", "big5", "utf-16"]
LINE_END = re.compile(r"\r\n|\r|\n")
_LINE = re.compile(r"([^\r\n\u2028\u2029\x85]*)(?:\r\n|[\r\n\u2028\u2029\x85]|\Z)")


def decode(data: bytes) -> str:
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        raise UnreadableFile("it is binary, or text in another encoding than UTF-8, GB18030, Big5 or UTF-16")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise UnreadableFile(f"byte {error.start} is not valid {encoding}; save the file again as UTF-8") from error


def json_lines(data: bytes) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers. Files joined by `cat` have byte-order marks inside."""
    lines = (line.lstrip("\ufeff") for line in LINE_END.split(decode(data)))
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def lines_of(text: str, offset: int = 0) -> Iterator[Line]:
    return (Line(Paragraph(verbatim(line[1], offset + line.start()))) for line in _LINE.finditer(text))


def parse_text(text: str) -> Document:
    return Document(text, join_lines(list(lines_of(text))))


def read_text(data: bytes) -> Document:
    return parse_text(decode(data))
