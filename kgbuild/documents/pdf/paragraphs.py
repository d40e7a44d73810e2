"""Lines to paragraphs, across columns and pages, and past the tables, boxes and notes that interrupt them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from kgbuild.documents.pdf.captions import NOTE, is_caption
from kgbuild.documents.pdf.lines import Line
from kgbuild.documents.pdf.markers import read_number
from kgbuild.documents.pdf.sheet import BodyType
from kgbuild.documents.pdf.tables.table import Table
from kgbuild.documents.pdf.wrapping import BULLET, FINISHED, glue, is_cut_short, is_full

# One that is not raised, or that OCR read.
_CITATION = re.compile(r"(?<=[^\s\d\-=(（:：])\s?\[\s*\d{1,3}(?:\s*[-–~～,，]\s*\d{1,3})*\s*\](?!-)")
_GRADE = re.compile(r"[(（](?:[A-E]|[^(（]{0,12}(?:推荐|证据)[^(（]{0,12})[)）]。?")
# 第一章　概　　述, where the title's gap is not the line's usual one.
_LETTER_SPACED = re.compile(r"(?<=^[一-鿿])\s(?=[一-鿿]$)|(?<=[\s、【\[][一-鿿])\s(?=[一-鿿](?:$|[】\]]))")


class Placed(NamedTuple):
    """A line in its column."""

    line: Line
    page: int
    column: int
    """Counted through the file."""
    left: float
    right: float
    """The column's margins."""
    is_boxed: bool
    is_underlined: bool

    @property
    def indent(self) -> float:
        """In ems."""
        return (self.line.left - self.left) / self.line.size

    @property
    def is_centred(self) -> bool:
        spare = (self.right - self.line.right) / self.line.size
        return self.indent > 1 and abs(self.indent - spare) < 1.3


@dataclass(eq=False)
class Passage:
    """The lines of one paragraph."""

    lines: list[Placed]
    is_aside: bool
    """A caption, a note, or the text of a box: no part of the running text."""

    @property
    def first(self) -> Placed:
        return self.lines[0]

    @cached_property
    def text(self) -> str:
        """Once all its lines are there."""
        return "".join(text for _, text in self.parts())

    def parts(self) -> list[tuple[int, str]]:
        """The text on each of its pages."""
        parts: list[tuple[int, str]] = []
        for page, lines in groupby(self.lines, lambda placed: placed.page):
            text = ""
            for placed in lines:
                text += glue(text or (parts[-1][1] if parts else ""), placed.line.text) + placed.line.text
            parts.append((page, _LETTER_SPACED.sub("", _CITATION.sub("", text))))
        return parts


def join_paragraphs(stream: Sequence[Placed | Table], body: BodyType) -> list[Passage | Table]:
    lines = [item for item in stream if isinstance(item, Placed)]
    joiner = _Joiner(lines, body)
    # A form has all its text in boxes.
    boxes_are_asides = sum(placed.is_boxed for placed in lines) < len(lines) / 2
    blocks: list[Passage | Table] = []
    running: Passage | None = None
    for item in stream:
        if isinstance(item, Table):
            blocks.append(item)
            continue
        last = blocks[-1] if blocks else None
        if isinstance(last, Passage) and joiner.continues(last, item):
            last.lines.append(item)
        elif running and running is not last and joiner.continues(running, item, is_interrupted=True):
            running.lines.append(item)
            blocks.append(running)
        else:
            is_aside = (item.is_boxed and boxes_are_asides) or body.is_small(item.line) or is_caption(item.line)
            blocks.append(passage := Passage([item], is_aside))
            running = running if is_aside else passage
    return list({id(block): block for block in blocks}.values())


