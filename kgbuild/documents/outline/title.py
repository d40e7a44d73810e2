"""The document's title, which heads all of it, and the front matter, which heads nothing."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kgbuild.documents.document import NO_TITLE, Paragraph, Prose
from kgbuild.documents.outline.heading_words import heading_words
from kgbuild.documents.outline.headings import LONGEST_TITLE, TITLE_LEVEL
from kgbuild.documents.outline.numbering import CHAPTERS, SECTIONS, read_number
from kgbuild.text.spelling import folded, identity

_ABSTRACT = re.compile(r"[【\[［]?(?:[摘提]\s*要|关\s*键\s*词|(?i:abstract|summary|key\s*words))(?:[】\]］:：\s]|$)")
_JOURNAL_SECTION = re.compile(r"[·•∙].{2,9}|.{2,9}[·•∙]|(?:指南|共识|标准|规范|论著|综述)(?:与..)?")
_AUTHORS = re.compile(
    r"[^，。]*(?:学会|分会|学组|协会|委员会|医院|大学|办公室|协作组|专家组|共识组|编写)|[⊙名誉副]*主\s*编.*|编\s*委.*"
)
_EDITION = r"[(（\[［][^()（）]{2,14}[)）\]］]|(?:19|20)\d\d\s*年?版?"
# Where a converter ran the whole head of the first page into one line.
_BEFORE_AUTHORS = re.compile(
    rf"(?:[^，。]{{0,24}}[·•])?([^，。：·•]{{4,50}}?(?:指南|共识)\s*(?:{_EDITION})?)\s*(?=[^，。：]{{2,20}}(?:学会|协会|委员会|协作组))"
)
_FIRST_PAGE = 60
"""In paragraphs."""


def with_title(paragraphs: Sequence[Paragraph], stated: Paragraph | None) -> list[Paragraph]:
    """The title, where the first page shows one, becomes one paragraph that lies above all other headings.

    `stated` is the title from the file's metadata. It counts only where the text names no subject of its own.
    """
    front = list(paragraphs[: _length_of_front(paragraphs)])
    rest = paragraphs[len(front) :]
    if front and front[0].level is None and (run_in := _BEFORE_AUTHORS.match(front[0].prose.text)):
        prose = front[0].prose
        front[:1] = [Paragraph(prose.cut(*run_in.span(1))), Paragraph(prose.cut(run_in.end(), len(prose.text)))]
    title, first = None, 0
    if places := _places_of_title(front, paragraphs):
        title, first = _as_title(front[places.start : places.stop], paragraphs), places.start
        del front[places.start : places.stop]
    elif paragraphs and not _names_a_subject(paragraphs[0]):
        title = stated
    name = identity(title.prose.text) if title else ""
    abstract = max((n for n, own in enumerate(front) if _ABSTRACT.match(own.prose.text)), default=0)
    n_bylines = max(first, abstract if title else 0)
    front = [
        replace(own, level=None, title=NO_TITLE) if place < n_bylines or _heads_nothing(own, name) else own
        for place, own in enumerate(front)
    ]
    return [*front[:first], *([title] if title else []), *front[first:], *rest]


def _as_title(lines: Sequence[Paragraph], paragraphs: Sequence[Paragraph]) -> Paragraph:
    level = lines[0].level if _is_highest(lines[0], paragraphs) else TITLE_LEVEL
    return Paragraph(Prose(run for line in lines for run in line.prose.runs), level)


def _is_highest(line: Paragraph, paragraphs: Sequence[Paragraph]) -> bool:
    levels = (own.level for own in paragraphs if own.level is not None and own is not line)
    return line.level is not None and all(level > line.level for level in levels)


def _names_a_subject(first: Paragraph) -> bool:
    text, words = first.prose.text, heading_words()
    if first.cell or len(text) > LONGEST_TITLE or re.search("[，。]", text) or words.is_aside(text):
        return False
    number = read_number(text)
    return words.names_a_disease(text) or not (number or words.is_aspect(text))


def _length_of_front(paragraphs: Sequence[Paragraph]) -> int:
    """How many paragraphs come before the first section."""
    for index, paragraph in enumerate(paragraphs[:_FIRST_PAGE]):
        number = None if paragraph.cell else read_number(paragraph.prose.text)
        if number and number.style in SECTIONS and (index or number.style != "1"):
            return index
    return _FIRST_PAGE


def _heads_nothing(paragraph: Paragraph, title: str) -> bool:
    text = paragraph.prose.text
    if paragraph.cell or len(text) > 3 * LONGEST_TITLE:
        return False
    is_echo = len(text) > 5 and identity(text) in title and not heading_words().names_a_disease(text)
    is_english = not re.search("[一-鿿]", text) and text.count(" ") > 3
    return bool(_JOURNAL_SECTION.fullmatch(text) or _AUTHORS.fullmatch(text) or (title and (is_echo or is_english)))


def _places_of_title(front: Sequence[Paragraph], paragraphs: Sequence[Paragraph]) -> range:
    """The lines of the title: the first that is marked as one or reads like one, with its other half or its edition."""
    n_lines = next((n for n, own in enumerate(front) if own.cell or "。" in own.prose.text), len(front))
    texts = [own.prose.text for own in front[:n_lines]]
    fit = [
        place
        for place, text in enumerate(texts)
        if len(text) <= LONGEST_TITLE and not re.search("[，：:]", text[:6]) and not _JOURNAL_SECTION.fullmatch(text)
    ]
    named = [place for place in fit if heading_words().names_a_document(texts[place])]
    marked = [place for place in fit if front[place].level is not None and re.search("[一-鿿]", texts[place])]
    if marked and _is_marked_as_title(front[marked[0]], paragraphs):
        first = last = marked[0]
        # The issuer, or the first half, may stand on a line above.
        if (
            last + 1 in named
            and last + 1 in marked
            and last not in named
            and front[last + 1].level == front[last].level
        ):
            last += 1
    elif named := [place for place in named if place in marked] or [
        place for place in named if not marked or place < marked[0]
    ]:
        first = last = named[0]
        if len(named) > 1 and texts[first].startswith("中华人民共和国"):
            first = last = named[1]
        if first - 1 in fit and _is_first_half(front[first - 1], front[first]):
            first -= 1
        elif _opens_a_section(front[first], paragraphs):
            return range(0)
    else:
        return range(0)
    return range(first, last + 1 + bool(last + 1 in fit and re.fullmatch(_EDITION, texts[last + 1])))


def _is_marked_as_title(first: Paragraph, paragraphs: Sequence[Paragraph]) -> bool:
    """It is if it alone has the highest level, or if chapters follow: they stand right under a title."""
    others = [own for own in paragraphs if own.level is not None and own is not first]
    if heading_words().is_aspect(first.prose.text) or _AUTHORS.fullmatch(first.prose.text):
        return False
    if _is_highest(first, paragraphs):
        return True
    number = next(filter(None, (read_number(own.prose.text) for own in others)), None)
    return (
        number is not None
        and number.style in CHAPTERS[:2]
        and first is paragraphs[0]
        and not first.prose.text.endswith(("篇", "部分"))
    )


def _is_first_half(line: Paragraph, following: Paragraph) -> bool:
    """A title that is broken in two leaves its subject on the first line, and 防治指南 alone on the second."""
    text = line.prose.text
    is_alike = line.level == following.level or (line.level is not None and following.level is not None)
    if not is_alike or _AUTHORS.fullmatch(text) or not re.search("[一-鿿]{2}", text) or re.search("[:：]", text):
        return False
    has_subject = not heading_words().is_aspect(re.sub(rf"{_EDITION}|中国|临床", "", folded(following.prose.text)))
    return not has_subject or (line.level is not None and line.level == following.level)


def _opens_a_section(line: Paragraph, paragraphs: Sequence[Paragraph]) -> bool:
    """In a collection, 肺炎诊疗规范 is followed by 哮喘诊疗规范, and heads only its own part."""
    words, name = heading_words(), identity(line.prose.text)
    ending = words.core(line.prose.text)
    ending = folded(line.prose.text)[len(ending) :]
    likes = (
        own for own in paragraphs if own.level == line.level and not own.cell and len(own.prose.text) <= LONGEST_TITLE
    )
    return bool(ending) and any(
        folded(own.prose.text).endswith(ending)
        and not re.search("[，。]", own.prose.text)
        and words.names_a_disease(own.prose.text)
        and identity(own.prose.text) not in name
        and name not in identity(own.prose.text)
        for own in likes
    )
