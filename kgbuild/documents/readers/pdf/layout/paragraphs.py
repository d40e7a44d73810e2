"""Lines to paragraphs, across columns and pages, and past the tables, boxes and notes that interrupt them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from kgbuild.documents.outline.numbering import opens_appendix, read_number
from kgbuild.documents.readers.pdf.layout.captions import NOTE, is_caption
from kgbuild.documents.readers.pdf.layout.lines import Line
from kgbuild.documents.readers.pdf.layout.printed import PlacedLine, PrintedParagraph
from kgbuild.documents.readers.pdf.layout.sheet import BodyType
from kgbuild.documents.readers.pdf.layout.wrapping import BULLET, FINISHED, is_cut_short, is_full
from kgbuild.documents.readers.pdf.tables.table import Table

_GRADE = re.compile(r"[(（](?:[A-E]|[^(（]{0,12}(?:推荐|证据)[^(（]{0,12})[)）]。?")


def join_paragraphs(stream: Sequence[PlacedLine | Table], body: BodyType) -> list[PrintedParagraph | Table]:
    lines = [item for item in stream if isinstance(item, PlacedLine)]
    joiner = _Joiner(lines, body)
    # A form has all its text in boxes.
    boxes_are_asides = sum(placed.is_boxed for placed in lines) < len(lines) / 2
    blocks: list[PrintedParagraph | Table] = []
    running: PrintedParagraph | None = None
    for item in stream:
        if isinstance(item, Table):
            blocks.append(item)
            continue
        last = blocks[-1] if blocks else None
        if isinstance(last, PrintedParagraph) and joiner.continues(last, item):
            last.lines.append(item)
        elif running and running is not last and joiner.continues(running, item, is_interrupted=True):
            running.lines.append(item)
            blocks.append(running)
        else:
            is_aside = (item.is_boxed and boxes_are_asides) or body.is_small(item.line) or is_caption(item.line)
            blocks.append(paragraph := PrintedParagraph([item], is_aside and not opens_appendix(item.line.text)))
            running = running if is_aside else paragraph
    return list({id(block): block for block in blocks}.values())


class _Joiner:
    def __init__(self, lines: Sequence[PlacedLine], body: BodyType) -> None:
        self._body = body
        pairs = [(a.line, b.line) for a, b in pairwise(lines) if a.column == b.column and a.line.has_size(b.line.size)]
        pitches = Counter(
            round((b.baseline - a.baseline) / b.size, 1) for a, b in pairs if a.ems > 12 and not FINISHED.search(a.text)
        )
        self._pitch = max(pitches, key=pitches.__getitem__, default=1.5)
        self._following = {id(a): b for a, b in pairwise(lines)}

    def continues(self, paragraph: PrintedParagraph, new: PlacedLine, is_interrupted: bool = False) -> bool:
        last = paragraph.lines[-1]
        a, b = last.line, new.line
        is_below = last.column == new.column and not is_interrupted
        if self._is_set_apart(last, new, is_below):
            return False
        if is_cut_short(a.text, b.text) or (is_below and self._is_one_title(paragraph, new)):
            return True
        if not self._is_full(paragraph, new, is_below) or self._is_title(paragraph, new):
            return False
        if _GRADE.fullmatch(b.text):
            return True
        if a.text[-1] in "：:" and b.n_hanzi and b.weight > a.weight:
            return False
        is_finished, is_flush = bool(FINISHED.search(a.text)), self._is_flush_after_indent(paragraph, new)
        if read_number(b.text) and (is_finished or a.text[-1] in "；;：:" or not is_flush or b.weight > a.weight):
            return is_flush and b.text[0] in "(（" and b.weight <= a.weight
        if is_finished:
            is_hanging = self._hangs(paragraph, new) and abs(new.indent - 2) > 0.3
            return (is_flush or is_hanging) and not self._may_be_a_title(a, new)
        return self._is_aligned(paragraph, new)

    def _is_set_apart(self, last: PlacedLine, new: PlacedLine, is_below: bool) -> bool:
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

    def _may_be_a_title(self, before: Line, new: PlacedLine) -> bool:
        line = new.line
        has_other_type = bool(line.n_hanzi and before.n_hanzi) and line.style.face != before.style.face
        is_bare = new.right - line.right > 3 * line.size and line.text[-1] not in "。；;)）”"
        return line.weight > before.weight or has_other_type or is_bare or line.text.startswith("【")

    def _is_full(self, paragraph: PrintedParagraph, new: PlacedLine, is_below: bool) -> bool:
        last = paragraph.lines[-1]
        a = last.line
        if a.ems < 8:
            return False
        if is_full(a, new.line, last.right):
            return True
        # An abstract, a note or a quotation has margins of its own.
        neighbours = [placed.line for placed in paragraph.lines[-2:-1]] + ([new.line] if is_below else [])
        if a.ems >= 15 and any(abs(other.right - a.right) < 0.7 * a.size and other.ems >= 15 for other in neighbours):
            is_sentence = any(mark in a.text for mark in "，,、；;")
            return len(paragraph.lines) > 1 or (is_sentence and not FINISHED.search(a.text))
        is_mid_sentence = a.text[-1].isalnum() and any(mark in a.text for mark in "，,") and a.ems >= 15
        return is_below and is_mid_sentence and new.line.right < a.right + a.size and not read_number(new.line.text)

    def _is_one_title(self, paragraph: PrintedParagraph, new: PlacedLine) -> bool:
        """A title of two lines is broken where it reads best."""
        last = paragraph.lines[-1]
        a, b = last.line, new.line
        stands_out = self._body.is_large(a) or self._body.is_bold(a) or is_caption(paragraph.first.line)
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

    def _is_title(self, paragraph: PrintedParagraph, new: PlacedLine) -> bool:
        """A title may happen to fill its line."""
        last = paragraph.lines[-1].line
        opening = next((glyph for glyph in new.line.glyphs if glyph.text >= "\u3400" and glyph.text.isalpha()), None)
        return len(paragraph.lines) == 1 and bool(last.n_hanzi and opening and opening.style.weight < last.weight)

    def _is_flush_after_indent(self, paragraph: PrintedParagraph, new: PlacedLine) -> bool:
        """Where paragraphs open with an indent, a line that has none opens none."""
        if len(paragraph.lines) == 1:
            return new.indent < paragraph.first.indent - 1 and new.indent < 1
        second = paragraph.lines[1]
        return paragraph.first.indent > second.indent + 1 and abs(new.indent - second.indent) < 0.8

    def _hangs(self, paragraph: PrintedParagraph, new: PlacedLine) -> bool:
        first = paragraph.first
        if len(paragraph.lines) > 1:
            return paragraph.lines[1].indent > first.indent + 0.5 and abs(new.indent - paragraph.lines[1].indent) < 0.4
        is_item = BULLET.match(first.line.text) or read_number(first.line.text) or first.line.text[0] in "[①②③④⑤⑥⑦⑧⑨"
        return bool(is_item) and 0.5 < new.indent - first.indent < 4

    def _is_aligned(self, paragraph: PrintedParagraph, new: PlacedLine) -> bool:
        last = paragraph.lines[-1]
        is_deeper = new.indent > last.indent + 0.9
        if len(paragraph.lines) > 1 or new.indent < 0.9:
            return not is_deeper
        # An indented line after a full one is its rest, unless the next line shows that it opens one.
        following = self._following.get(id(new))
        opens = (
            following
            and following.indent < new.indent - 1
            and is_full(new.line, following.line, new.right)
            and not (FINISHED.search(new.line.text) and read_number(following.line.text))
        )
        is_sentence = any(mark in last.line.text for mark in "，,；;")
        if not is_deeper:
            return not opens and (is_sentence or not read_number(last.line.text))
        has_label = "：" in last.line.text[:12] or is_caption(last.line)
        return (self._hangs(paragraph, new) or has_label) and (is_sentence or not opens)