class _Joiner:
    def __init__(self, lines: Sequence[Placed], body: BodyType) -> None:
        self._body = body
        pairs = [(a.line, b.line) for a, b in pairwise(lines) if a.column == b.column and a.line.has_size(b.line.size)]
        pitches = Counter(
            round((b.baseline - a.baseline) / b.size, 1) for a, b in pairs if a.ems > 12 and not FINISHED.search(a.text)
        )
        self._pitch = max(pitches, key=pitches.__getitem__, default=1.5)
        self._following = {id(a): b for a, b in pairwise(lines)}

    def continues(self, passage: Passage, new: Placed, is_interrupted: bool = False) -> bool:
        last = passage.lines[-1]
        a, b = last.line, new.line
        is_below = last.column == new.column and not is_interrupted
        if self._is_set_apart(last, new, is_below):
            return False
        if is_cut_short(a.text, b.text) or (is_below and self._is_one_title(passage, new)):
            return True
        if not self._is_full(passage, new, is_below) or self._is_title(passage, new):
            return False
        if _GRADE.fullmatch(b.text):
            return True
        is_finished, is_flush = bool(FINISHED.search(a.text)), self._is_flush_after_indent(passage, new)
        if read_number(b.text) and (is_finished or a.text[-1] in "；;：:" or not is_flush or b.weight > a.weight):
            return is_flush and b.text[0] in "(（" and b.weight <= a.weight
        if is_finished:
            is_hanging = self._hangs(passage, new) and abs(new.indent - 2) > 0.3
            return (is_flush or is_hanging) and not self._may_be_a_title(a, new)
        return self._is_aligned(passage, new)

    def _is_set_apart(self, last: Placed, new: Placed, is_below: bool) -> bool:
        """By its size, its place, or the way it opens."""
        a, b = last.line, new.line
        if not (a.has_size(b.size) or b.has_size(a.size)) or last.is_boxed != new.is_boxed or new.page > last.page + 3:
            return True
        if is_below and b.baseline - a.baseline > max(1.35 * self._pitch, 2.1) * max(a.size, b.size):
            return True
        if is_caption(b):
            # A sentence may also be broken just before 表2.
            return self._body.is_small(b) or self._body.is_bold(b) or new.indent > 0.5 or bool(FINISHED.search(a.text))
        return bool(NOTE.match(b.text) or (BULLET.match(b.text) and b.text[0] not in "·\ufffd"))

    def _may_be_a_title(self, before: Line, new: Placed) -> bool:
        line = new.line
        has_other_type = bool(line.n_hanzi and before.n_hanzi) and line.style.face != before.style.face
        is_bare = new.right - line.right > 3 * line.size and line.text[-1] not in "。；;)）”"
        return line.weight > before.weight or has_other_type or is_bare or line.text.startswith("【")

    def _is_full(self, passage: Passage, new: Placed, is_below: bool) -> bool:
        last = passage.lines[-1]
        a = last.line
        if a.ems < 8:
            return False
        if is_full(a, new.line, last.right):
            return True
        # An abstract, a note or a quotation has margins of its own.
        neighbours = [placed.line for placed in passage.lines[-2:-1]] + ([new.line] if is_below else [])
        if a.ems >= 15 and any(abs(other.right - a.right) < 0.7 * a.size and other.ems >= 15 for other in neighbours):
            is_sentence = any(mark in a.text for mark in "，,、；;")
            return len(passage.lines) > 1 or (is_sentence and not FINISHED.search(a.text))
        is_mid_sentence = a.text[-1].isalnum() and any(mark in a.text for mark in "，,") and a.ems >= 15
        return is_below and is_mid_sentence and new.line.right < a.right + a.size and not read_number(new.line.text)

    def _is_one_title(self, passage: Passage, new: Placed) -> bool:
        """A title of two lines is broken where it reads best."""
        last = passage.lines[-1]
        a, b = last.line, new.line
        stands_out = self._body.is_large(a) or self._body.is_bold(a) or is_caption(passage.first.line)
        is_centred = abs(a.box.centre_x - b.box.centre_x) < a.size and new.is_centred
        hangs = bool(read_number(a.text)) and b.left > a.left + a.size and last.indent > 0.5
        return (
            stands_out
            and a.style[1:] == b.style[1:]
            and a.weight == b.weight
            and bool(a.n_hanzi) == bool(b.n_hanzi)
            and a.ems >= 9
            and (is_centred or hangs or (self._body.is_large(a) and a.right > last.right - 0.25 * a.box.width))
            and not read_number(b.text)
            and not FINISHED.search(a.text)
        )

    def _is_title(self, passage: Passage, new: Placed) -> bool:
        """A title may happen to fill its line."""
        last = passage.lines[-1].line
        opening = next((glyph for glyph in new.line.glyphs if glyph.text >= "\u3400" and glyph.text.isalpha()), None)
        return len(passage.lines) == 1 and bool(last.n_hanzi and opening and opening.style.weight < last.weight)

    def _is_flush_after_indent(self, passage: Passage, new: Placed) -> bool:
        """Where paragraphs open with an indent, a line that has none opens none."""
        if len(passage.lines) == 1:
            return new.indent < passage.first.indent - 1 and new.indent < 1
        second = passage.lines[1]
        return passage.first.indent > second.indent + 1 and abs(new.indent - second.indent) < 0.8

    def _hangs(self, passage: Passage, new: Placed) -> bool:
        first = passage.first
        if len(passage.lines) > 1:
            return passage.lines[1].indent > first.indent + 0.5 and abs(new.indent - passage.lines[1].indent) < 0.4
        is_item = BULLET.match(first.line.text) or read_number(first.line.text) or first.line.text[0] in "[①②③④⑤⑥⑦⑧⑨"
        return bool(is_item) and 0.5 < new.indent - first.indent < 4

    def _is_aligned(self, passage: Passage, new: Placed) -> bool:
        last = passage.lines[-1]
        is_deeper = new.indent > last.indent + 0.9
        if len(passage.lines) > 1 or new.indent < 0.9:
            return not is_deeper
        # An indented line after a full one is its rest, unless the next line shows that it opens one.
        following = self._following.get(id(new))
        opens = following and following.indent < new.indent - 1 and is_full(new.line, following.line, new.right)
        is_sentence = any(mark in last.line.text for mark in "，,；;")
        if not is_deeper:
            return not opens and (is_sentence or not read_number(last.line.text))
        has_label = "：" in last.line.text[:12] or is_caption(last.line)
        return (self._hangs(passage, new) or has_label) and (is_sentence or not opens)
