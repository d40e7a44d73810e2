"""Which of the open headings a new one lies under.

Three kinds of clue are weighed, the surest first:

1. Numbers that run on. A 2 goes back to its 1, and 2.1 lies under 2, however they are marked.
2. The format's levels. Converters flatten and misplace them, so they end no series that has another member to come.
3. Among headings of one level, and in plain text, their form and their words. Books disagree on whether 【治疗】 lies
   above （一） or below it, so a 1 simply opens a list under what is open.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from kgbuild.documents.outline.heading_words import heading_words
from kgbuild.documents.outline.headings import (
    ASIDE,
    ASPECT,
    BARE,
    ITEM,
    LABEL,
    LEAD_IN,
    PLAIN,
    QUESTION,
    TITLE,
    Heading,
)
from kgbuild.documents.outline.numbering import CHAPTERS, SECTIONS
from kgbuild.text.spelling import folded

_ABOVE_ASPECTS = (BARE, *CHAPTERS, "一、")
_LEVELS_OF_MARKUP = 10
"""Levels beyond are made from the size of print, which covers and notices use freely."""

Coming = dict[tuple[str, int | None], Heading]
"""The next heading of each style and level. Under the level None, the next of that style at any level."""


@dataclass
class Open:
    heading: Heading
    level: int
    """Its own, or that of the series which it goes on with."""
    holds_aspects: bool = False
    aspects: set[str] = field(default_factory=set)
    """The titles of the aspects that it follows, and its own."""

    @property
    def style(self) -> str:
        return self.heading.style

    def goes_on(self, coming: Coming) -> bool:
        """Whether its series has another member to come."""
        nexts = (coming.get((self.style, level)) for level in (None, self.level))
        return self.style != ITEM and any(own and own.follows(self.heading) for own in nexts)


def push(stack: list[Open], heading: Heading, coming: Coming) -> None:
    """Closes the headings that the new one ends, and opens it."""
    new = Open(heading, heading.level)
    if heading.style in (*SECTIONS, ASIDE, ASPECT, BARE, QUESTION):
        del stack[_first(stack, lambda old: old.style == ASIDE) :]
    if (kept := _forerunner(stack, heading, coming)) is not None:
        new.level = min(new.level, stack[kept].level)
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


def up_to_last(stack: Sequence[Open], is_wanted: Callable[[Open], object]) -> int:
    """How many headings are open up to the innermost that is wanted."""
    return next((n for n in range(len(stack), 0, -1) if is_wanted(stack[n - 1])), 0)


def _under(stack: Sequence[Open], *styles: str) -> int:
    return up_to_last(stack, lambda old: old.style in styles)


def _first(stack: Sequence[Open], is_wanted: Callable[[Open], object], start: int = 0) -> int:
    """How many headings are open above the outermost that is wanted, from `start` on."""
    return next((n for n in range(start, len(stack)) if is_wanted(stack[n])), len(stack))


def _forerunner(stack: Sequence[Open], new: Heading, coming: Coming) -> int | None:
    """The place of the open heading whose number the new one's follows."""
    places = [n for n in reversed(range(len(stack))) if new.style != ITEM and new.follows(stack[n].heading)]
    for n in places:
        if (stack[n].level, stack[n].heading.is_bold) == (new.level, new.is_bold):
            return n
    for n in places:
        # An unmarked 2. is a heading that a converter missed, unless it is an item of a list or the real 2. is to come.
        rival = coming.get((new.style, stack[n].level))
        is_item = new.style not in SECTIONS and (not new.title or _under(stack, new.style) > n + 1)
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


def _by_level(stack: Sequence[Open], new: Heading, coming: Coming) -> int:
    if new.is_outermost and new.title:
        stack = stack[: _first(stack, lambda old: _is_preface(old.heading, new))]
    if new.style in CHAPTERS and _LEVELS_OF_MARKUP < new.level < PLAIN:
        stack = stack[: _first(stack, lambda old: old.style in CHAPTERS[CHAPTERS.index(new.style) :])]
    floor = up_to_last(stack, lambda old: old.level < new.level)
    if new.level == PLAIN:
        return floor + _by_form(stack[floor:], new, coming)
    if new.level < 0:
        return floor
    if new.style in CHAPTERS:
        floor = max(floor, _under(stack, *CHAPTERS[: CHAPTERS.index(new.style)]))
    # Where levels can be trusted, a new subject ends its like, even if the numbers under them run on.
    is_subject = not new.is_flat and (new.names_a_disease or not _has_text(new, coming))
    limit = _first(stack, lambda old: is_subject and old.level == new.level and not old.heading.numbers)
    floor = max(floor, up_to_last(stack[:limit], lambda old: _can_hold(old, PLAIN - 1) and old.goes_on(coming)))
    peers = stack[
        floor : _first(
            stack, lambda old: not _can_hold(old, new.level) or (old.level > new.level and not new.numbers), floor
        )
    ]
    is_numbered_deeper = peers and new.numbers and (peers[0].heading.numbers or new.is_next(peers[0].heading))
    return floor + _by_form(peers, new, coming) if new.is_flat or new.recurs or is_numbered_deeper else floor


