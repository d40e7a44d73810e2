"""Which paragraphs are headings, by the format's markup or by their form."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from kgbuild.documents.document import NO_TITLE, Paragraph
from kgbuild.documents.outline.heading_words import heading_words
from kgbuild.documents.outline.numbering import CHAPTERS, SECTIONS, Marker, read_marker, read_number
from kgbuild.text.spelling import folded

# The styles of heading, beside those of numbers.
TITLE = "title"
ASPECT = "【】"  # 【治疗】, or such a word alone on its line.
BARE = "bare"  # Any other title with no number.
LABEL = "label"  # 多奈哌齐：
QUESTION = "question"
ASIDE = "aside"  # 要点提示
LEAD_IN = "lead-in"  # The sentence that leads into a list.
ITEM = "item"  # Of a bulleted list.

TITLE_LEVEL = -2
"""Above all levels that a format gives."""
PLAIN = 10_000
"""The level of a heading that the format does not mark."""

LONGEST_TITLE = 60
_LONGEST_BARE = 25
_LONGEST_RUN = 3
# An English name in brackets counts as one character, whatever it holds.
_OF_A_TITLE = r"(?:\([a-z][ -'*-~‐‑–]{3,70}\)|[^。,;:!?\u3000])"
_TITLE_ALONE = re.compile(rf"(?:{_OF_A_TITLE}|\u3000){{1,40}}(?=:?$)")
_TITLE_BEFORE_TEXT = re.compile(
    rf"{_OF_A_TITLE}{{1,25}}?(?=\s*[\u3000:]|(?<=[一-鿿)])\s+[一-鿿])|[^。;:!?\u3000]{{1,30}}(?=\u3000[^\u3000]{{20}})"
)
_NOT_A_TITLE = re.compile(
    r"[。,;:!?]|^[(①-⒛]|^[a-e][.、]|^[表图注][\s\d]|\d\s*(?:[mμnk]?[glu]\b|[mμ]g|ml|iu|%)|\d\D+\d.*[日天周次程]"
    r"|[、的和或与及√]$|^[^(]*\)|\([^)]*$|《[^》]*$|[<>≤≥]\s*\d"
)
_LABEL = re.compile(r"[^。,;:!?]{2,25}(?=\s*:$)")
QUESTION_MARK = re.compile(r"(?:问|Q|(?:临床)?问题)\s*[\d一二三四五六七八九十]*\s*[:：]\s*(?=\S)")
# Bold type also stresses a warning, a dose or a word in a list.
_MAY_BE_BOLD_TITLE = re.compile(r"(?!.*(?:!|:.|\d\s*(?:[mμ]?g|ml)\b|[禁慎忌]用$(?<=.{7})))(?=.*[a-z一-鿿])")
_UNSPACED_NUMBER = re.compile(r"\d{1,2}(?=[一-鿿])")


@dataclass(slots=True)
class Heading:
    paragraph: int
    text: str
    """The whole paragraph's."""
    style: str
    start: int
    end: int
    """The title within the paragraph. Empty for a numbered paragraph without one, which still ends its forerunner."""
    numbers: tuple[int, ...] = ()
    """For a list item, its depth."""
    level: int = PLAIN
    is_bold: bool = False
    is_flat: bool = False
    """Whether the document's marked headings all have one level, as converters from PDF write them."""
    recurs: bool = False
    """For an aspect that is set off: whether it comes twice under one parent, each time for another subject."""
    is_outermost: bool = False
    """Whether its series runs once through a document that has a title, so that it needs no other heading above."""

    @property
    def title(self) -> str:
        return self.text[self.start : self.end]

    @property
    def is_alone(self) -> bool:
        """Whether its line has nothing after the title."""
        return self.start < self.end >= len(self.text) - 2

    @property
    def is_bracketed(self) -> bool:
        return self.text[0] in "【〖"

    @property
    def names_a_disease(self) -> bool:
        return heading_words().names_a_disease(self.title)

    @property
    def is_set_off(self) -> bool:
        return self.level < PLAIN or self.is_bold

    def is_next(self, other: "Heading") -> bool:
        return self.paragraph == other.paragraph + 1

    def follows(self, other: "Heading") -> bool:
        """Whether it has the next number of the other's series."""
        return (
            self.style == other.style
            and bool(self.numbers)
            and self.numbers == (*other.numbers[:-1], other.numbers[-1] + 1)
        )

    def lies_under(self, other: "Heading") -> bool:
        """As 2.1.3 does under 2.1."""
        return self.numbers[:-1][: len(other.numbers)] == other.numbers


