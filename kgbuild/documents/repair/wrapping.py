"""Which line ends of a text or Markdown file are only those of the printed page that it was copied from."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from statistics import median

from kgbuild.documents.document import NO_TITLE
from kgbuild.documents.outline.heading_words import heading_words
from kgbuild.documents.outline.headings import QUESTION_MARK
from kgbuild.documents.outline.numbering import SECTIONS, read_marker, read_number
from kgbuild.documents.repair.lines import FINISHED, Line
from kgbuild.documents.repair.soft_breaks import breaks_off
from kgbuild.text.spelling import folded

_NARROW = re.compile(r"[!-~０-９Ａ-Ｚａ-ｚ％．\xa1-\u03ff\u2010-\u2013\u2043]")
_BESIDE_LATIN = re.compile("(?<=[!-~]) | (?=[!-~])")
CITATION = re.compile(r"［[\d\s,，\-‑⁃–~～]*］")
_FIRST_WORD = re.compile(r"[（(]?[A-Za-z\d.\-]*")
_PUNCTUATED = re.compile("[，。、；,]")
_CAPTION = re.compile(r"[续附]?[表图]\s*[\d一二三四五六七八九十]+[^，。]*$|注\s*[:：]")
_CHAPTER = r"第[\d一二三四五六七八九十]{1,4}[章节]\s"
_BEFORE_CHAPTER = re.compile(rf"(?:。|(?:^|(?<=\s)){_CHAPTER}[^，。]{{1,30}}?)\s+(?={_CHAPTER}[^，。]{{1,60}}$)")
_CELL_GAP = re.compile(r"(?<=[一-鿿]{2}) +(?=[一-鿿]{2}|\d)|[\d）] +(?=[一-鿿]{2}|\d)")
_CHAPTER_TITLE = re.compile("[^，。；：]{2,20}[一-鿿A-Z]")
"""Journals give a chapter no number, and count its sections from 一、."""
_NEARLY_FULL = 0.88
_WIDEST_PAGE = 70
"""In ems. A longer line is a whole paragraph."""


@lru_cache(maxsize=20_000)
def width(text: str) -> float:
    """In print, in ems. Blanks between hanzi count for nothing: converters put them where a line was stretched."""
    text, n_citations = CITATION.subn("", text)
    n_narrow = len(_NARROW.findall(text)) - 0.5 * len(_BESIDE_LATIN.findall(text))
    return len("".join(text.split())) - 0.5 * n_narrow + 1.5 * n_citations


def marked_where_broken(lines: Sequence[Line]) -> list[Line]:
    """Blank lines part nothing where a file has them inside its sentences, as after every line or page."""
    lines = [part for line in lines for part in _chapters_apart(line)]
    filled = [index for index, line in enumerate(lines) if line.text]
    full_width = _full_width([lines[index] for index in filled])
    titles = set()
    for before, index, after in zip(filled, filled[1:], filled[2:], strict=False) if full_width else ():
        line, first = lines[index], read_marker(lines[after].text)
        if first and (first.style, first.numbers) == ("一、", (1,)) and _CHAPTER_TITLE.fullmatch(line.text):
            lines[before] = replace(lines[before], may_continue=False, reaches_margin=False)
            titles.add(index)
        elif full_width and _is_debris(lines[before], line, lines[after], full_width):
            lines[index] = replace(line, paragraph=replace(line.paragraph, title=NO_TITLE))
    marked: list[Line] = []
    for index, following in zip(filled, [*filled[1:], None], strict=False):
        line = lines[index]
        if following is not None and following not in titles and _goes_on(line, lines[following], full_width):
            marked.append(replace(line, may_continue=True, reaches_margin=True))
        else:
            marked += lines[index:following]
    return marked


def _chapters_apart(line: Line) -> list[Line]:
    """A chapter begins a page, which some converters run into the last line of the page before."""
    text = line.paragraph.prose.text
    starts = [match.end() for match in _BEFORE_CHAPTER.finditer(text)] if "第" in text and _is_text(line) else []
    if not starts:
        return [line]
    return [replace(line.cut(start, end), may_continue=False) for start, end in pairwise([0, *starts, len(text)])]


def _full_width(lines: Sequence[Line]) -> float | None:
    """That of a printed line, if most lines of prose break off at one width."""
    prose = [line.text for line in lines if _is_text(line) and len(line.text) >= 12 and re.search("[，。]", line.text)]
    broken = [width(text) for text in prose if not FINISHED.search(text) and text[-1] not in "：:；;"]
    if len(broken) < max(2, 0.4 * len(prose)) or (usual := median(broken)) > _WIDEST_PAGE:
        return None
    is_even = sum(abs(own - usual) <= 0.12 * usual for own in broken) > 0.6 * len(broken)
    return usual if is_even and any("。" in line.text for line in lines) else None


def _is_debris(before: Line, line: Line, following: Line, full_width: float) -> bool:
    """Pages have tables, whose rows look like titles. But a title comes after a sentence, and before a full line."""
    text, words = line.text, heading_words()
    if _is_text(line) and len(_CELL_GAP.findall(text)) > 1 and not (read_marker(text) or _PUNCTUATED.search(text)):
        return True
    if not _is_text(line) or len(text) > 30 or text[-1] in "。：:？?" or read_number(text) or QUESTION_MARK.match(text):
        return False
    if words.is_aspect(text) or words.is_aside(text):
        return False
    is_after_text = (
        FINISHED.search(CITATION.sub("", before.text)) or before.paragraph.level is not None or read_marker(before.text)
    )
    is_before_text = (
        "。" in following.text
        or width(following.text) > 0.8 * full_width
        or read_marker(following.text)
        or words.is_aspect(following.text[:30])
    )
    reads_as_title = is_after_text or read_marker(following.text) or words.core(text) != folded(text)
    return not (is_before_text and reads_as_title)


def _is_text(line: Line) -> bool:
    return line.paragraph.level is None and not line.paragraph.cell and not line.paragraph.is_bold


def _goes_on(line: Line, following: Line, full_width: float | None) -> bool:
    text, rest = line.text, following.text
    if FINISHED.search(text) or not (_is_text(line) and _is_text(following)) or _CAPTION.match(rest):
        return False
    if full_width:
        first_word = _FIRST_WORD.match(rest)
        room = full_width - width(text) - width(first_word[0] if first_word else "")
        marker = read_marker(text)
        is_title = marker and marker.style in SECTIONS and not _PUNCTUATED.search(text, marker.length)
        if text[-1] in "，、" or room <= (0.5 if is_title else (1 - _NEARLY_FULL) * full_width):
            return True
    if text[-1] in "：:；;" or not _PUNCTUATED.search(rest):
        return False
    if following.starts_page:
        return breaks_off(text, rest[: len(text)])  # However short it is: no title ends a page.
    # A converter ends a paragraph with its page. A writer who uses full stops does not leave out the last.
    _, stop, tail = text.rpartition("。")
    is_cut = ("一" <= text[-1] <= "鿿" or text[-1] in "，、") and not heading_words().is_aspect(tail[-30:])
    return len(text) > _WIDEST_PAGE and bool(stop) and is_cut and not "①" <= rest[0] <= "⒛"
