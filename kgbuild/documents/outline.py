"""The headings that each paragraph stands under.

Plain text has no levels, and books disagree on whether 【治疗】 lies above （一） or below it. So the nesting
is read from the numbers: a 1 opens a list under what is open, and a 2 goes back to that list.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kgbuild.documents.document import Paragraph, Title
from kgbuild.documents.headings import ASPECT, BARE, ITEM, LEAD_IN, MARKED, Heading, find_headings
from kgbuild.documents.table_headings import TableHeadings

_CHAPTERS = ("篇", "章", "节")
_ABOVE_ASPECTS = (MARKED, BARE, *_CHAPTERS, "一、")
_DEEPEST = 16


@dataclass
class _Open:
    heading: Heading
    paragraph: int
    holds_aspects: bool = False


def outline(paragraphs: Sequence[Paragraph]) -> Iterator[list[Title]]:
    """Each paragraph's headings, the outermost first. A heading is the last of its own."""
    headings = find_headings(paragraphs)
    next_numbers = _next_numbers(headings)
    stack: list[_Open] = []
    table = TableHeadings()
    for index, (paragraph, heading) in enumerate(zip(paragraphs, headings, strict=True)):
        if heading:
            kept = min(_n_kept(stack, heading, next_numbers[index]), _DEEPEST)
            sibling = stack[kept] if kept < len(stack) and stack[kept].heading.style == heading.style else None
            del stack[kept:]
            if heading.style == ASPECT and stack:
                stack[-1].holds_aspects = True
            stack.append(_Open(heading, index, bool(sibling and sibling.holds_aspects)))
        elif not paragraph.cell and not paragraph.depth and paragraph.prose.text.endswith("。"):
            _close_lists(stack, index)
        titles = [Title(item.paragraph, item.heading.start, item.heading.end) for item in stack]
        yield [title for title in titles if title.start < title.end] + table.titles(paragraph, index)


def _next_numbers(headings: Sequence[Heading | None]) -> list[dict[str, int]]:
    """For each bare line, the number that each style has when it is next used."""
    coming: dict[str, int] = {}
    numbers = []
    for heading in reversed(headings):
        numbers.append(dict(coming) if heading and heading.style == BARE else {})
        if heading:
            coming[heading.style] = heading.number
    return numbers[::-1]


def _n_kept(stack: Sequence[_Open], new: Heading, next_numbers: dict[str, int]) -> int:
    """How many of the open headings the new one lies under."""
    opened = [item.heading for item in stack]

    def under(*styles: str) -> int:
        return next((n for n in range(len(opened), 0, -1) if opened[n - 1].style in styles), 0)

    if new.style == MARKED:
        return sum(heading.style == MARKED and heading.number < new.number for heading in opened)
    floor = under(MARKED)
    if new.style in _CHAPTERS:
        rank = _CHAPTERS.index(new.style)
        has_title = bool(stack) and stack[0].paragraph == 0 and opened[0].style == BARE
        return max(under(MARKED, *_CHAPTERS[:rank]), has_title)
    if new.style == BARE:
        going_on = [
            n + 1
            for n, h in enumerate(opened)
            if h.style not in (MARKED, ITEM) and next_numbers.get(h.style) == h.number + 1
        ]
        return max([under(MARKED, *_CHAPTERS), *going_on])
    if new.style == ASPECT:
        if under(ASPECT) > under(MARKED, BARE, *_CHAPTERS):
            return under(ASPECT) - 1
        # Numbered subjects each have their own aspects. A list that had none so far is merely over.
        owners = [
            n + 1
            for n, item in enumerate(stack)
            if item.holds_aspects or (item.heading.number == 1 and item.heading.style != ITEM)
        ]
        return max([under(*_ABOVE_ASPECTS), *owners])
    if new.style == ITEM:
        return next((n for n, h in enumerate(opened) if h.style == ITEM and h.number >= new.number), len(opened))
    if new.style == LEAD_IN:
        return next((n for n, h in enumerate(opened) if h.style in (LEAD_IN, ITEM)), len(opened))

    same = [n for n in range(len(opened) - 1, floor - 1, -1) if opened[n].style == new.style]
    if new.number == 1:
        restarts = same and not any(heading.style in (ASPECT, BARE) for heading in opened[same[0] :])
        return same[0] if restarts else len(opened)
    return next((n for n in same if opened[n].number == new.number - 1), same[0] if same else len(opened))


def _close_lists(stack: list[_Open], index: int) -> None:
    """Ordinary text ends a bulleted list, and a colon's reach once something has answered it."""
    for depth, item in enumerate(stack):
        if item.heading.style == ITEM or (item.heading.style == LEAD_IN and index > item.paragraph + 1):
            del stack[depth:]
            return
