"""The headings that a page shows as such, by bookmark, type or number.

Items such as （一） and 1. in the size of the text are left to `documents/outline`, which nests them under these.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from kgbuild.core.statements import Range
from kgbuild.documents.outline.numbering import Marker
from kgbuild.documents.readers.pdf.bookmarks import Bookmarks
from kgbuild.documents.readers.pdf.layout.printed import PrintedParagraph
from kgbuild.documents.readers.pdf.layout.sheet import BodyType
from kgbuild.documents.readers.pdf.layout.wrapping import BULLET
from kgbuild.documents.readers.pdf.markers import DECIMAL, decimal_parts, read_number
from kgbuild.documents.readers.pdf.nesting import CHAPTERS, TITLE, Look, Open, n_above
from kgbuild.documents.readers.pdf.page import is_hanzi

_LONGEST_TITLE = 60
_HAS_WORDS = re.compile(r"[一-鿿]|^[\d.\s]*[A-Z][A-Za-z\d-]{1,9}$")
_NO_TITLE = re.compile("[。；;]|[，,、]$|[：:].{12}")
# Guidelines set these off in every section. They head a few lines, and none of the sections that follow.
_ADVICE = re.compile(r"(?:要点|提示|要点提示|推荐|推荐意见|推荐建议|专家建议|共识意见)\s?\d*[:：]?")
_RUN_IN = re.compile(r"[^。，,；;]{1,30}?(?=[\u3000：:])")
_IN_BRACKETS = re.compile("[^】〗]*")


class Heading(NamedTuple):
    level: int
    title: Range


def find_headings(
    paragraphs: Sequence[PrintedParagraph], body: BodyType, bookmarks: Bookmarks
) -> dict[PrintedParagraph, Heading]:
    paragraphs = [paragraph for paragraph in paragraphs if not paragraph.is_aside]
    numbers = _numbers(paragraphs, body)
    looks = _Looks(paragraphs, body)
    levels = [bookmarks.take(p.text, p.first.page) if len(p.text) <= 2 * _LONGEST_TITLE else None for p in paragraphs]
    # Some files list every heading at one level under their title.
    is_nested = len(set([level for level in levels if level is not None][1:])) > 1
    headings: dict[PrintedParagraph, Heading] = {}
    stack: list[Open] = []
    section: tuple[int, ...] = ()
    deepest_in_bold = 0
    for index, (paragraph, number) in enumerate(zip(paragraphs, numbers, strict=True)):
        level = levels[index]
        look = looks.of(paragraph, number, is_bookmarked=level is not None)
        if look is None:
            continue
        new = Open(look, number.number if number else 0, level if is_nested else None)
        is_plain = not look.style and look.rank == (0, 0) and new.bookmark is None
        if is_plain and _is_inside_a_list(numbers[index : index + 60], looks.major_styles):
            continue
        if look.style == DECIMAL:
            own = decimal_parts(paragraph.text)
            is_open = any(old.look.style == DECIMAL for old in stack)
            stands_out = look.size or level is not None or paragraph.first.line.glyphs[0].style.weight > body.weight
            if not stands_out and (look.depth <= deepest_in_bold or (is_open and not _comes_next(section, own))):
                continue
            deepest_in_bold = max(deepest_in_bold, look.depth if stands_out else 0)
            section = own
        stack[n_above(stack, new) :] = [new]
        headings[paragraph] = Heading(len(stack), _title_range(paragraph.text, number))
    return headings


class _Looks:
    def __init__(self, paragraphs: Sequence[PrintedParagraph], body: BodyType) -> None:
        self._body, self._title = body, _title(paragraphs, body)
        self._faces = defaultdict[int, Counter[str]](Counter)
        for placed in (placed for paragraph in paragraphs for placed in paragraph.lines):
            self._faces[placed.page][placed.line.style.face] += placed.line.n_hanzi
        # In a label 【禁忌】 comes once and heads all else. In a book it comes again under each numbered drug.
        aspects = [paragraph.text.partition("】")[0] for paragraph in paragraphs if paragraph.text.startswith("【")]
        is_label = len(set(aspects)) > 0.8 * len(aspects)
        self.major_styles = (*CHAPTERS, "一、", DECIMAL, *["【】"] * is_label)

    def of(self, paragraph: PrintedParagraph, number: Marker | None, is_bookmarked: bool) -> Look | None:
        """None for what is no heading, or is left to the outline."""
        if paragraph is self._title:
            return Look(style=TITLE)
        first, is_title = paragraph.first, _is_title_like(paragraph)
        size = round(first.line.size) if self._body.is_large(first.line) and is_title else 0
        if number:
            is_major = number.style in self.major_styles and (is_title or number.style not in CHAPTERS)
            depth = len(decimal_parts(paragraph.text))
            return Look(size, number.style, depth) if is_major or size or is_bookmarked else None
        if self._opens_in_bold(paragraph):
            return Look(depth=2)
        if not is_bookmarked and (not is_title or _ADVICE.fullmatch(paragraph.text)):
            return None
        is_centred = first.is_centred and first.indent > 2.5
        if size or is_bookmarked or all(self._body.is_bold(placed.line) for placed in paragraph.lines):
            return Look(size, is_centred=is_centred)
        if (
            is_centred
            and first.indent > 4
            and len(paragraph.lines) == 1
            and first.line.n_hanzi > len(paragraph.text) / 2
        ):
            return Look(is_centred=True)
        return Look(depth=1) if first.is_underlined or self._has_its_own_face(paragraph) else None

    def _opens_in_bold(self, paragraph: PrintedParagraph) -> bool:
        """With a title that a wide blank parts from the text."""
        title, line = _RUN_IN.match(paragraph.text), paragraph.first.line
        if not title or paragraph.text[title.end()] != "\u3000" or _ADVICE.fullmatch(title[0]) or len(title[0]) < 2:
            return False
        return (
            line.glyphs[0].style.weight > self._body.weight >= line.glyphs[-1].style.weight and "。" in paragraph.text
        )

    def _has_its_own_face(self, paragraph: PrintedParagraph) -> bool:
        """Many files name their fonts F1 and F2, which says nothing of their weight."""
        faces = self._faces[paragraph.first.page]
        own = {glyph.style.face for glyph in paragraph.first.line.glyphs if is_hanzi(glyph.text)}
        return len(own) == 1 and faces[own.pop()] < 0.15 * faces.total() and not re.search("[，,：:]", paragraph.text)


def _is_title_like(paragraph: PrintedParagraph) -> bool:
    text = paragraph.text
    is_short = len(paragraph.lines) <= 3 and len(text) <= _LONGEST_TITLE
    return is_short and bool(_HAS_WORDS.search(text)) and not _NO_TITLE.search(text) and not BULLET.match(text)


def _title(paragraphs: Sequence[PrintedParagraph], body: BodyType) -> PrintedParagraph | None:
    """The largest print of the first page, if no other heading looks like it."""
    large = [p for p in paragraphs if body.is_large(p.first.line) and _is_title_like(p) and not read_number(p.text)]
    opening = [paragraph for paragraph in large if paragraph.first.page == paragraphs[0].first.page]
    title = max(opening, key=lambda paragraph: paragraph.first.line.size, default=None)
    if title is None or any(p is not title and p.first.line.has_size(title.first.line.size) for p in large):
        return None
    return title


def _numbers(paragraphs: Sequence[PrintedParagraph], body: BodyType) -> list[Marker | None]:
    """2.5 opens a heading only in bold, or where there is a 2.4, 2.6 or 2.5.1: otherwise it may be a dose."""
    parts = [decimal_parts(paragraph.text) for paragraph in paragraphs]
    numbers = [read_number(paragraph.text) for paragraph in paragraphs]
    known = {own for own, number in zip(parts, numbers, strict=True) if number and number.style == DECIMAL}

    def is_section(paragraph: PrintedParagraph, own: tuple[int, ...]) -> bool:
        line = paragraph.first.line
        if body.is_bold(line) or body.is_large(line) or line.glyphs[0].style.weight > body.weight:
            return True
        relatives = [(*own, 1), (*own[:-1], own[-1] - 1), (*own[:-1], own[-1] + 1)]
        is_item = len(own) == 1 and (*own, 1) not in known and not _is_title_like(paragraph)
        return not is_item and any(relative in known for relative in relatives)

    return [
        None if number and number.style == DECIMAL and not is_section(paragraph, own) else number
        for paragraph, own, number in zip(paragraphs, parts, numbers, strict=True)
    ]


def _comes_next(section: tuple[int, ...], new: tuple[int, ...]) -> bool:
    """And is not the number of an item or a code. One number may have been missed."""
    steps = [after - before for before, after in zip_longest(section, new, fillvalue=0) if after != before]
    return bool(steps) and 0 < steps[0] <= 2


def _is_inside_a_list(coming: Sequence[Marker | None], major_styles: Sequence[str]) -> bool:
    """A bold line between （一） and （二） must not close the list."""
    opened = set()
    for number in filter(None, coming):
        if number.style in major_styles:
            return False
        if number.number > 1 and number.style not in opened:
            return True
        opened.add(number.style)
    return False


def _title_range(text: str, number: Marker | None) -> Range:
    """Empty for a numbered paragraph with no title, which still ends the section before it."""
    start = number.length if number and number.length < len(text) else 0
    is_bracketed = number is not None and number.style == "【】"
    if is_bracketed or len(text) - start > _LONGEST_TITLE or re.search("[。；;]", text):
        title = (_IN_BRACKETS if is_bracketed else _RUN_IN).match(text, start)
        return start, title.end() if title else start
    return start, len(text.rstrip("：:"))
