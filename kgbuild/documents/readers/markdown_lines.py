"""Markdown's lines, put together from runs of its source and from the HTML between them."""

import html
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from kgbuild.documents.document import Paragraph, Prose, Run
from kgbuild.documents.readers.html_layout import BLOCKS, Layout, is_hidden
from kgbuild.documents.readers.markdown_masks import MASK, Tag
from kgbuild.documents.repair.check_boxes import EMPTY_BOX, TICKED_BOX
from kgbuild.documents.repair.lines import Line
from kgbuild.documents.repair.soft_breaks import marked_where_wrapped
from kgbuild.documents.repair.superscripts import raised_after

# CommonMark leaves the stars of **治疗：**口服 alone, as there is no space after the colon.
_LEFTOVER_MARKUP = re.compile(
    r"[*_]{2,}|(?<=[一-鿿])[*_](?!\d)|[*_](?=[一-鿿])|\[\^[^\]\s]{1,20}\]:?|(?i:\[\[toc\]\])|^::: ?[a-z]*"
)
_TASK = re.compile(r"^\[[ xX]\] ")
_HASHES = re.compile(r"(#{7,9}) ?|(#{1,6})(?=[一-鿿【][^。，；]{0,40}$)")
# What a bold line may have outside its bold type: a number, a colon, or the stars that CommonMark left.
_ALL_BOLD = re.compile(r"[\s\d.、()（）:：]*|\s*\*\*[^*]+\*\*\s*")
# Converters escape the < and > of a table's cells twice.
_ESCAPED_TWICE = re.compile("&(?:lt|gt);")


class LineWriter:
    def __init__(self, meanings: Mapping[int, str | Tag]) -> None:
        self._meanings = meanings
        self.layout = Layout()
        self._level: int | None = None
        self.depth = 0
        self.is_struck = self.is_bold = False
        self._unbold = ""
        self._runs: list[Run] = []
        self._wrapped: list[Line] = []
        self._raised_from: int | None = None
        self._hidden_by: list[str] = []

    def open_heading(self, level: int) -> None:
        """It ends any HTML that was left open, such as a table that a converter cut short."""
        self.layout.close_all()
        self._level, self._hidden_by = level, []

    def write(self, runs: Iterable[Run]) -> None:
        for run in runs:
            done = 0
            for mask in MASK.finditer(run.text) if run.is_verbatim else ():
                self._add(Run(run.start + done, run.start + mask.start(), run.text[done : mask.start()]))
                meaning, done = self._meanings.get(run.start + mask.start(), ""), mask.end()
                if isinstance(meaning, Tag):
                    self._tag(meaning)
                else:
                    self._add(Run(run.start + mask.start(), run.start + done, meaning))
            self._add(Run(run.start + done, run.end, run.text[done:]))

    def _add(self, run: Run) -> None:
        if run.text and not self.is_struck and not self._hidden_by:
            self._runs.append(run)
            self._unbold += "" if self.is_bold or len(self._unbold) > 200 else run.text

    def _tag(self, tag: Tag) -> None:
        if self._hidden_by:
            if tag.name == self._hidden_by[0]:
                self._hidden_by.pop() if tag.is_end else self._hidden_by.append(tag.name)
        elif not tag.is_end and tag.name not in ("img", "input", "br") and is_hidden(tag.name, tag.attributes):
            self._hidden_by = [tag.name]
        if tag.name in BLOCKS or tag.name == "br":
            self.end_line(may_continue=tag.name == "br")
            self.layout.close(tag.name) if tag.is_end else self.layout.open(tag.name, tag.attributes)
        elif tag.name == "sup" and not tag.is_end:
            self._raised_from = len(self._runs)
        elif tag.name == "sup" and self._raised_from is not None:
            first, self._raised_from = self._raised_from, None
            if lifted := self._runs[first:]:
                text = raised_after(self._runs[first - 1].text[-1] if first else "", Prose(lifted).text)
                self._runs[first:] = [Run(lifted[0].start, lifted[-1].end, text)] if text else []

    def end_line(self, may_continue: bool = False, is_soft: bool = False) -> None:
        prose = Prose(self._runs).without(_LEFTOVER_MARKUP).replaced(_ESCAPED_TWICE, lambda own: html.unescape(own[0]))
        prose = prose.replaced(_TASK, lambda own: EMPTY_BOX if own[0][1] == " " else TICKED_BOX)
        self._runs, self._raised_from = [], None
        if prose.text.strip():
            self._wrapped.append(Line(self._paragraph(prose), may_continue))
            self.depth = 0
        self._unbold = ""
        if not is_soft and self._wrapped:
            self._wrapped[-1] = replace(self._wrapped[-1], may_continue=may_continue)
            for line in marked_where_wrapped(self._wrapped):
                self.layout.add(line)
            self._wrapped = []

    def end_block(self) -> None:
        self.end_line()
        self._level, self.depth = None, 0
        # An inline tag that is left open ends with its paragraph.
        if self._hidden_by and self._hidden_by[0] not in BLOCKS:
            self._hidden_by = []

    def finished(self) -> list[Line]:
        return self.layout.finished()

    def _paragraph(self, prose: Prose) -> Paragraph:
        hashes = _HASHES.match(prose.text)
        if hashes and prose.runs[0].is_verbatim:  # Not an escaped #.
            return Paragraph(prose.cut(hashes.end(), len(prose.text)), level=len(hashes[1] or hashes[2]))
        is_bold = (
            bool(_ALL_BOLD.fullmatch(self._unbold)) and self._unbold.strip() != prose.text.strip() and not self.depth
        )
        return Paragraph(prose, self._level, self.depth, is_bold=is_bold)
