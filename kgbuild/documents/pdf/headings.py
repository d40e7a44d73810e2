"""The headings that a page shows as such, by bookmark, type or number, and how they nest.

Items such as （一） and 1. in ordinary type are left to `documents/outline.py`, which nests them under these.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kgbuild.core.statements import Range
from kgbuild.documents.headings import LONGEST_TITLE
from kgbuild.documents.numbering import Marker
from kgbuild.documents.pdf.bookmarks import Bookmarks
from kgbuild.documents.pdf.markers import DECIMAL, decimal_parts, read_number
from kgbuild.documents.pdf.paragraphs import Passage
from kgbuild.documents.pdf.sheet import BodyType
from kgbuild.documents.pdf.wrapping import BULLET

_CHAPTERS = {"篇": 4, "章": 3, "节": 2}
_MAJOR = (*_CHAPTERS, "一、", "【】", DECIMAL)
_FRONT_MATTER = re.compile(r"[【\[]?(?:[摘提]\s*要|关\s*键\s*词|Abstract|Summary|Key\s*words)(?:[】\]:：\s]|$)")
_SECTION_LABEL = re.compile(r"[·•∙].{2,9}|.{2,9}[·•∙]|(?:指南|共识|标准|规范|论著|综述)(?:与..)?")
_AUTHORS = re.compile(r"^[^，。]*(?:学会|分会|学组|协会|委员会|医院|大学|办公室|协作组|专家组)$")
# Guidelines set these off in every section. They head a few lines, and none of the sections that follow.
_ADVICE = re.compile(r"(?:要点|提示|要点提示|推荐|推荐意见|推荐建议|专家建议|共识意见)\s?\d*[:：]?")
_RUN_IN = re.compile(r"[^。，,；;]{1,30}?(?=[\u3000：:])")


class Heading(NamedTuple):
    level: int
    title: Range


class _Kind(NamedTuple):
    """Headings of one kind are siblings."""

    size: int
    style: str = ""
    depth: int = 0
    """Of a number such as 2.1.3, or of a bookmark."""
    is_centred: bool = False

    @property
    def rank(self) -> tuple[int, int]:
        return self.size, _CHAPTERS.get(self.style, int(self.is_centred))


_BOOKMARK, _TITLE = "bookmark", "title"


def is_front_matter(passage: Passage) -> bool:
    """The abstract and key words, the authors, or the name of a journal's section, such as ·指南·."""
    text = passage.text
    is_credit = passage.first.page == 1 and (_AUTHORS.search(text) or _SECTION_LABEL.fullmatch(text))
    return bool(_FRONT_MATTER.match(text) or is_credit)


def find_headings(passages: Sequence[Passage], body: BodyType, bookmarks: Bookmarks) -> dict[Passage, Heading]:
    passages = [passage for passage in passages if not passage.is_aside and not is_front_matter(passage)]
    numbers = _numbers(passages, body)
    title = _title(passages, body)
    headings: dict[Passage, Heading] = {}
    stack: list[_Kind] = []
    for index, (passage, number) in enumerate(zip(passages, numbers, strict=True)):
        kind = _Kind(1000, _TITLE) if passage is title else _kind(passage, number, body, bookmarks)
        if kind is None or (not kind.style and kind.rank == (0, 0) and _is_inside_a_list(numbers, index)):
            continue
        del stack[_n_kept(stack, kind, number) :]
        stack.append(kind)
        headings[passage] = Heading(len(stack), _extent(passage.text, number))
    return headings


def _is_title_like(passage: Passage) -> bool:
    text = passage.text
    is_words = re.search("[一-鿿]|^[\\d.\\s]*[A-Z][A-Za-z\\d-]{1,9}$", text)
    return (
        len(passage.lines) <= 3
        and len(text) <= LONGEST_TITLE
        and bool(is_words)
        and not re.search("[。；;]|[，,、]$|[：:].{12}", text)
        and not BULLET.match(text)
    )


def _title(passages: Sequence[Passage], body: BodyType) -> Passage | None:
    """The largest print before the text begins, if no later heading is as large."""
    large = [passage for passage in passages if body.is_large(passage.first.line) and _is_title_like(passage)]
    opening = [passage for passage in large if passage.first.page == passages[0].first.page]
    title = max(opening, key=lambda passage: passage.first.line.size, default=None)
    if title is None or read_number(title.text):
        return None
    rivals = [
        p for p in large if p is not title and p.first.line.has_size(title.first.line.size) and not read_number(p.text)
    ]
    return None if rivals else title


