"""What text that was copied from printed pages brings from their margins: headers, page numbers and line numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from kgbuild.documents.outline.numbering import read_marker
from kgbuild.documents.repair.lines import Line
from kgbuild.text.spelling import half_width

PAGE_NUMBER = re.compile(
    r"(?i)[-–—·•.\s]*(?:第|page|p\.)?\s*(?:\d+|[ivx]+)\s*页?[\s,，]*(?:(?:/|of|共|/\s*共)\s*\d+\s*页?)?[-–—·•.\s]*"
)
_DECORATED = re.compile(r"(?i)^[-–—·•].*[-–—·•]$|^[·•]{2}|页|page")
_DOTTED_NUMBER = r"[·•]\s*[·•]?\s*\d{1,4}\s*[·•]?"
# As in: · 118 · 中华儿科杂志 2025年2月第63卷第2期 Chin J Pediatr, February 2025, Vol. 63, No. 2
_JOURNAL = re.compile(
    rf"(?:{_DOTTED_NUMBER}|^)[^。\d·•]{{2,20}}[\dX]{{4}}\s*年[^。年]{{0,9}}第\s*[\dX]+\s*卷\s*第\s*([\dX]+)\s*期"
    rf"(?:[^一-鿿]{{0,90}}?N[^\d\s]{{1,4}}\s*\1)?\s*(?:{_DOTTED_NUMBER})?(?:[^一-鿿]*$)?"
)
_FOOTNOTE = re.compile(r"(?:收稿日期|本文编辑|引用本文)[\s:：]|[^一-鿿]{0,30}DOI\s*[:：]")
_LAST_NUMBER = re.compile(rf"{_DOTTED_NUMBER}\s*$")
_LINE_NUMBER = re.compile(r"\s*(\d{1,4})(?:\s+|$)")
_SHORTEST_PAGE = 8
"""In lines. Numbers that count up faster are a list's or a table's."""
_LONGEST_HEADER = 100


def without_margins(lines: Sequence[Line]) -> list[Line]:
    """The first line after each page break says so."""
    lines = _without_line_numbers(_without_journal_headers(lines))
    filled = [index for index, line in enumerate(lines) if line.text and not line.paragraph.cell]
    numbers = _page_numbers([lines[index] for index in filled])
    margins = {filled[place] for place in numbers | _headers([lines[index] for index in filled], numbers)}
    kept: list[Line] = []
    is_break = False
    for index, line in enumerate(lines):
        is_break = is_break or index in margins or line.starts_page
        if index not in margins:
            kept.append(replace(line, starts_page=True) if is_break and line.text else line)
            is_break = is_break and not line.text
    return kept


def without_footnotes(lines: Sequence[Line]) -> list[Line]:
    """An article's DOI and dates stand at the foot of its first page, in the middle of a sentence."""
    return [line for line in lines if line.paragraph.cell or "。" in line.text or not _FOOTNOTE.match(line.text)]


def counts_lines(texts: Sequence[str], numbers: Sequence[int | None]) -> bool:
    """Whether the numbers before these lines count them, as in a manuscript. Those of a list break no sentence."""
    n_counted = sum(a is not None and b in (a + 1, 1) for a, b in pairwise(numbers))
    sentences = [text for text in texts if re.search("[，。]", text)]
    n_broken = sum(not text.endswith(tuple("。；：！？)）")) for text in sentences)
    has_stops = any("。" in text for text in sentences)
    return n_counted >= max(4, 0.8 * (len(numbers) - 1)) and has_stops and n_broken >= max(2, 0.3 * len(sentences))


def _without_line_numbers(lines: list[Line]) -> list[Line]:
    matches = {index: _LINE_NUMBER.match(line.paragraph.prose.text) for index, line in enumerate(lines) if line.text}
    if counts_lines([lines[index].text for index in matches], [own and int(own[1]) for own in matches.values()]):
        return [line.cut(own.end()) if (own := matches.get(index)) else line for index, line in enumerate(lines)]
    return lines


def _without_journal_headers(lines: Sequence[Line]) -> list[Line]:
    """They are known by their form, as some converters run them into the first or last line of the page."""
    kept: list[Line] = []
    for line in lines:
        text = line.paragraph.prose.text
        header = _JOURNAL.search(half_width(text)) if "卷" in text and not line.paragraph.cell else None
        if not header or (header.start() and header.end() < len(text) and not re.search("[A-Z]", header[0])):
            kept.append(replace(line, starts_page=True) if text.startswith("\f") else line)
            continue
        while kept and not kept[-1].text:
            kept.pop()
        if kept and (number := _LAST_NUMBER.search(kept[-1].paragraph.prose.text)):
            kept[-1] = kept[-1].cut(0, number.start())
        kept += [line.cut(0, header.start()), replace(line.cut(header.end()), starts_page=True)]
    return kept


def _page_numbers(lines: Sequence[Line]) -> set[int]:
    """The places of the lines that hold one. A bare number must have its neighbour a page away."""
    found: set[int] = set()
    last_seen: dict[int, int] = {}
    for place, line in enumerate(lines):
        if len(line.text) > 30 or not PAGE_NUMBER.fullmatch(line.text):
            continue
        if _DECORATED.search(line.text):
            found.add(place)
        elif line.text.isdecimal():
            before = max(last_seen.get(int(line.text) - step, -1) for step in (1, 2))
            found |= {before, place} if 0 <= before <= place - _SHORTEST_PAGE else set()
            last_seen[int(line.text)] = place
    return found


def _headers(lines: Sequence[Line], numbers: set[int]) -> set[int]:
    """The places of lines that come again and again at page breaks, or in the middle of sentences."""
    copies = defaultdict[str, list[int]](list)
    for place, line in enumerate(lines):
        text = line.text
        if (
            len(text) <= _LONGEST_HEADER
            and text[-1] not in "。：:；"
            and place not in numbers
            and not read_marker(text)
        ):
            copies[re.sub(r"[\W\d]", "", text)].append(place)
    found = set()
    for words, places in copies.items():
        if len(words) < 3 or len(places) < 2:
            continue
        signs = Counter(_sign(lines, place, numbers) for place in places)
        if signs["break"] >= max(2, 0.6 * len(places)) or signs["sentence"] >= max(3, 0.4 * len(places)):
            # The first may be the document's title.
            found |= {place for place in places if place >= _SHORTEST_PAGE or _sign(lines, place, numbers)}
    return found


def _sign(lines: Sequence[Line], place: int, numbers: set[int]) -> str | None:
    if lines[place].starts_page or not numbers.isdisjoint((place - 1, place + 1)):
        return "break"
    before, after = lines[place - 1].text, lines[min(place + 1, len(lines) - 1)].text
    is_broken = (
        place and len(before) > 15 and "，" in before and "一" <= before[-1] <= "鿿" and re.search("[，。]", after)
    )
    return "sentence" if is_broken and not re.search("[，。]", lines[place].text) else None
