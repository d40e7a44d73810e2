"""Each heading as one paragraph. Converters break headings in two, run them into the text, and mark other things."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgbuild.documents.document import NO_TITLE, Paragraph, Prose, Run
from kgbuild.documents.outline.heading_words import heading_words
from kgbuild.documents.outline.headings import LONGEST_TITLE, QUESTION_MARK
from kgbuild.documents.outline.numbering import CHAPTERS, SECTIONS, Marker, read_marker, read_number

_BRACKETED = re.compile(r"[【〖][^】〗]{1,30}[】〗][：:]?")
_SHORT = re.compile(r"[^。，；]{1,30}")
_ONLY_A_NUMBER = re.compile(
    r"第\s*[\d零一二三四五六七八九十百]{1,5}\s*(?:[篇章节]|部分)|[一二三四五六七八九十]{1,3}、|[(（][一二三四五六七八九十]{1,3}[)）]"
    r"|\d{1,2}(?:\.\d{1,2}){1,4}|附\s*[录件]\s*[\dA-Z一二三四五六七八九十]{1,2}"
)
_CAPTION = re.compile(
    r"[续附]?[表图]\s*[\d一二三四五六七八九十]+(?![\d一二三四五六七八九十]*[期级型])|续\s*[表图]|.*[(（]\s*续\s*[)）]$"
)
_HALF_A_SENTENCE = re.compile(
    r"^[，。、；）)]|[，、；]$|。.{4}|^.{30,}。$|^[^（(]*，.*。$|^[^（(]*[)）].*[，、]|[（(][^)）]*$"
)
_AFTER_A_SENTENCE = re.compile(r"[。？?][”）)]?\s*(?=[第一二三四五六七八九十（(\d])")
_FIRST_PART = re.compile(
    r"[(（]一[)）]|(?<![\d.．])[1１][.．](?!\d)|(?<![\d.．])\d{1,2}(?:\.\d{1,2})*\.1(?![\d.])|(?:推荐意见|临床问题)\s*\d*\s*[:：]"
)
_ANSWER = re.compile(r"(?<=[？?])\s*(?=(?:答|A)\s*[:：])")


def with_headings_apart(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    is_flat = len({own.level for own in paragraphs} - {None}) <= 2
    paragraphs = _without_echoes(_with_numbers_joined([_unmarked(own, is_flat) for own in paragraphs]))
    # Where the format marks some titles such as 【禁忌】, the others are headings of the same level.
    levels = Counter(own.level for own in paragraphs if own.level is not None and _BRACKETED.match(own.prose.text))
    if len(levels) == 1:
        paragraphs = [part for own in paragraphs for part in _bracket_apart(own, *levels)]
    last: dict[str, tuple[int, ...]] = {}
    return [part for own in paragraphs for part in _cut_at_headings(own, last)]


def _unmarked(paragraph: Paragraph, is_flat: bool) -> Paragraph:
    """A sentence is no heading, however it is marked. Nor is a caption, unless it has a level among several."""
    text = paragraph.prose.text
    if paragraph.cell or (paragraph.level is None and not paragraph.is_bold):
        return paragraph
    if _CAPTION.match(text) and (is_flat or paragraph.level is None):
        return replace(paragraph, level=None, is_bold=False, title=NO_TITLE)
    if (len(text) > 3 * LONGEST_TITLE or _HALF_A_SENTENCE.search(text)) and not read_number(text):
        return replace(paragraph, level=None, is_bold=False)
    return paragraph


def _with_numbers_joined(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """第五章 on one line, and its title on the next."""
    joined: list[Paragraph] = []
    for own in paragraphs:
        text, number = own.prose.text, joined[-1] if joined else None
        is_title = (
            len(text) <= LONGEST_TITLE
            and re.match("[^。，]*[一-鿿][^。，]*$", text)
            and not (read_marker(text) or _CAPTION.match(text) or own.title)
        )
        if number and is_title and not (own.cell or number.cell) and _ONLY_A_NUMBER.fullmatch(number.prose.text):
            end = number.prose.runs[-1].end
            level = min((line.level for line in (number, own) if line.level is not None), default=None)
            joined[-1] = replace(
                number, prose=Prose([*number.prose.runs, Run(end, end, " "), *own.prose.runs]), level=level
            )
        else:
            joined.append(own)
    return joined


def _without_echoes(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """Some converters write a numbered heading again at the start of its text."""
    kept: list[Paragraph] = []
    for own in paragraphs:
        heading = kept[-1].prose.text if kept and len(kept[-1].prose.text) <= LONGEST_TITLE else ""
        if own.level is None and not own.cell and own.prose.text[:1] == heading[:1] and read_number(heading):
            echo = re.match(r"\s*".join(map(re.escape, "".join(heading.split()))), own.prose.text)
            own = replace(own, prose=own.prose.cut(echo.end(), len(own.prose.text)).stripped()) if echo else own
        kept += [own] if own.prose.text else []
    return kept


def _bracket_apart(paragraph: Paragraph, level: int) -> Iterator[Paragraph]:
    prose = paragraph.prose
    if paragraph.cell or paragraph.title or not (bracketed := _BRACKETED.match(prose.text)):
        yield paragraph
        return
    rest = prose.cut(bracketed.end(), len(prose.text)).stripped()
    if rest.text.startswith(tuple("。，、；）)和及")):  # A reference to that section, which began a line.
        yield Paragraph(prose, title=NO_TITLE)
        return
    yield Paragraph(prose.cut(0, bracketed.end()), level)
    if rest.text:
        # A short rest, such as 孕妇 after 【禁忌】, is no heading.
        yield Paragraph(rest, title=NO_TITLE if _SHORT.fullmatch(rest.text) else None)


def _cut_at_headings(paragraph: Paragraph, last: dict[str, tuple[int, ...]]) -> Iterator[Paragraph]:
    """`last` has the numbers that each style had when it was last used, and is kept up."""
    if paragraph.cell or paragraph.title:
        yield paragraph
        return
    prose, start = paragraph.prose, 0
    for end in _starts_of_headings(prose.text, last):
        part = prose.cut(start, end).stripped()
        yield Paragraph(part) if start else replace(paragraph, prose=part)
        start = end
    yield Paragraph(prose.cut(start, len(prose.text))) if start else paragraph


def _starts_of_headings(text: str, last: dict[str, tuple[int, ...]]) -> Iterator[int]:
    """Within a paragraph: a section's next number after a sentence, its first part after its title, or a last 禁忌."""
    if QUESTION_MARK.match(text) and (answer := _ANSWER.search(text)):
        yield answer.end()
        return
    done = -1
    for start in (0, *(stop.end() for stop in _AFTER_A_SENTENCE.finditer(text))):
        marker = read_marker(text[start : start + 40]) if start > done else None
        if not marker or not marker.numbers or (start and not _comes_next(marker, last)):
            continue
        yield from [start] if start else []
        while marker and marker.style in SECTIONS:
            last[marker.style], opening = marker.numbers, start + marker.length
            part = _FIRST_PART.search(text, opening + 2, opening + 40)
            if not part or not re.fullmatch(
                r"(?:问题\d+：)?[^，。；：:(（]*(?:[^\W见图表如按]|意见)\s*", text[opening : part.start()]
            ):
                break
            yield (done := (start := part.start()))
            marker = read_marker(text[start : start + 40])
    _, stop, tail = text[-12:].rpartition("。")
    if stop and done < len(text) - len(tail) and re.fullmatch("[一-鿿]{2,}", tail) and heading_words().is_aspect(tail):
        yield len(text) - len(tail)


def _comes_next(marker: Marker, last: dict[str, tuple[int, ...]]) -> bool:
    before = last.get(marker.style, (0,))
    is_next = marker.numbers == (*before[:-1], before[-1] + 1)
    return (
        marker.style in SECTIONS
        and marker.style != "1"
        and is_next
        and (marker.style in last or marker.style in CHAPTERS)
    )
