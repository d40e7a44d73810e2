"""Headings as lines of their own, where a converter left one in a line with its text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from kgbuild.documents.document import Paragraph

_BRACKETED = re.compile(r"[【〖][^】〗]{1,30}[】〗][：:]?")
_SHORT = re.compile(r"[^。，；]{1,30}")


def with_headings_apart(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """Where the format marks some titles such as 【禁忌】, the others are headings of the same level."""
    levels = Counter(own.level for own in paragraphs if own.level is not None and _BRACKETED.match(own.prose.text))
    if len(levels) != 1:
        return list(paragraphs)
    return [part for paragraph in paragraphs for part in _parts(paragraph, *levels)]


def _parts(paragraph: Paragraph, level: int) -> Iterator[Paragraph]:
    prose = paragraph.prose
    if paragraph.cell or not (bracketed := _BRACKETED.match(prose.text)):
        yield paragraph
        return
    rest = prose.cut(bracketed.end(), len(prose.text)).stripped()
    if rest.text.startswith(tuple("。，、；）)和及")):  # A reference to that section, which began a line.
        yield Paragraph(prose, title=(0, 0))
        return
    yield Paragraph(prose.cut(0, bracketed.end()), level)
    if rest.text:
        # A short rest, such as 孕妇 after 【禁忌】, is no heading.
        yield Paragraph(rest, title=(0, 0) if _SHORT.fullmatch(rest.text) else None)
