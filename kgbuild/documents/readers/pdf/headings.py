"""How a page sets lines off from its text: by bookmark, size, place or type. `documents/outline` weighs that."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kgbuild.core.statements import Range
from kgbuild.documents.outline.headings import LONGEST_TITLE
from kgbuild.documents.outline.numbering import read_number
from kgbuild.documents.readers.pdf.bookmarks import Bookmarks
from kgbuild.documents.readers.pdf.layout.printed import PrintedParagraph
from kgbuild.documents.readers.pdf.layout.sheet import BodyType
from kgbuild.documents.readers.pdf.layout.wrapping import BULLET
from kgbuild.documents.readers.pdf.page import is_hanzi

_HAS_WORDS = re.compile(r"[一-鿿]|^[\d.\s]*[A-Z][A-Za-z\d-]{1,9}$")
_NO_TITLE = re.compile("[。；;]|[，,、]$|[：:].{12}")
_RUN_IN = re.compile(r"[^。，,；;：:\u3000]{2,30}(?=\u3000)")
_BODY_LEVEL = 1000
"""Levels by size count down from here, so that they lie under those of bookmarks."""


class Look(NamedTuple):
    """As the fields of a `Paragraph`."""

    level: int | None = None
    is_bold: bool = False
    title: Range | None = None


def find_looks(
    paragraphs: Sequence[PrintedParagraph], body: BodyType, bookmarks: Bookmarks
) -> dict[PrintedParagraph, Look]:
    paragraphs = [paragraph for paragraph in paragraphs if not paragraph.is_aside]
    looks = _Looks(paragraphs, body)
    levels = [bookmarks.take(p.text, p.first.page) if len(p.text) <= 2 * LONGEST_TITLE else None for p in paragraphs]
    # Some files list every heading at one level under their title.
    is_nested = len(set([level for level in levels if level is not None][1:])) > 1
    found = {
        paragraph: Look(level + 1) if level is not None and is_nested else looks.of(paragraph, level is not None)
        for paragraph, level in zip(paragraphs, levels, strict=True)
    }
    if title := _title(paragraphs, body):
        found[title] = Look(0)
    return found


class _Looks:
    def __init__(self, paragraphs: Sequence[PrintedParagraph], body: BodyType) -> None:
        self._body = body
        self._faces = defaultdict[int, Counter[str]](Counter)
        for placed in (placed for paragraph in paragraphs for placed in paragraph.lines):
            self._faces[placed.page][placed.line.style.face] += placed.line.n_hanzi

    def of(self, paragraph: PrintedParagraph, is_bookmarked: bool) -> Look:
        first, text, is_title = paragraph.first, paragraph.text, _is_title_like(paragraph)
        size = round(first.line.size) if self._body.is_large(first.line) and is_title else 0
        opens_in_bold = first.line.glyphs[0].style.weight > self._body.weight
        if read_number(text):
            return Look(_level(size, False), is_bookmarked or opens_in_bold or self._body.is_bold(first.line))
        # A bold title, which a wide blank parts from its text.
        title = _RUN_IN.match(text) if opens_in_bold and "。" in text else None
        if title and first.line.glyphs[-1].style.weight <= self._body.weight:
            return Look(title=title.span())
        if not is_bookmarked and not is_title:
            return Look()
        if size or is_bookmarked or all(self._body.is_bold(placed.line) for placed in paragraph.lines):
            return Look(_level(size, first.is_centred and first.indent > 2.5), is_bold=True)
        if first.is_centred and first.indent > 4 and len(paragraph.lines) == 1 and first.line.n_hanzi > len(text) / 2:
            return Look(_level(0, True))
        return Look(is_bold=first.is_underlined or self._has_its_own_face(paragraph))

    def _has_its_own_face(self, paragraph: PrintedParagraph) -> bool:
        """Many files name their fonts F1 and F2, which says nothing of their weight."""
        faces = self._faces[paragraph.first.page]
        own = {glyph.style.face for glyph in paragraph.first.line.glyphs if is_hanzi(glyph.text)}
        return len(own) == 1 and faces[own.pop()] < 0.15 * faces.total() and not re.search("[，,：:]", paragraph.text)


def _is_title_like(paragraph: PrintedParagraph) -> bool:
    text = paragraph.text
    is_short = len(paragraph.lines) <= 3 and len(text) <= LONGEST_TITLE
    return is_short and bool(_HAS_WORDS.search(text)) and not _NO_TITLE.search(text) and not BULLET.match(text)


def _title(paragraphs: Sequence[PrintedParagraph], body: BodyType) -> PrintedParagraph | None:
    """The largest print of the first page, if no other heading looks like it."""
    large = [p for p in paragraphs if body.is_large(p.first.line) and _is_title_like(p) and not read_number(p.text)]
    opening = [paragraph for paragraph in large if paragraph.first.page == paragraphs[0].first.page]
    title = max(opening, key=lambda paragraph: paragraph.first.line.size, default=None)
    if title is None or any(p is not title and p.first.line.has_size(title.first.line.size) for p in large):
        return None
    return title


def _level(size: int, is_centred: bool) -> int | None:
    """`size` is 0 for that of the text."""
    return max(_BODY_LEVEL - 2 * size - is_centred, 1) if size or is_centred else None
