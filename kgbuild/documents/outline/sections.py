"""The headings that each paragraph stands under."""

import re
from collections.abc import Iterator, Sequence

from kgbuild.documents.document import Paragraph, Title
from kgbuild.documents.outline.headings import ASIDE, ITEM, LEAD_IN, PLAIN, Heading, find_headings
from kgbuild.documents.outline.lead_ins import lead_in
from kgbuild.documents.outline.nesting import push
from kgbuild.documents.outline.stack import Coming, Open, up_to_last
from kgbuild.documents.outline.survey import weighed
from kgbuild.documents.outline.table_headings import TableHeadings

_DEEPEST = 16
_CIRCLED = re.compile("[①-⑳]")


def outline(paragraphs: Sequence[Paragraph]) -> Iterator[list[Title]]:
    """Each paragraph's headings, the outermost first. A heading is the last of its own; a lead-in is not."""
    headings = weighed(paragraphs, find_headings(paragraphs))
    stack: list[Open] = []
    table = TableHeadings()
    for index, (paragraph, heading, coming) in enumerate(zip(paragraphs, headings, _coming(headings), strict=True)):
        text, lead = paragraph.prose.text, None
        if index + 1 < len(paragraphs):
            lead = lead_in(paragraph, heading, paragraphs[index + 1], headings[index + 1])
        if heading:
            push(stack, heading, coming)
            del stack[_DEEPEST:-1]
        elif not paragraph.cell and not paragraph.depth and (lead or text.endswith("。")) and not _CIRCLED.match(text):
            _close_lists(stack, index, coming)
        titles = [Title(own.paragraph, own.start, own.end) for own in (item.heading for item in stack)]
        yield [title for title in titles if title.start < title.end] + table.titles(paragraph, index)
        if lead and len(stack) < _DEEPEST:
            stack.append(Open(Heading(index, text, LEAD_IN, *lead), PLAIN))


def _coming(headings: Sequence[Heading | None]) -> list[Coming]:
    """For each paragraph, the headings that come next."""
    coming: Coming = {}
    found = []
    for heading in reversed(headings):
        found.append(coming)
        if heading:
            coming = coming | {(heading.style, None): heading, (heading.style, heading.level): heading}
    return found[::-1]


def _close_lists(stack: list[Open], index: int, coming: Coming) -> None:
    """Ordinary text ends a bulleted list, and the reach of a lead-in or an aside once something has answered it."""
    # The last （三） on a line of its own heads its text, as those before it did.
    floor = up_to_last(stack, lambda old: (old.style == "(一)" and old.heading.is_alone) or old.goes_on(coming))
    for depth in range(floor, len(stack)):
        item = stack[depth].heading
        if item.style == ITEM or (item.style in (LEAD_IN, ASIDE) and index > item.paragraph + 1):
            del stack[depth:]
            return
