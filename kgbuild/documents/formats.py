"""Which reader a file gets, by its suffix."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.document import Document
from kgbuild.documents.readers.html import read_html
from kgbuild.documents.readers.legacy_office import MODERN_SUFFIXES, modernised
from kgbuild.documents.readers.markdown import read_markdown
from kgbuild.documents.readers.pdf.ocr.extra import ocr_version
from kgbuild.documents.readers.pdf.reader import read_pdf
from kgbuild.documents.readers.plain import read_text
from kgbuild.documents.readers.read_errors import parsing
from kgbuild.documents.readers.rows import Fields, read_rows
from kgbuild.documents.readers.word import read_docx
from kgbuild.documents.repair.trust import judged

MAX_TEXT_MB, MAX_BINARY_MB = 100, 500

_TEXT: dict[str, Callable[[bytes, str | None], Document]] = {
    ".txt": read_text,
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".html": read_html,
    ".htm": read_html,
}
_WORD = (".docx", ".doc", ".wps", ".rtf")
_BY_ROW = (".jsonl", ".csv", ".tsv", ".xlsx", ".xls", ".et")
_BINARY = (".docx", ".pdf", ".xlsx", *MODERN_SUFFIXES)
_WEB_PAGE = re.compile(rb"(?i)<(?:html|table)\b")

READABLE = (*_TEXT, *_WORD, ".pdf", *_BY_ROW)


def is_corpus_file(path: Path) -> bool:
    return path.suffix.lower() in READABLE


def reading_tools(path: Path) -> str:
    """The optional packages on which the file's reading depends, so that it is read again when they change."""
    return f"+ocr{version}" if path.suffix.lower() == ".pdf" and (version := ocr_version()) else ""


def read_file(path: Path, fields: Fields) -> Iterable[Document]:
    suffix = path.suffix.lower()
    if os.path.isdir(path):
        raise UnreadableFile("it is a folder; name the files in it")
    if not is_corpus_file(path):
        raise UnreadableFile(f"its format is unsupported; kgbuild reads {' '.join(READABLE)}")
    try:
        size, limit = path.stat().st_size, MAX_BINARY_MB if suffix in _BINARY else MAX_TEXT_MB
        if size > limit * 1e6:
            raise UnreadableFile(f"it has {size / 1e6:.0f} MB, past the limit of {limit} MB; split it")
        if not path.is_file():
            raise UnreadableFile("it is not a regular file")
        data = path.read_bytes()
    except OSError as error:
        raise UnreadableFile(error.strerror) from error
    if suffix in MODERN_SUFFIXES and _is_web_page(data):
        suffix = ".html"
    with parsing(suffix):
        if suffix in _BY_ROW:
            return read_rows(data, suffix, fields)
        if suffix == ".pdf":  # Its reader judges each page.
            return [read_pdf(data)]
        if suffix in _WORD:
            return [judged(read_docx(data if suffix == ".docx" else modernised(data, suffix)))]
        return [judged(_TEXT[suffix](data, fields.encoding))]


def _is_web_page(data: bytes) -> bool:
    """Sites often export HTML under the name .doc or .xls, since Office opens it."""
    start = data[:1000].removeprefix(b"\xef\xbb\xbf").lstrip()
    return start.startswith(b"<") and b"mso-application" not in start and bool(_WEB_PAGE.search(start))