def _has_text(heading: Heading, coming: Coming) -> bool:
    return not any(own.is_next(heading) for own in coming.values())


def _is_preface(old: Heading, first: Heading) -> bool:
    """Whether a heading before the first section, such as 重要声明, is over when that begins."""
    is_above_by_markup = old.level < min(first.level, _LEVELS_OF_MARKUP) and not old.is_flat
    if old.style == TITLE or old.numbers or is_above_by_markup or (first.is_next(old) and first.style not in CHAPTERS):
        return False
    return first.style in CHAPTERS or old.title in ("前言", "引言") or (old.style != ASPECT and not old.names_a_disease)


def _can_hold(old: Open, level: int) -> bool:
    """Whether a heading of that level may lie under it. A converter may have missed 三、治疗 and marked its parts."""
    return old.level <= level or (old.style in SECTIONS and old.heading.is_alone)


def _by_form(stack: Sequence[Open], new: Heading, coming: Coming) -> int:
    """For headings that the format does not tell apart."""
    if new.style in CHAPTERS:
        has_title = bool(stack) and stack[0].heading.paragraph == 0 and stack[0].style == BARE
        return max(_under(stack, *CHAPTERS[: CHAPTERS.index(new.style)]), has_title)
    if new.style == BARE:
        return _n_above_bare(stack, new, coming)
    if new.style == ASPECT:
        return _n_above_aspect(stack[: _n_above_chapter(stack, new, coming)], new)
    if new.style == ASIDE:
        return _first(
            stack, lambda old: old.style in (LEAD_IN, ITEM), up_to_last(stack, lambda old: old.goes_on(coming))
        )
    if new.style == QUESTION:
        floor = up_to_last(stack, lambda old: old.goes_on(coming))
        return _first(stack, lambda old: old.style in (QUESTION, LABEL, LEAD_IN, ITEM, "1.", "(1)", "1)"), floor)
    if new.style == LABEL:
        return _n_above_label(stack, new, coming)
    if new.style == ITEM:
        return _first(stack, lambda old: old.style == ITEM and old.heading.numbers >= new.numbers)
    if new.style == "一、" or len(new.numbers) > 1:  # Sections lie in no list, unless an item is their very title.
        lists = (LEAD_IN, ITEM, "(1)", "1)", "a.", *(["1."] if new.style == "一、" else []))
        floor = up_to_last(
            stack, lambda old: new.is_next(old.heading) or (old.style in SECTIONS and old.goes_on(coming))
        )
        stack = stack[: _first(stack, lambda old: old.style in lists, floor)]
    if len(new.numbers) > 1:  # A number was missed, or its parent was.
        return _first(stack, lambda old: len(old.heading.numbers) > 1 and not new.lies_under(old.heading))
    same = _under(stack, new.style)
    if not same and new.numbers == (2,) and stack and _lost_its_number(stack[-1].heading, new):
        return len(stack) - 1
    if not same or (
        new.numbers == (1,) and (_under(stack, ASPECT, BARE, LABEL) > same or _is_bolder(stack[same - 1], new))
    ):
        return len(stack)
    return same - 1


def _lost_its_number(old: Heading, second: Heading) -> bool:
    return (
        old.style == BARE and old.is_set_off and not (second.is_next(old) or old.paragraph == 0 or old.names_a_disease)
    )


def _is_bolder(old: Open, new: Heading) -> bool:
    return old.heading.is_bold and not new.is_bold


def _n_above_bare(stack: Sequence[Open], new: Heading, coming: Coming) -> int:
    """A title with no number lies inside any series that goes on after it, and otherwise names a new subject."""
    floor = max(_under(stack, *CHAPTERS), up_to_last(stack, lambda old: old.goes_on(coming)))
    if new.is_set_off and stack and new.is_next(stack[-1].heading) and all(old.style == BARE for old in stack):
        is_subtitle = not (stack[-1].heading.names_a_disease and new.names_a_disease)
        stack[-1].holds_aspects = is_subtitle
        return len(stack) if is_subtitle else floor
    # A second 【治疗】 is another subject's, and so is one right under the new heading.
    aspect = coming.get((ASPECT, None))
    if aspect and aspect.is_next(new):
        return floor
    if new.is_set_off:
        holders = (n for n, old in enumerate(stack, 1) if _keeps_its_aspects(old, new, aspect, coming))
        floor = max([floor, *holders])
    if new.names_a_disease:
        return max(floor, up_to_last(stack, lambda old: old.heading.is_outermost))
    return max(floor, up_to_last(stack, lambda old: old.style in SECTIONS and not _starts_anew(old, new, coming)))


