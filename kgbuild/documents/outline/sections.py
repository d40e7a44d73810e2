"""The headings that each paragraph stands under.

Plain text has no levels, and books disagree on whether 【治疗】 lies above （一） or below it. So the nesting
is read from the numbers: a 1 opens a list under what is open, and a 2 goes back to that list.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kgbuild.documents.document import Paragraph, Title
from kgbuild.documents.outline.heading_words import heading_words
from kgbuild.documents.outline.headings import ASPECT, BARE, ITEM, LABEL, LEAD_IN, MARKED, Heading, find_headings
from kgbuild.documents.outline.lead_ins import lead_in
from kgbuild.documents.outline.table_headings import TableHeadings

_CHAPTERS = ("篇", "章", "节")
_ABOVE_ASPECTS = (MARKED, BARE, *_CHAPTERS, "一、")
_DEEPEST = 16
_CIRCLED = re.compile("[①-⑳]")


@dataclass
class _Open:
    heading: Heading
    paragraph: int
    text: str
    """The whole paragraph's."""
    holds_aspects: bool = False

    @property
    def style(self) -> str:
        return self.heading.style

    @property
    def is_drug_aspect(self) -> bool:
        return self.style == ASPECT and heading_words().is_drug_aspect(self.text[self.heading.start : self.heading.end])

    @property
    def is_alone(self) -> bool:
        """Whether its line has nothing after the title."""
        return self.heading.start < self.heading.end >= len(self.text) - 2


def outline(paragraphs: Sequence[Paragraph]) -> Iterator[list[Title]]:
    """Each paragraph's headings, the outermost first. A heading is the last of its own; a lead-in is not."""
    headings = find_headings(paragraphs)
    next_numbers = _next_numbers(headings)
    stack: list[_Open] = []
    table = TableHeadings()
    for index, (paragraph, heading) in enumerate(zip(paragraphs, headings, strict=True)):
        text, lead = paragraph.prose.text, None
        if index + 1 < len(paragraphs):
            lead = lead_in(paragraph, heading, paragraphs[index + 1], headings[index + 1])
        if heading:
            _push(stack, _Open(heading, index, text), next_numbers[index])
        elif not paragraph.cell and not paragraph.depth and (lead or text.endswith("。")) and not _CIRCLED.match(text):
            _close_lists(stack, index, next_numbers[index])
        titles = [Title(item.paragraph, item.heading.start, item.heading.end) for item in stack]
        yield [title for title in titles if title.start < title.end] + table.titles(paragraph, index)
        if lead and len(stack) < _DEEPEST:
            stack.append(_Open(Heading(LEAD_IN, 0, *lead), index, text))


def _push(stack: list[_Open], new: _Open, next_numbers: dict[str, int]) -> None:
    kept = min(_n_kept(stack, new, next_numbers), _DEEPEST)
    new.holds_aspects = kept < len(stack) and stack[kept].style == new.style and stack[kept].holds_aspects
    del stack[kept:]
    if new.style == ASPECT and stack:
        stack[-1].holds_aspects = True
    stack.append(new)


def _next_numbers(headings: Sequence[Heading | None]) -> list[dict[str, int]]:
    """For each paragraph, the number that each style has when it is next used."""
    coming: dict[str, int] = {}
    numbers = []
    for heading in reversed(headings):
        numbers.append(coming)
        if heading:
            coming = coming | {heading.style: heading.number}
    return numbers[::-1]


def _under(stack: Sequence[_Open], *styles: str) -> int:
    """How many headings are open up to the innermost of those styles."""
    return next((n for n in range(len(stack), 0, -1) if stack[n - 1].style in styles), 0)


def _going_on(stack: Sequence[_Open], next_numbers: dict[str, int]) -> int:
    """How many headings are open up to the innermost whose list has another item to come."""
    numbered = (n for n, item in enumerate(stack, 1) if item.style not in (MARKED, ITEM))
    return max(
        (n for n in numbered if next_numbers.get(stack[n - 1].style) == stack[n - 1].heading.number + 1), default=0
    )


