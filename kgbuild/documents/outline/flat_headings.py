"""Levels for headings that all have the same one, as converters from PDF write them. Their numbers tell the nesting."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from kgbuild.documents.document import Paragraph
from kgbuild.documents.outline.heading_words import heading_words
from kgbuild.documents.outline.headings import LONGEST_TITLE
from kgbuild.documents.outline.numbering import read_marker

_TITLE, _BRACKETS, _ASPECT, _PLAIN = "title", "【】", "aspect", "plain"
_CHAPTERS = ("篇", "章", "节")
_LIST_STYLES = ("1.", "(1)", "1)", "1")
_BRACKETED = re.compile(r"[【〖][^】〗]{1,30}[】〗][：:]?")
_SHORT_TITLE = re.compile(r"[^。，；]{1,30}")
_DOTTED = re.compile(r"(\d{1,2}(?:\.\d{1,2}){1,5}|\d{1,2}(?=\s+[A-Z]))\.?\s*(?=[^\s\d.%])")
_DOTTED_STYLE = re.compile(r"1(?:\.1)*")
_LABEL_TITLE = re.compile(".{2,40}说明书")
_DEEPEST = 12


@dataclass
class _Heading:
    index: int
    style: str
    number: int
    text: str
    children: set[str] = field(default_factory=set)


def with_levels(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Unchanged, unless the headings after the first, which may be the document's title, are all of one level."""
    marked = [paragraph for paragraph in paragraphs if paragraph.level is not None]
    levels = [paragraph.level or 0 for paragraph in marked]
    if len(set(levels[1:])) != 1 or levels[0] > levels[1]:
        return paragraphs
    styles = {marker.style for paragraph in marked if (marker := read_marker(paragraph.prose.text))}
    if not styles and levels[0] < levels[1]:
        return paragraphs
    paragraphs = [part for paragraph in paragraphs for part in _completed(paragraph, styles, levels[1])]
    if _LABEL_TITLE.fullmatch(paragraphs[0].prose.text) and paragraphs[0].level is None and not paragraphs[0].cell:
        paragraphs[0] = replace(paragraphs[0], level=levels[1])
    if styles & {"1.1", "1.1.1"}:
        paragraphs = [_with_title(own) if own.level == levels[1] else own for own in paragraphs]
    headings = [_heading(index, own) for index, own in enumerate(paragraphs) if own.level == levels[1]]
    stack: list[_Heading] = []
    for heading, coming in zip(headings, _coming(headings), strict=True):
        del stack[min(_n_kept(stack, heading, coming), _DEEPEST) :]
        if stack:
            stack[-1].children.add(heading.text)
        paragraphs[heading.index] = replace(paragraphs[heading.index], level=levels[1] + len(stack))
        stack.append(heading)
    return paragraphs


def _completed(paragraph: Paragraph, styles: set[str], level: int) -> Iterator[Paragraph]:
    """Converters miss some headings of a series, and leave others in one line with their text."""
    prose = paragraph.prose
    marker = None if paragraph.cell or paragraph.level not in (None, level) else read_marker(prose.text)
    if marker is None or marker.style not in styles:
        yield paragraph
    elif bracketed := _BRACKETED.match(prose.text):
        rest = prose.cut(bracketed.end(), len(prose.text)).stripped()
        if rest.text.startswith(tuple("。，、；）)和及")):  # A reference to that section, which began a line.
            yield Paragraph(prose)
        else:
            yield Paragraph(prose.cut(0, bracketed.end()), level)
            # A short rest, such as 孕妇 after 【禁忌】, is no heading.
            yield from (
                [Paragraph(rest, title=(0, 0) if _SHORT_TITLE.fullmatch(rest.text) else None)] if rest.text else []
            )
    elif marker.style not in _LIST_STYLES and _SHORT_TITLE.fullmatch(prose.text):
        yield Paragraph(prose, level)
    else:
        yield paragraph


