"""Numbers that a converter broke at their point: 2. 5 mg, and the 3. 1 of a heading."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kgbuild.documents.document import Paragraph
from kgbuild.documents.outline.numbering import read_number

# Not where an item of a list could begin, as in 。2. 5岁以下, nor after a year, where a citation's sentence ends.
_IN_A_SENTENCE = re.compile(r"(?:(?<=[^\s\d。；;：:.])|(?<=[^。；;：:\s]\s))\d{1,3}[.．]( )(?=\d)")
_AFTER_A_COLON = re.compile(r"[：:]\s*(?!1[.．] )\d{1,3}[.．]( )(?=\d)")
_ONLY_A_NUMBER = re.compile(r"\d{1,3}[.．]( )(?=\d[^一-鿿]*$)")
_SECTION = re.compile(r"\d{1,2}(?:[.．] ?\d{1,2}){1,4}")
_HAS_GAP = re.compile(r"\d[.．] \d")


def with_decimals_closed(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    return [_closed(own) if not own.title and _HAS_GAP.search(own.prose.text) else own for own in paragraphs]


def _closed(paragraph: Paragraph) -> Paragraph:
    text = paragraph.prose.text
    gaps = {match.start(1) for pattern in (_IN_A_SENTENCE, _AFTER_A_COLON) for match in pattern.finditer(text)}
    if paragraph.cell and (number := _ONLY_A_NUMBER.match(text)):
        gaps.add(number.start(1))
    elif section := _SECTION.match(text):
        # In 1. 2型糖尿病 and 2. 10 mg, the second number belongs to the item's text.
        rest = text[section.end() :]
        marker = read_number(section[0].replace(" ", "") + rest[:40])
        if marker and len(marker.numbers) > 1 and (len(marker.numbers) > 2 or re.match(r"\s+[^\W\d]", rest)):
            gaps |= {gap.start() for gap in re.finditer(" ", section[0])}
    return replace(paragraph, prose=paragraph.prose.edited((gap, gap + 1, "") for gap in sorted(gaps)))