def find_headings(paragraphs: Sequence[Paragraph]) -> list[Heading | None]:
    found = [_heading(paragraphs, index, marker) for index, marker in enumerate(_markers(paragraphs))]
    _demote_listed_lines(paragraphs, found)
    _demote_debris(found)
    return found


def _markers(paragraphs: Sequence[Paragraph]) -> list[Marker | None]:
    """2.5 may be a dose. It is a number where its line is set off, or where there is a 2.4, 2.6 or 2.5.1."""
    doubtful = [None if own.cell else read_number(own.prose.text) for own in paragraphs]
    known = {marker.numbers for marker in doubtful if marker and marker.style in SECTIONS and marker.style[0] == "1"}

    def is_sure(paragraph: Paragraph, marker: Marker) -> bool:
        if paragraph.level is not None or paragraph.is_bold or marker.style[0] != "1" or marker.style not in SECTIONS:
            return True
        is_titled = len(marker.numbers) > 1 or _TITLE_ALONE.match(folded(paragraph.prose.text[:120]), marker.length)
        return (*marker.numbers, 1) in known or bool(is_titled and known & _beside(marker))

    def marker_of(paragraph: Paragraph, marker: Marker | None) -> Marker | None:
        if marker:
            if is_sure(paragraph, marker):
                return marker
            is_count = marker.style == "1" and re.search("[，。]", paragraph.prose.text) and not known & _beside(marker)
            return None if is_count else read_marker(paragraph.prose.text)
        unspaced = paragraph.level is not None and _UNSPACED_NUMBER.match(paragraph.prose.text)
        if unspaced and read_number(f"{unspaced[0]} {paragraph.prose.text[unspaced.end() :]}"):
            marker = Marker("1", (int(unspaced[0]),), unspaced.end())
            return marker if known & _beside(marker) else None
        return None

    return list(map(marker_of, paragraphs, doubtful))


def _beside(marker: Marker) -> set[tuple[int, ...]]:
    *parents, last = marker.numbers
    return {(*parents, last - 1), (*parents, last + 1)}


def _heading(paragraphs: Sequence[Paragraph], index: int, marker: Marker | None) -> Heading | None:
    paragraph, following = paragraphs[index], paragraphs[index + 1 : index + 2]
    text, level = paragraph.prose.text, PLAIN if paragraph.level is None else paragraph.level
    if paragraph.cell or paragraph.title == NO_TITLE:
        return None
    if level == TITLE_LEVEL:
        return Heading(index, text, TITLE, 0, min(len(text), LONGEST_TITLE), level=level)
    is_short = len(text) <= LONGEST_TITLE and not re.search("[。；;]", text)
    is_bracketed = marker is not None and marker.style == ASPECT
    if (is_short or paragraph.title or is_bracketed) and heading_words().is_aside(
        re.split("\u3000|(?<=】)", text[:80])[0]
    ):
        title = _opening_title(text, marker) if marker and is_bracketed else _whole_title(text, None)
        return Heading(index, text, ASIDE, *paragraph.title or title, level=level)
    if paragraph.title:
        return Heading(index, text, LABEL, *paragraph.title)
    if marker:
        is_whole = level < PLAIN or (
            is_short and marker.length < len(text) and _is_all_title(text, marker, paragraph.is_bold)
        )
        start, end = _whole_title(text, marker) if is_whole else _opening_title(text, marker)
        return Heading(index, text, marker.style, start, end, marker.numbers, level, paragraph.is_bold)
    if text in ("附录", "附件") and (level < PLAIN or paragraph.is_bold):
        return Heading(index, text, "篇", 0, len(text), (0,), level)
    if mark := QUESTION_MARK.match(text):
        return Heading(index, text, QUESTION, mark.end(), min(len(text), mark.end() + LONGEST_TITLE), level=level)
    if level < PLAIN or (paragraph.is_bold and is_short and _MAY_BE_BOLD_TITLE.match(folded(text))):
        return _set_off(Heading(index, text, BARE, *_whole_title(text, None), level=level, is_bold=paragraph.is_bold))
    if not following:
        return None
    if paragraph.depth:
        leads = following[0].depth > paragraph.depth and len(text) <= LONGEST_TITLE
        return Heading(index, text, ITEM, 0, len(text.rstrip("：:")) if leads else 0, (paragraph.depth,))
    if is_short and text[-1] in "？?" and following[0].prose.text[-1] not in "？?":
        return Heading(index, text, QUESTION, 0, len(text))
    return _short_line(index, text) if len(text) <= _LONGEST_BARE else None