def _n_kept(stack: Sequence[_Open], new: _Open, next_numbers: dict[str, int]) -> int:
    """How many of the open headings the new one lies under."""
    number = new.heading.number
    if new.style == MARKED:
        return sum(item.style == MARKED and item.heading.number < number for item in stack)
    if new.style in _CHAPTERS:
        has_title = bool(stack) and stack[0].paragraph == 0 and stack[0].style == BARE
        return max(_under(stack, MARKED, *_CHAPTERS[: _CHAPTERS.index(new.style)]), has_title)
    if new.style == BARE:
        return max(_under(stack, MARKED, *_CHAPTERS), _going_on(stack, next_numbers))
    if new.style == ASPECT:
        return _n_above_aspect(stack, new)
    if new.style == LABEL:
        return _n_above_label(stack, new, next_numbers)
    if new.style == ITEM:
        return next(
            (n for n, item in enumerate(stack) if item.style == ITEM and item.heading.number >= number), len(stack)
        )

    same = [n for n in range(len(stack) - 1, _under(stack, MARKED) - 1, -1) if stack[n].style == new.style]
    if number == 1:
        restarts = same and not any(item.style in (ASPECT, BARE, LABEL) for item in stack[same[0] :])
        return same[0] if restarts else len(stack)
    return next((n for n in same if stack[n].heading.number == number - 1), same[0] if same else len(stack))


def _n_above_aspect(stack: Sequence[_Open], new: _Open) -> int:
    last = stack[-1] if stack else None
    if last and last.paragraph == new.paragraph - 1 and last.is_alone and last.style not in (ASPECT, LEAD_IN):
        is_a_name = last.text.endswith((":", "：")) or last.heading.number == 1 or last.holds_aspects
        if last.style == LABEL or (new.is_drug_aspect and is_a_name):
            return len(stack)
    if new.is_drug_aspect and _under(stack, LABEL) > _under(stack, ASPECT):
        return _under(stack, LABEL)
    aspects = [n for n in range(_under(stack, MARKED, BARE, *_CHAPTERS), len(stack)) if stack[n].style == ASPECT]
    if aspects:
        # After the aspects of a drug, 【预后】 goes back to those of the disease.
        return next((n for n in aspects[::-1] if new.is_drug_aspect or not stack[n].is_drug_aspect), aspects[0])
    # Numbered subjects each have their own aspects. A list that had none so far is merely over.
    owners = (
        n for n, item in enumerate(stack, 1) if item.holds_aspects or (item.heading.number == 1 and item.style != ITEM)
    )
    return max([_under(stack, *_ABOVE_ASPECTS), *owners])


def _n_above_label(stack: Sequence[_Open], new: _Open, next_numbers: dict[str, int]) -> int:
    """A label ends the one before it, unless that has had nothing under it yet."""
    if (
        stack
        and stack[-1].paragraph == new.paragraph - 1
        and stack[-1].style in (LABEL, LEAD_IN, ASPECT)
        and stack[-1].is_alone
    ):
        return len(stack)
    floor = _going_on(stack, next_numbers)
    if _under(stack, LABEL) > floor:
        return _under(stack, LABEL) - 1
    return next((n for n in range(floor, len(stack)) if stack[n].style in (LEAD_IN, ITEM)), len(stack))


def _close_lists(stack: list[_Open], index: int, next_numbers: dict[str, int]) -> None:
    """Ordinary text ends a bulleted list, and a lead-in's reach once something has answered it."""
    # The last （三） on a line of its own heads its text, as those before it did.
    section = max((n for n, item in enumerate(stack, 1) if item.style == "(一)" and item.is_alone), default=0)
    for depth in range(max(section, _going_on(stack, next_numbers)), len(stack)):
        item = stack[depth]
        if item.style == ITEM or (item.style == LEAD_IN and index > item.paragraph + 1):
            del stack[depth:]
            return