def _keeps_its_aspects(old: Open, new: Heading, aspect: Heading | None, coming: Coming) -> bool:
    """Whether a title with no number is one more part of what is open. `aspect` is the next to come."""
    if old.heading.is_bracketed:
        return aspect is not None and aspect.is_bracketed and aspect.title not in old.aspects
    return (
        old.style == BARE
        and old.holds_aspects
        and old.heading.names_a_disease
        and _has_text(new, coming)
        and not new.names_a_disease
        and aspect is None
    )


def _starts_anew(old: Open, new: Heading, coming: Coming) -> bool:
    """Whether an open series begins again under the new title, and not under a later one."""
    again, rival = coming.get((old.style, None)), coming.get((BARE, new.level))
    is_nearer = (
        again and rival and rival.is_set_off == new.is_set_off and new.paragraph + 1 < rival.paragraph < again.paragraph
    )
    return again is not None and again.numbers <= old.heading.numbers and not is_nearer


def _n_above_chapter(stack: Sequence[Open], new: Heading, coming: Coming) -> int:
    """Journals give a chapter no number. Where 一、 begins again under 药物治疗, the chapter before it is over."""
    sections, again = _under(stack, "一、"), coming.get(("一、", None))
    if not (sections and again and again.numbers == (1,) and again.is_next(new)) or new.is_bracketed:
        return len(stack)
    above = stack[sections - 2].heading if sections > 1 else None
    if above is None or above.style != BARE or above.paragraph == 0:
        return sections - 1
    is_subject = above.names_a_disease and heading_words().core(above.title) == folded(above.title)
    return sections - 1 if is_subject else sections - 2


def _n_above_aspect(stack: Sequence[Open], new: Heading) -> int:
    words = heading_words()
    is_drug_aspect = words.is_drug_aspect(new.title)
    last = stack[-1] if stack else None
    if last and new.is_next(last.heading) and last.heading.is_alone and last.style not in (ASPECT, LEAD_IN):
        is_a_name = last.heading.text.endswith((":", "：")) or last.heading.numbers[-1:] == (1,) or last.holds_aspects
        if last.style == LABEL or (is_drug_aspect and is_a_name):
            return len(stack)
    if last and last.style == BARE and new.is_set_off and not new.is_next(last.heading):
        if new.is_bracketed and (bracketed := up_to_last(stack, lambda old: old.heading.is_bracketed)):
            return bracketed - 1
        # 治疗 lies under 肺炎, and beside 不宜同服的食物.
        if not (
            new.is_bracketed
            or last.heading.names_a_disease
            or last.heading.paragraph == 0
            or (new.recurs and new.is_flat)
        ):
            return len(stack) - 1
    if is_drug_aspect and _under(stack, LABEL) > _under(stack, ASPECT):
        return _under(stack, LABEL)
    aspects = [n for n in range(_under(stack, BARE, *CHAPTERS), len(stack)) if stack[n].style == ASPECT]
    if aspects:
        # After the aspects of a drug, 【预后】 goes back to those of the disease.
        return next(
            (n for n in aspects[::-1] if is_drug_aspect or not words.is_drug_aspect(stack[n].heading.title)), aspects[0]
        )
    # Numbered subjects each have their own aspects. A list that had none so far is merely over.
    return up_to_last(
        stack,
        lambda old: (
            old.style in _ABOVE_ASPECTS or old.holds_aspects or (old.heading.numbers[-1:] == (1,) and old.style != ITEM)
        ),
    )


def _n_above_label(stack: Sequence[Open], new: Heading, coming: Coming) -> int:
    """A label ends the one before it, unless that has had nothing under it yet."""
    if (
        stack
        and new.is_next(stack[-1].heading)
        and stack[-1].style in (LABEL, LEAD_IN, ASPECT)
        and stack[-1].heading.is_alone
    ):
        return len(stack)
    floor = up_to_last(stack, lambda old: old.goes_on(coming))
    if _under(stack, LABEL) > floor:
        return _under(stack, LABEL) - 1
    return _first(stack, lambda old: old.style in (LEAD_IN, ITEM), floor)