def _set_off(heading: Heading) -> Heading:
    if heading_words().is_aspect(heading.title):
        heading.style = ASPECT
    elif heading.text.endswith((":", "：")) and not heading.names_a_disease:
        heading.style = LABEL if heading.level == PLAIN else ASPECT
    return heading


def _is_all_title(text: str, marker: Marker, is_bold: bool) -> bool:
    """For a short numbered line with no full stop."""
    rest = text[marker.length :].rstrip("：:")
    if marker.style in CHAPTERS or text[-1] in "？?" or QUESTION_MARK.match(rest):
        return True
    is_section = marker.style in SECTIONS and (marker.style != "1" or "，" not in rest) and text[-1] not in "，、："
    return (is_bold or is_section) and marker.style != ASPECT and not re.search("[\u3000：:]", rest)


def _whole_title(text: str, marker: Marker | None) -> tuple[int, int]:
    start = marker.length if marker and marker.length < len(text) else 0
    start = mark.end() if (mark := QUESTION_MARK.match(text, start)) else start
    return start, min(max(len(text.rstrip("】〗：:。 ")), start), start + LONGEST_TITLE)


def _opening_title(text: str, marker: Marker) -> tuple[int, int]:
    opening = folded(text[: 2 * LONGEST_TITLE])
    if marker.style == ASPECT:
        return marker.length, opening.replace("〗", "】").index("】")
    title = _TITLE_BEFORE_TEXT.match(opening, marker.length) or _TITLE_ALONE.match(opening, marker.length)
    if title or marker.style not in SECTIONS:
        return marker.length, title.end() if title else marker.length
    return marker.length, marker.length + len(heading_words().opening_aspect(text[marker.length : marker.length + 31]))


def _short_line(index: int, text: str) -> Heading | None:
    if heading_words().is_aspect(text) and text[0] not in "(（":
        return Heading(index, text, ASPECT, 0, len(text.rstrip("：:")))
    if re.search("[一-鿿]|^[A-Z]{2,6}$", text) and not _NOT_A_TITLE.search(folded(text)):
        return Heading(index, text, BARE, 0, len(text))
    if (label := _LABEL.match(folded(text))) and not heading_words().ends_like_a_lead_in(label[0]):
        return Heading(index, text, LABEL, 0, label.end())
    return None


def _demote_listed_lines(paragraphs: Sequence[Paragraph], found: list[Heading | None]) -> None:
    """Short lines right under 【治疗】 or a colon are a list, up to one that plainly opens a section."""
    listing, aspects = False, set[str]()
    for index, heading in enumerate(found):
        text = paragraphs[index].prose.text
        if heading and heading.style == BARE and not heading.is_set_off:
            if listing and not _opens_a_section(paragraphs, found, index, aspects):
                found[index] = None
            else:
                listing = False
        else:
            title = heading.title if heading else ""
            if heading and heading.style == ASPECT:
                aspects.add(title)
            is_alone = heading is not None and heading.end >= len(text) - 1
            listing = text.endswith((":", "：")) or (is_alone and heading_words().is_aspect(title))


def _demote_debris(found: list[Heading | None]) -> None:
    """Many short lines in a row are what is left of a table or a chart. Only the last can be a title."""
    for is_bare, run in groupby(
        enumerate(list(found)), lambda own: own[1] and own[1].style == BARE and not own[1].is_set_off
    ):
        places = [index for index, _ in run]
        if is_bare and len(places) > _LONGEST_RUN:
            following = found[places[-1] + 1]
            opens = following and (following.style == ASPECT or following.numbers == (1,))
            for index in places[: -1 if opens else None]:
                found[index] = None


def _opens_a_section(
    paragraphs: Sequence[Paragraph], found: Sequence[Heading | None], index: int, aspects_so_far: set[str]
) -> bool:
    """It does if it names a disease or what the next line is about, or if the aspects or numbers start anew."""
    line, text, following = paragraphs[index].prose.text, paragraphs[index + 1].prose.text, found[index + 1]
    words = heading_words()
    is_a_disease = words.names_a_disease(line)
    if following is None:
        return text.endswith("。") and (is_a_disease or text.startswith(line))
    if following.level < PLAIN:
        return False
    if following.style == ASPECT:
        return is_a_disease or following.title in aspects_so_far or words.is_drug_aspect(following.title)
    return following.numbers[-1:] == (1,)
