"""Nesting by form and words alone, for headings that neither their numbers nor the format's levels tell apart.

Books disagree on whether 【治疗】 lies above （一） or below it, so a 1 simply opens a list under what is open.
Each function gives the number of open headings that the new one lies under.
"""

from collections.abc import Sequence

from kgbuild.documents.outline.heading_words import heading_words
from kgbuild.documents.outline.headings import (
    ASPECT,
    BARE,
    ITEM,
    LABEL,
    LEAD_IN,
    QUESTION,
    Heading,
)
from kgbuild.documents.outline.numbering import CHAPTERS, SECTIONS
from kgbuild.documents.outline.stack import Coming, Open, above_first, has_text, up_to, up_to_last
from kgbuild.text.spelling import folded

_ABOVE_ASPECTS = (BARE, *CHAPTERS, "一、")


def by_form(stack: Sequence[Open], new: Heading, coming: Coming) -> int:
    if new.style in CHAPTERS:
        has_title = bool(stack) and stack[0].heading.paragraph == 0 and stack[0].style == BARE
        return max(up_to(stack, *CHAPTERS[: CHAPTERS.index(new.style)]), has_title)
    if new.style == BARE:
        return _n_above_bare(stack, new, coming)
    if new.style == ASPECT:
        return _n_above_aspect(stack[: _n_above_chapter(stack, new, coming)], new)
    if new.style == QUESTION:
        floor = up_to_last(stack, lambda old: old.goes_on(coming))
        return above_first(stack, lambda old: old.style in (QUESTION, LABEL, LEAD_IN, ITEM, "1.", "(1)", "1)"), floor)
    if new.style == LABEL:
        return _n_above_label(stack, new, coming)
    if new.style == ITEM:
        return above_first(stack, lambda old: old.style == ITEM and old.heading.numbers >= new.numbers)
    if new.style == "一、" or len(new.numbers) > 1:  # Sections lie in no list, unless an item is their very title.
        lists = (LEAD_IN, ITEM, "(1)", "1)", "a.", *(["1."] if new.style == "一、" else []))
        floor = up_to_last(
            stack, lambda old: new.is_next(old.heading) or (old.style in SECTIONS and old.goes_on(coming))
        )
        stack = stack[: above_first(stack, lambda old: old.style in lists, floor)]
    if len(new.numbers) > 1:  # A number was missed, or its parent was.
        return above_first(stack, lambda old: len(old.heading.numbers) > 1 and not new.lies_under(old.heading))
    same = up_to(stack, new.style)
    if not same and new.numbers == (2,) and stack and _lost_its_number(stack[-1].heading, new):
        return len(stack) - 1
    if not same or (
        new.numbers == (1,) and (up_to(stack, ASPECT, BARE, LABEL) > same or _is_bolder(stack[same - 1], new))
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
    floor = max(up_to(stack, *CHAPTERS), up_to_last(stack, lambda old: old.goes_on(coming)))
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
        and has_text(new, coming)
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
    sections, again = up_to(stack, "一、"), coming.get(("一、", None))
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
    if is_drug_aspect and up_to(stack, LABEL) > up_to(stack, ASPECT):
        return up_to(stack, LABEL)
    aspects = [n for n in range(up_to(stack, BARE, *CHAPTERS), len(stack)) if stack[n].style == ASPECT]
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
    if up_to(stack, LABEL) > floor:
        return up_to(stack, LABEL) - 1
    return above_first(stack, lambda old: old.style in (LEAD_IN, ITEM), floor)
