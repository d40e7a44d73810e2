"""Which paragraphs are headings, by the format's markup or by their form."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kgbuild.documents.document import Paragraph
from kgbuild.documents.outline.heading_words import heading_words
from kgbuild.documents.outline.numbering import Marker, read_marker
from kgbuild.text.spelling import folded

# The styles of heading, beside those of numbers: by the format's markup; 【治疗】; a short line; 多奈哌齐：; a sentence
# that leads into a list; and an item of a bulleted list.
MARKED, ASPECT, BARE, LABEL, LEAD_IN, ITEM = "marked", "【】", "bare", "label", "lead-in", "item"

LONGEST_TITLE = 60
_LONGEST_BARE = 25
_TITLE_ALONE = re.compile(r"[^。,;:!?]{1,40}(?=:?$)")
_TITLE_BEFORE_TEXT = re.compile(r"[^。,;:!?\u3000]{1,25}?(?=\s*[\u3000:]|(?<=[一-鿿)])\s+[一-鿿])")
_NOT_A_TITLE = re.compile(
    r"[。,;:!?]|^[(①-⑳]|^[表图注][\s\d]|\d\s*(?:[mμnk]?[glu]\b|[mμ]g|ml|iu|%)|\d\D+\d.*[日天周次程]"
)
_LABEL = re.compile(r"[^。,;:!?]{2,25}(?=\s*:$)")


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
        if (label := _LABEL.match(folded(text))) and not heading_words().ends_like_a_lead_in(label[0]):
            return Heading(LABEL, 0, 0, label.end())
    return None


def _numbered(opening: str, marker: Marker) -> Heading:
    if marker.style == ASPECT:
        return Heading(ASPECT, 0, marker.length, opening.replace("〗", "】").index("】"))
    title = _TITLE_BEFORE_TEXT.match(opening, marker.length) or _TITLE_ALONE.match(opening, marker.length)
    return Heading(marker.style, marker.number, marker.length, title.end() if title else marker.length)


def _demote_listed_lines(paragraphs: Sequence[Paragraph], found: list[Heading | None]) -> None:
    """Short lines right under 【治疗】 or a colon are a list, up to one that plainly opens a section."""
    listing, aspects = False, set[str]()
    for index, heading in enumerate(found):
        text = paragraphs[index].prose.text
        if heading and heading.style == BARE:
            if listing and not _opens_a_section(paragraphs, found, index, aspects):
                found[index] = None
            else:
                listing = False
        else:
            title = text[heading.start : heading.end] if heading else ""
            if heading and heading.style == ASPECT:
                aspects.add(title)
            is_alone = heading is not None and heading.end >= len(text) - 1
            listing = text.endswith((":", "：")) or (is_alone and heading_words().is_aspect(title))


def _opens_a_section(
    paragraphs: Sequence[Paragraph], found: Sequence[Heading | None], index: int, aspects_so_far: set[str]
) -> bool:
    """It does if it names a disease or what the next line is about, or if the aspects or numbers start anew."""
    line, text, following = paragraphs[index].prose.text, paragraphs[index + 1].prose.text, found[index + 1]
    words = heading_words()
    is_a_disease = words.ends_like_a_name(words.core(line))
    if following is None:
        return text.endswith("。") and (is_a_disease or text.startswith(line))
    if following.style == ASPECT:
        title = text[following.start : following.end]
        return is_a_disease or title in aspects_so_far or words.is_drug_aspect(title)
    return following.style != MARKED and following.number == 1
