"""What only the whole document tells about a heading: what recurs, what runs on, and how far its levels hold."""

import re
from collections import Counter
from collections.abc import Sequence

from kgbuild.documents.document import Paragraph
from kgbuild.documents.outline.heading_words import heading_words
from kgbuild.documents.outline.headings import ASPECT, BARE, PLAIN, TITLE, TITLE_LEVEL, Heading
from kgbuild.documents.outline.numbering import CHAPTERS

_DRUG_LABEL = re.compile(".{2,40}说明书")
_SUBJECT = re.compile(r"(?=.*[一-鿿])[^。；：:]{1,30}[^。；：:，、]")
_OUTERMOST = (*CHAPTERS, "一、", "1")


def weighed(paragraphs: Sequence[Paragraph], found: list[Heading | None]) -> list[Heading | None]:
    headings = [heading for heading in found if heading]
    if headings and _stands_alone(headings[0], headings[1:]):
        headings[0].style = TITLE
    _rank_drug_labels(headings)
    if _is_flat([heading for heading in headings if 0 <= heading.level < PLAIN]):
        _find_missed_subjects(paragraphs, found)
        for heading in filter(None, found):
            heading.is_flat = True
    _find_recurring([heading for heading in found if heading and heading.is_set_off])
    if headings and headings[0].style == TITLE:
        n_series = Counter(heading.style for heading in headings if heading.numbers == (1,))
        for heading in headings:
            heading.is_outermost = heading.style in _OUTERMOST and n_series[heading.style] <= 1
    return found


def _stands_alone(first: Heading, others: Sequence[Heading]) -> bool:
    return first.style == BARE and first.level < PLAIN and all(own.level > first.level for own in others)


def _rank_drug_labels(headings: Sequence[Heading]) -> None:
    """A title that ends in 说明书 heads its whole label, and in a label 【禁忌】 heads all else."""
    top = min((heading.level for heading in headings if heading.level != TITLE_LEVEL), default=PLAIN)
    is_label = False
    for heading in headings:
        is_title = heading.style in (BARE, TITLE) and _DRUG_LABEL.fullmatch(heading.text)
        if (
            is_title
            and (heading.level <= top or heading.paragraph == 0)
            and not heading_words().is_aspect(heading.text[:-3])
        ):
            heading.style, heading.level, is_label = TITLE, TITLE_LEVEL, True
        elif is_label and heading.is_bracketed and heading.style == ASPECT:
            heading.level = TITLE_LEVEL + 1


def _is_flat(marked: Sequence[Heading]) -> bool:
    """Whether all have one level, as converters from PDF write them, but perhaps for a title above numbered ones."""
    levels = [heading.level for heading in marked]
    is_numbered = any(heading.numbers or heading.is_bracketed for heading in marked)
    return len(set(levels[1:])) == 1 and (levels[0] == levels[1] or (levels[0] < levels[1] and is_numbered))


def _find_missed_subjects(paragraphs: Sequence[Paragraph], found: list[Heading | None]) -> None:
    """Where marked sections start again at 1, the short line before them names their subject, marked or not."""
    started = set()
    for index, first in enumerate(found):
        if not (first and first.level < PLAIN and first.numbers == (1,) and first.style in _OUTERMOST):
            continue
        line, own = paragraphs[index - 1], found[index - 1]
        is_free = own is None or (own.style == BARE and own.level == PLAIN)
        if first.style in started and is_free and not (line.cell or line.title) and _SUBJECT.fullmatch(line.prose.text):
            found[index - 1] = Heading(index - 1, line.prose.text, BARE, 0, len(line.prose.text), level=first.level)
        started.add(first.style)


def _find_recurring(headings: Sequence[Heading]) -> None:
    """A title that comes again under each disease is an aspect, whatever its words."""
    parents: list[Heading] = []
    keys = []
    for heading in headings:
        while parents and parents[-1].level >= heading.level:
            parents.pop()
        keys.append((parents[-1].paragraph if parents else None, heading.title))
        parents.append(heading)
    counts, is_numbered = Counter(keys), any(heading.numbers or heading.is_bracketed for heading in headings)
    for heading, key in zip(headings, keys, strict=True):
        if counts[key] > 1 and heading.style == BARE and not (is_numbered or heading.names_a_disease):
            heading.style = ASPECT
        heading.recurs = counts[key] > 1 and heading.style == ASPECT
