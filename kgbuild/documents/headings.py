"""Which paragraphs are headings, by the format's markup or by their form."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kgbuild.documents.document import Paragraph
from kgbuild.documents.heading_words import heading_words
from kgbuild.documents.numbering import Marker, read_marker
from kgbuild.text.spelling import folded

MARKED, ASPECT, BARE, LEAD_IN, ITEM = "marked", "【】", "bare", "lead-in", "item"

LONGEST_TITLE = 60
_LONGEST_BARE = 25
_TITLE_ALONE = re.compile(r"[^。,;:!?]{1,40}(?=:?$)")
_TITLE_BEFORE_TEXT = re.compile(r"[^。,;:!?\u3000]{1,25}?(?=\s*[\u3000:]|(?<=[一-鿿)])\s+[一-鿿])")
_NOT_A_TITLE = re.compile(
    r"[。,;:!?]|^[(①-⑳]|^[表图注][\s\d]|\d\s*(?:[mμnk]?[glu]\b|[mμ]g|ml|iu|%)|\d\D+\d.*[日天周次程]"
)
_LAST_SENTENCE = re.compile(r"[^。;!?]{1,40}(?=:$)")


class Heading(NamedTuple):
    style: str
    number: int
    """Its number, its level if it is marked, or its depth if it is a list item."""
    start: int
    end: int
    """The title within the paragraph. Empty for a numbered paragraph without one, which still ends its forerunner."""


def find_headings(paragraphs: Sequence[Paragraph]) -> list[Heading | None]:
    found = [
        _heading(paragraph, following)
        for paragraph, following in zip(paragraphs, [*paragraphs[1:], None], strict=False)
    ]
    _demote_listed_lines(paragraphs, found)
    return found


def _heading(paragraph: Paragraph, following: Paragraph | None) -> Heading | None:
    if paragraph.cell:
        return None
    if paragraph.title is not None:
        return None if paragraph.level is None else Heading(MARKED, paragraph.level, *paragraph.title)
    text = paragraph.prose.text
    marker = read_marker(text)
    if paragraph.level is not None:
        start = marker.length if marker and marker.length < len(text) else 0
        return Heading(MARKED, paragraph.level, start, min(len(text.rstrip("】〗：:")), start + LONGEST_TITLE))
    if marker:
        return _numbered(folded(text[: 2 * LONGEST_TITLE]), marker)
    if following is None:
        return None
    if paragraph.depth:
        leads = following.depth > paragraph.depth and len(text) <= LONGEST_TITLE
        return Heading(ITEM, paragraph.depth, 0, len(text.rstrip("：:")) if leads else 0)
    if len(text) <= _LONGEST_BARE:
        if heading_words().is_aspect(text) and text[0] not in "(（":
            return Heading(ASPECT, 0, 0, len(text.rstrip("：:")))
        if re.search("[一-鿿]|^[A-Z]{2,6}$", text) and not _NOT_A_TITLE.search(folded(text)):
            return Heading(BARE, 0, 0, len(text))
    tail = max(0, len(text) - LONGEST_TITLE)
    if lead := _LAST_SENTENCE.search(folded(text[tail:])):
        return Heading(LEAD_IN, 0, tail + lead.start(), tail + lead.end())
    return None


def _numbered(opening: str, marker: Marker) -> Heading:
    if marker.style == ASPECT:
        return Heading(ASPECT, 0, marker.length, opening.replace("〗", "】").index("】"))
    title = _TITLE_BEFORE_TEXT.match(opening, marker.length) or _TITLE_ALONE.match(opening, marker.length)
    return Heading(marker.style, marker.number, marker.length, title.end() if title else marker.length)


def _demote_listed_lines(paragraphs: Sequence[Paragraph], found: list[Heading | None]) -> None:
    """Short lines right under 【治疗】 or a colon are a list, up to one that plainly opens a section."""
    listing = False
    for index, heading in enumerate(found):
        if heading and heading.style == BARE:
            if listing and not _opens_a_section(paragraphs, found, index):
                found[index] = None
            else:
                listing = False
        else:
            text = paragraphs[index].prose.text
            alone = heading is not None and heading.end >= len(text) - 1
            listing = (
                alone
                and heading is not None
                and (heading.style == LEAD_IN or heading_words().is_aspect(text[heading.start : heading.end]))
            )


def _opens_a_section(paragraphs: Sequence[Paragraph], found: Sequence[Heading | None], index: int) -> bool:
    following, words = found[index + 1], heading_words()
    if following is None:
        is_text = paragraphs[index + 1].prose.text.endswith("。")
        return is_text and words.ends_like_a_name(words.core(paragraphs[index].prose.text))
    if following.style == ASPECT:
        return words.ends_like_a_name(words.core(paragraphs[index].prose.text))
    return following.style != MARKED and following.number == 1
