"""Which of the open headings a new one lies under.

Three kinds of clue are weighed, the surest first:

1. Numbers that run on. A 2 goes back to its 1, and 2.1 lies under 2, however they are marked.
2. The format's levels. Converters flatten and misplace them, so they end no series that has another member to come.
3. Among headings of one level, and in plain text, their form and their words: see `forms.py`.
"""

from collections.abc import Sequence

from kgbuild.documents.outline.forms import by_form
from kgbuild.documents.outline.headings import (
    ASIDE,
    ASPECT,
    BARE,
    ITEM,
    LEAD_IN,
    PLAIN,
    QUESTION,
    TITLE,
    Heading,
)
from kgbuild.documents.outline.numbering import CHAPTERS, SECTIONS
from kgbuild.documents.outline.stack import Coming, Open, above_first, has_text, up_to, up_to_last

_LEVELS_OF_MARKUP = 10
"""Levels beyond are made from the size of print, which covers and notices use freely."""


def push(stack: list[Open], heading: Heading, coming: Coming) -> None:
    """Closes the headings that the new one ends, and opens it."""
    new = Open(heading, heading.level)
    if heading.style in (*SECTIONS, ASIDE, ASPECT, BARE, QUESTION):
        del stack[above_first(stack, lambda old: old.style == ASIDE) :]
    if heading.style == ASIDE:
        kept, new.level = _n_above_aside(stack, heading, coming), PLAIN
    elif (place := _forerunner(stack, heading, coming)) is not None:
        kept, new.level = place, min(new.level, stack[place].level)
    else:
        kept = _parent(stack, heading) or _by_level(stack, heading, coming)
    if kept < len(stack) and stack[kept].style == new.style:
        new.holds_aspects, new.aspects = stack[kept].holds_aspects, stack[kept].aspects
    del stack[kept:]
    if new.style == ASPECT:
        new.aspects.add(heading.title)
        if stack:
            stack[-1].holds_aspects = True
    stack.append(new)


def _forerunner(stack: Sequence[Open], new: Heading, coming: Coming) -> int | None:
    """The place of the open heading whose number the new one's follows."""
    places = [n for n in reversed(range(len(stack))) if new.style != ITEM and new.follows(stack[n].heading)]
    for n in places:
        if (stack[n].level, stack[n].heading.is_bold) == (new.level, new.is_bold):
            return n
    for n in places:
        # An unmarked 2. is a heading that a converter missed, unless it is an item of a list or the real 2. is to come.
        rival = coming.get((new.style, stack[n].level))
        is_item = new.style not in SECTIONS and (not new.title or up_to(stack, new.style) > n + 1)
        if new.level <= stack[n].level or not (is_item or (rival and rival.follows(stack[n].heading))):
            return n
    return None


def _parent(stack: Sequence[Open], new: Heading) -> int:
    """How many headings are open up to the 2 of a 2.1, or up to a 2.1 that stands out more."""
    return up_to_last(
        stack,
        lambda old: (
            len(new.numbers) > 1
            and old.style[0] == "1"
            and old.level <= new.level
            and old.heading.numbers in (new.numbers[:-1], old.level < new.level and new.numbers)
        ),
    )


def _n_above_aside(stack: Sequence[Open], new: Heading, coming: Coming) -> int:
    """It ends a heading of its own level where markup can be trusted, and otherwise only a list."""
    has_level = new.level < _LEVELS_OF_MARKUP and not new.is_flat
    floor = up_to_last(stack, lambda old: old.style == TITLE or old.goes_on(coming))
    return above_first(stack, lambda old: old.style in (LEAD_IN, ITEM) or (has_level and old.level == new.level), floor)


def _by_level(stack: Sequence[Open], new: Heading, coming: Coming) -> int:
    if new.is_outermost and new.title:
        stack = stack[: above_first(stack, lambda old: _is_preface(old.heading, new))]
    if new.style in CHAPTERS and _LEVELS_OF_MARKUP < new.level < PLAIN:
        stack = stack[: above_first(stack, lambda old: old.style in CHAPTERS[CHAPTERS.index(new.style) :])]
    floor = up_to_last(stack, lambda old: old.level < new.level)
    if new.level == PLAIN:
        return floor + by_form(stack[floor:], new, coming)
    if new.level < 0:
        return floor
    if new.style in CHAPTERS:
        floor = max(floor, up_to(stack, *CHAPTERS[: CHAPTERS.index(new.style)]))
    # Where levels can be trusted, a new subject ends its like, even if the numbers under them run on.
    is_subject = not new.is_flat and (new.names_a_disease or not has_text(new, coming))
    limit = above_first(stack, lambda old: is_subject and old.level == new.level and not old.heading.numbers)
    floor = max(floor, up_to_last(stack[:limit], lambda old: _can_hold(old, PLAIN - 1) and old.goes_on(coming)))
    peers = stack[
        floor : above_first(
            stack, lambda old: not _can_hold(old, new.level) or (old.level > new.level and not new.numbers), floor
        )
    ]
    is_numbered_deeper = peers and new.numbers and (peers[0].heading.numbers or new.is_next(peers[0].heading))
    return floor + by_form(peers, new, coming) if new.is_flat or new.recurs or is_numbered_deeper else floor


def _is_preface(old: Heading, first: Heading) -> bool:
    """Whether a heading before the first section, such as 重要声明, is over when that begins."""
    is_above_by_markup = old.level < min(first.level, _LEVELS_OF_MARKUP) and not old.is_flat
    if old.style == TITLE or old.numbers or is_above_by_markup or (first.is_next(old) and first.style not in CHAPTERS):
        return False
    return first.style in CHAPTERS or old.title in ("前言", "引言") or (old.style != ASPECT and not old.names_a_disease)


def _can_hold(old: Open, level: int) -> bool:
    """Whether a heading of that level may lie under it. A converter may have missed 三、治疗 and marked its parts."""
    return old.level <= level or (old.style in SECTIONS and old.heading.is_alone)
