"""The text field of a spreadsheet or a JSONL file, which may hold HTML."""

import html
import re

from kgbuild.documents.document import Document, Paragraph, verbatim
from kgbuild.documents.outline.arrangement import tidied
from kgbuild.documents.readers.html import parse_html
from kgbuild.documents.readers.html_source import prepared
from kgbuild.documents.readers.plain import lines_of
from kgbuild.documents.repair.lines import Line, join_lines

_HTML = re.compile(r"(?i)</(?:[pabi]|div|span|font|h[1-6]|li|t[dh]|strong|em|su[bp])>|<(?:br|p)\s*/?>")
_LAID_OUT = re.compile(r"(?i)<(?:p|br|div|h[1-6]|li|table)\b")
# A field that is partly HTML leaves ALT<ULN unescaped.
_LESS_THAN = re.compile(r"<(?![!?]|/?[a-zA-Z][\w:]*(?:\s[^<>]*=[^<>]*|\s*/?)>)", re.ASCII)


def has_html(text: str) -> bool:
    return bool(_HTML.search(text))


def text_document(title: str, text: str) -> Document:
    """Its text is the title, a line end and the field. Of HTML, only what a reader would see."""
    head = f"{title}\n" if title else ""
    if has_html(text):
        heading = f"<p>{html.escape(title)}</p>" if title else ""
        page = _page(text, heading)
        paragraphs = page.paragraphs[bool(title) :]
        return Document(page.text, [*_title(title), *tidied(paragraphs)], warnings=page.warnings)
    return Document(head + text, [*_title(title), *tidied(join_lines(list(lines_of(text, len(head)))))])


def plain_text(field: str) -> str:
    return _page(field).text if has_html(field) else field


def _title(title: str) -> list[Paragraph]:
    return join_lines([Line(Paragraph(verbatim(title, 0), level=0), may_continue=False)])


def _page(field: str, before: str = "") -> Document:
    source = _LESS_THAN.sub("&lt;", field)
    return parse_html(*prepared(before + (source if _LAID_OUT.search(source) else source.replace("\n", "<br>"))))[0]