def _with_title(paragraph: Paragraph) -> Paragraph:
    """In a heading, 2.3.1.4 and the 3 of 3 COPD are numbers, though they might not be in a line of text."""
    text = paragraph.prose.text
    dotted = None if read_marker(text) else _DOTTED.match(text)
    return replace(paragraph, title=(dotted.end(), min(len(text), LONGEST_TITLE))) if dotted else paragraph


def _heading(index: int, paragraph: Paragraph) -> _Heading:
    text = paragraph.prose.text
    if paragraph.title and (dotted := _DOTTED.match(text)):
        numbers = dotted[1].split(".")
        return _Heading(index, ".".join("1" * len(numbers)), int(numbers[-1]), text)
    if marker := read_marker(text):
        return _Heading(index, marker.style, marker.number, text)
    if _LABEL_TITLE.fullmatch(text) and not heading_words().is_aspect(text.removesuffix("说明书")):
        return _Heading(index, _TITLE, 0, text)
    is_aspect = heading_words().is_aspect(text[:60]) or (text.endswith("：") and not _names_a_disease(text[:-1]))
    return _Heading(index, _ASPECT if is_aspect else _PLAIN, 0, text)


def _names_a_disease(text: str) -> bool:
    return heading_words().ends_like_a_name(heading_words().core(text[:60]))


def _coming(headings: Sequence[_Heading]) -> list[dict[str, _Heading]]:
    """For each heading, the next one of each style."""
    coming: list[dict[str, _Heading]] = [{}]
    for heading in reversed(headings[1:]):
        coming.append(coming[-1] | {heading.style: heading})
    return coming[::-1]


def _n_kept(stack: Sequence[_Heading], new: _Heading, coming: dict[str, _Heading]) -> int:
    """How many of the open headings the new one lies under."""
    same = [depth for depth, heading in enumerate(stack) if heading.style == new.style]
    if new.style == _TITLE:
        return same[0] if same else 0
    if new.style == _PLAIN:
        is_subtitle = stack and stack[-1].index == new.index - 1 and not _names_a_disease(stack[-1].text)
        if is_subtitle and all(heading.style == _PLAIN for heading in stack):
            return len(stack)
        return max((depth + 1 for depth in range(len(stack)) if _goes_on(stack, depth, new, coming)), default=0)
    if new.style in _CHAPTERS:
        larger = _CHAPTERS[: _CHAPTERS.index(new.style)]
        has_title = bool(stack) and stack[0].index == 0 and stack[0].style in (_TITLE, _PLAIN)
        return max([has_title, *(depth + 1 for depth, heading in enumerate(stack) if heading.style in larger)])
    if new.style == _ASPECT and not same and stack and stack[-1].style == _PLAIN:
        # 治疗 lies under 肺炎, and beside 不宜同服的食物.
        above = stack[-1]
        return len(stack) - (above.index not in (0, new.index - 1) and not _names_a_disease(above.text))
    if not same and _DOTTED_STYLE.fullmatch(new.style):
        return next((n for n, own in enumerate(stack) if own.style.startswith(f"{new.style}.1")), len(stack))
    if not same or (new.number == 1 and any(heading.style in (_PLAIN, _BRACKETS) for heading in stack[same[-1] :])):
        return len(stack)
    return next((depth for depth in reversed(same) if stack[depth].number == new.number - 1), same[-1])


def _goes_on(stack: Sequence[_Heading], depth: int, new: _Heading, coming: dict[str, _Heading]) -> bool:
    """Whether the series of an open heading is taken up again after an unnumbered one, which then lies inside it."""
    heading, following = stack[depth], coming.get(stack[depth].style)
    if heading.style in (_TITLE, *_CHAPTERS):
        return True
    if following is None or heading.style in (_PLAIN, _ASPECT):
        return False
    if heading.style != _BRACKETS:
        return following.number == heading.number + 1
    if depth and stack[depth - 1].style == _TITLE:
        return True
    # A second 【治疗】 is another subject's, and so is one right under the new heading.
    return following.index > new.index + 1 and not (depth and following.text in stack[depth - 1].children)
