"""Which paragraphs are headings, by the format's markup or by their form."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from kgbuild.documents.document import Paragraph
from kgbuild.documents.outline.heading_words import heading_words
from kgbuild.documents.outline.numbering import CHAPTERS, SECTIONS, Marker, read_marker, read_number
from kgbuild.text.spelling import folded

# The styles of heading, beside those of numbers: the document's title; 【治疗】; a short line; 多奈哌齐：; 要点提示; a
# sentence that leads into a list; and an item of a bulleted list.
TITLE, ASPECT, BARE, LABEL, ASIDE, LEAD_IN, ITEM = "title", "【】", "bare", "label", "aside", "lead-in", "item"
PLAIN = 10_000
"""The level of a heading that the format does not mark."""

LONGEST_TITLE = 60
_LONGEST_BARE = 25
_TITLE_ALONE = re.compile(r"[^。,;:!?]{1,40}(?=:?$)")
_TITLE_BEFORE_TEXT = re.compile(r"[^。,;:!?\u3000]{1,25}?(?=\s*[\u3000:]|(?<=[一-鿿)])\s+[一-鿿])")
_NOT_A_TITLE = re.compile(
    r"[。,;:!?]|^[(①-⑳]|^[表图注][\s\d]|\d\s*(?:[mμnk]?[glu]\b|[mμ]g|ml|iu|%)|\d\D+\d.*[日天周次程]"
)
_LABEL = re.compile(r"[^。,;:!?]{2,25}(?=\s*:$)")
_DRUG_LABEL = re.compile(".{2,40}说明书")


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
    """For a marked aspect: whether it comes twice under one parent, so that each belongs to a subject beside it."""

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
        return heading_words().ends_like_a_name(heading_words().core(self.title))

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
    headings = [heading for heading in found if heading]
    _rank_drug_labels(headings)
    _weigh_levels([heading for heading in headings if heading.level < PLAIN])
    return found


def _markers(paragraphs: Sequence[Paragraph]) -> list[Marker | None]:
    """2.5 may be a dose. It is a number where its line is set off, or where there is a 2.4, 2.6 or 2.5.1."""
    doubtful = [None if own.cell else read_number(own.prose.text) for own in paragraphs]
    known = {marker.numbers for marker in doubtful if marker and marker.style in SECTIONS and marker.style[0] == "1"}

    def is_sure(paragraph: Paragraph, marker: Marker) -> bool:
        if paragraph.level is not None or paragraph.is_bold or marker.style[0] != "1" or marker.style not in SECTIONS:
            return True
        *parents, last = marker.numbers
        is_titled = bool(parents) or bool(_TITLE_ALONE.match(folded(paragraph.prose.text[:50]), marker.length))
        return (*parents, last, 1) in known or (
            is_titled and bool({(*parents, last - 1), (*parents, last + 1)} & known)
        )

    return [
        marker if marker is None or is_sure(own, marker) else read_marker(own.prose.text)
        for own, marker in zip(paragraphs, doubtful, strict=True)
    ]


def _heading(paragraphs: Sequence[Paragraph], index: int, marker: Marker | None) -> Heading | None:
    paragraph, following = paragraphs[index], paragraphs[index + 1 : index + 2]
    text, level = paragraph.prose.text, PLAIN if paragraph.level is None else paragraph.level
    if paragraph.cell or paragraph.title == (0, 0):
        return None
    if paragraph.title:
        return Heading(index, text, LABEL, *paragraph.title)
    is_short = len(text) <= LONGEST_TITLE and not re.search("[。；;]", text)
    is_set_off = level < PLAIN or (paragraph.is_bold and is_short)
    if is_short and heading_words().is_aside(text):
        return Heading(index, text, ASIDE, *_whole_title(text, marker))
    if marker:
        is_whole = is_set_off or (is_short and marker.style in (*CHAPTERS, "一、"))
        start, end = _whole_title(text, marker) if is_whole else _opening_title(text, marker)
        return Heading(index, text, marker.style, start, end, marker.numbers, level, paragraph.is_bold)
    if is_set_off:
        start, end = _whole_title(text, None)
        heading = Heading(index, text, BARE, start, end, level=level, is_bold=paragraph.is_bold)
        if heading_words().is_aspect(heading.title):
            heading.style = ASPECT
        elif text.endswith((":", "：")) and not heading.names_a_disease:
            heading.style = LABEL if level == PLAIN else ASPECT
        return heading
    if not following:
        return None
    if paragraph.depth:
        leads = following[0].depth > paragraph.depth and len(text) <= LONGEST_TITLE
        return Heading(index, text, ITEM, 0, len(text.rstrip("：:")) if leads else 0, (paragraph.depth,))
    return _short_line(index, text) if len(text) <= _LONGEST_BARE else None


def _whole_title(text: str, marker: Marker | None) -> tuple[int, int]:
    start = marker.length if marker and marker.length < len(text) else 0
    return start, min(len(text.rstrip("】〗：:")), start + LONGEST_TITLE)


def _opening_title(text: str, marker: Marker) -> tuple[int, int]:
    opening = folded(text[: 2 * LONGEST_TITLE])
    if marker.style == ASPECT:
        return marker.length, opening.replace("〗", "】").index("】")
    title = _TITLE_BEFORE_TEXT.match(opening, marker.length) or _TITLE_ALONE.match(opening, marker.length)
    return marker.length, title.end() if title else marker.length


def _short_line(index: int, text: str) -> Heading | None:
    if heading_words().is_aspect(text) and text[0] not in "(（":
        return Heading(index, text, ASPECT, 0, len(text.rstrip("：:")))
    if re.search("[一-鿿]|^[A-Z]{2,6}$", text) and not _NOT_A_TITLE.search(folded(text)):
        return Heading(index, text, BARE, 0, len(text))
    if (label := _LABEL.match(folded(text))) and not heading_words().ends_like_a_lead_in(label[0]):
        return Heading(index, text, LABEL, 0, label.end())
    return None


def _rank_drug_labels(headings: Sequence[Heading]) -> None:
    """A title that ends in 说明书 heads its whole label, and in a label 【禁忌】 heads all else."""
    top, is_label = min((heading.level for heading in headings), default=PLAIN), False
    for heading in headings:
        is_title = (
            heading.style == BARE
            and _DRUG_LABEL.fullmatch(heading.text)
            and not heading_words().is_aspect(heading.text[:-3])
        )
        if is_title and (heading.level == top or heading.paragraph == 0):
            heading.style, heading.level, is_label = TITLE, -2, True
        elif is_label and heading.is_bracketed:
            heading.level = -1


def _weigh_levels(marked: Sequence[Heading]) -> None:
    """Notes where the format's levels say too little."""
    levels = [heading.level for heading in marked if heading.level >= 0]
    is_numbered = any(heading.numbers or heading.is_bracketed for heading in marked)
    is_flat = len(set(levels[1:])) == 1 and (levels[0] == levels[1] or (levels[0] < levels[1] and is_numbered))
    parents: list[Heading] = []
    keys = []
    for heading in marked:
        while parents and parents[-1].level >= heading.level:
            parents.pop()
        keys.append((parents[-1].paragraph if parents else None, heading.title))
        parents.append(heading)
    counts = Counter(keys)
    for heading, key in zip(marked, keys, strict=True):
        heading.is_flat, heading.recurs = is_flat, heading.style == ASPECT and counts[key] > 1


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


def _opens_a_section(
    paragraphs: Sequence[Paragraph], found: Sequence[Heading | None], index: int, aspects_so_far: set[str]
) -> bool:
    """It does if it names a disease or what the next line is about, or if the aspects or numbers start anew."""
    line, text, following = paragraphs[index].prose.text, paragraphs[index + 1].prose.text, found[index + 1]
    words = heading_words()
    is_a_disease = words.ends_like_a_name(words.core(line))
    if following is None:
        return text.endswith("。") and (is_a_disease or text.startswith(line))
    if following.level < PLAIN:
        return False
    if following.style == ASPECT:
        return is_a_disease or following.title in aspects_so_far or words.is_drug_aspect(following.title)
    return following.numbers[-1:] == (1,)