def _numbers(passages: Sequence[Passage], body: BodyType) -> list[Marker | None]:
    """2.5 opens a heading only in bold, or beside 2.4, 2.6 or 2.5.1: otherwise it may be a dose."""
    parts = [decimal_parts(passage.text) for passage in passages]
    numbers = [read_number(passage.text) for passage in passages]
    known = {own for own, number in zip(parts, numbers, strict=True) if number and number.style == DECIMAL}

    def is_section(passage: Passage, own: tuple[int, ...]) -> bool:
        line = passage.first.line
        if body.is_bold(line) or body.is_large(line) or line.glyphs[0].style.weight > body.weight:
            return True
        relatives = [(*own, 1), (*own[:-1], own[-1] - 1), (*own[:-1], own[-1] + 1)]
        is_item = len(own) == 1 and (*own, 1) not in known and not _is_title_like(passage)
        return not is_item and any(relative in known for relative in relatives)

    return [
        None if number and number.style == DECIMAL and not is_section(passage, own) else number
        for passage, own, number in zip(passages, parts, numbers, strict=True)
    ]


def _kind(passage: Passage, number: Marker | None, body: BodyType, bookmarks: Bookmarks) -> _Kind | None:
    first, line = passage.first, passage.first.line
    is_title = _is_title_like(passage)
    size = round(line.size) if body.is_large(line) and is_title else 0
    level = bookmarks.take(passage.text, first.page) if len(passage.text) <= 2 * LONGEST_TITLE else None
    if level is not None and bookmarks.is_nested:
        return _Kind(size, _BOOKMARK, level)
    if number and number.style in _MAJOR:
        if number.style in _CHAPTERS and not is_title:
            return None
        return _Kind(size, number.style, len(decimal_parts(passage.text)))
    if number:
        return _Kind(size, number.style) if size else None
    is_bold = all(body.is_bold(placed.line) for placed in passage.lines)
    if _ADVICE.fullmatch(passage.text):
        return None
    if is_title and (size or is_bold or level is not None):
        return _Kind(size, is_centred=first.is_centred and first.indent > 2.5)
    return _Kind(0, depth=1) if is_title and first.is_underlined else None


def _is_inside_a_list(numbers: Sequence[Marker | None], index: int) -> bool:
    """A bold line between （一） and （二） must not close the list."""
    for ahead in range(index + 1, min(index + 60, len(numbers))):
        following = numbers[ahead]
        if following and following.style in _MAJOR:
            return False
        if (
            following
            and not any(number and number.style == following.style for number in numbers[index:ahead])
            and following.number > 1
        ):
            return True
    return False


def _n_kept(stack: Sequence[_Kind], new: _Kind, number: Marker | None) -> int:
    """How many of the open headings the new one lies under."""

    def is_closed(kind: _Kind) -> bool:
        if kind.style == new.style and new.style in (DECIMAL, _BOOKMARK):
            return kind.depth >= new.depth
        if kind.style == new.style and new.style:
            return new.style == "【】" or kind.size <= new.size or new.style in _CHAPTERS
        if kind.style in (_BOOKMARK, _TITLE):
            return False
        if new.style == _BOOKMARK or kind == new:
            return True
        if kind.style in _CHAPTERS and (new.style in _CHAPTERS or kind.size >= new.size):
            return _CHAPTERS[kind.style] < _CHAPTERS.get(new.style, 0)
        if kind.style and kind.size == new.size and not new.style and not new.is_centred:
            return False
        # Bold lines ahead of a label's first 【】 are its dates and warnings.
        is_preamble = (
            not kind.style
            and kind.rank == new.rank
            and (new.style == "【】" or kind.depth > new.depth or (number is not None and number.number > 1))
        )
        return kind.rank < new.rank or is_preamble

    # What lies above a bookmark, or above a heading's own forerunner, stays open.
    siblings = [
        depth
        for depth, kind in enumerate(stack)
        if kind.style == new.style and (kind == new or new.style) and is_closed(kind)
    ]
    if siblings and new.style != _BOOKMARK:
        return siblings[0]
    floor = 0
    for depth, kind in enumerate(stack):
        if kind.style in (_BOOKMARK, _TITLE, *([DECIMAL] if new.style == DECIMAL else [])) and not is_closed(kind):
            floor = depth + 1
    if new.style == DECIMAL and floor and stack[floor - 1].style == DECIMAL:
        return floor
    return next((depth for depth in range(floor, len(stack)) if is_closed(stack[depth])), len(stack))


def _extent(text: str, number: Marker | None) -> Range:
    start = number.length if number and number.length < len(text) else 0
    if number and number.style == "【】":
        return start, start + re.search("[】〗]", text[start:]).start()  # type: ignore[union-attr]
    is_alone = len(text) - start <= LONGEST_TITLE and not re.search("[。；;]", text)
    if number and not is_alone:
        run_in = _RUN_IN.match(text, start)
        return start, run_in.end() if run_in else start
    return start, min(len(text.rstrip("：:")), start + LONGEST_TITLE)
