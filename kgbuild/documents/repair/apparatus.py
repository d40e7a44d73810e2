"""The parts of a publication that state no facts: its contents and its references."""

import re
from collections.abc import Sequence

from kgbuild.documents.document import Paragraph
from kgbuild.documents.outline.numbering import CHAPTERS, read_number

CONTENTS = re.compile(r"目\s*[录次]|(?i:contents)")
REFERENCES = re.compile(
    r"(?:[\d一二三四五六七八九十]+[、.\s]*|附录.\s*)?[【\[]?(?:主要)?"
    r"(?:参\s*考\s*(?:文\s*献|资\s*料|书\s*目)|(?i:references))[】\]]?(?:[:：]|$|(?=\s*[\[［]1[\]］]))"
)
REFERENCE = re.compile(
    r"[\[［]\s*\d+\s*[\]］][^。]*(?:[\[［](?:[JMCDRS]|J/OL|EB/OL)[\]］]|et al|(?:19|20)\d\d\s*[,，;；])"
)
CITES = re.compile(r"[\[［][JMCDRS](?:/OL)?[\]］]|et al|(?:19|20)\d\d\s*[,，;；.:：]|DOI|出版社")
_PAGE = re.compile(r"[\s.·•．‥⋯…\-–—/(（]*\d{1,4}[)）]?$")
_AFTER_DOTS = re.compile(r"[.·．‥⋯…]{3}\s*(\d{1,4})$")
_FEWEST_ENTRIES = 3
_LONGEST_ENTRY = 200
_LONGEST_GAP = 20
"""In lines with no sign of a citation."""


def without_apparatus(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    kept: list[Paragraph] = []
    index = 0
    while index < len(paragraphs):
        end = max(_end_of_contents(paragraphs, index), _end_of_references(paragraphs, index))
        if end == index and not (REFERENCE.match(paragraphs[index].prose.text) and not paragraphs[index].cell):
            kept.append(paragraphs[index])
        index = max(end, index + 1)
    return kept


def _end_of_contents(paragraphs: Sequence[Paragraph], start: int) -> int:
    """They end with their last page number, or where their first entry comes again. `start` if none begin there."""
    if not CONTENTS.fullmatch(paragraphs[start].prose.text):
        return _end_of_leaders(paragraphs, start)
    first = None
    numbered: list[int] = []
    for index in range(start + 1, len(paragraphs)):
        text = paragraphs[index].prose.text
        entry = "".join(_PAGE.sub("", text[:_LONGEST_ENTRY]).split())
        if entry == first and not _PAGE.search(text[-10:]):
            return index if len(numbered) < _FEWEST_ENTRIES else numbered[-1] + 1
        if "。" in text or paragraphs[index].cell or (CONTENTS.fullmatch(text) and not numbered):
            break
        first = first or entry
        numbered += [index] if _PAGE.search(text[-10:]) else []
    return numbered[-1] + 1 if len(numbered) >= _FEWEST_ENTRIES else start


def _end_of_leaders(paragraphs: Sequence[Paragraph], start: int) -> int:
    """Contents with no heading show by rows of dots before rising numbers. A formula has such rows before amounts."""
    pages: list[int] = []
    for index in range(start, len(paragraphs)):
        text = paragraphs[index].prose.text
        page = _AFTER_DOTS.search(text[-30:]) if text[-1].isdecimal() else None
        if not page or (pages and int(page[1]) < pages[-1]):
            break
        pages.append(int(page[1]))
    return start + len(pages) if len(pages) >= _FEWEST_ENTRIES else start


def _end_of_references(paragraphs: Sequence[Paragraph], start: int) -> int:
    """After the last citation before the next heading or sentence. `start` if no list begins there."""
    opening = paragraphs[start].prose.text
    if paragraphs[start].cell or not REFERENCES.match(opening) or ("。" in opening and not CITES.search(opening)):
        return start
    end = start + 1
    for index in range(start + 1, len(paragraphs)):
        if index > end + _LONGEST_GAP:
            break
        paragraph, text = paragraphs[index], paragraphs[index].prose.text
        number = read_number(text)
        is_sentence = bool(re.search("[一-鿿][^。]*。", text[:300])) and not re.match(r"[\[［]\d", text)
        if is_sentence and not REFERENCE.match(text) and not CITES.search(text[-40:]):
            break
        if CITES.search(text) or not re.search("[一-鿿]", text):
            end = index + 1
        elif paragraph.level is not None or paragraph.cell or (number and number.style in (*CHAPTERS, "一、", "【】")):
            break
    return end
