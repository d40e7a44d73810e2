"""The lines that name a table or a figure."""

import re
from collections.abc import Sequence

from kgbuild.documents.readers.pdf.layout.lines import Line, whole_lines
from kgbuild.documents.readers.pdf.page import Box

_NUMBER = r"\s*(?P<number>[A-Z]?\d+(?:[-.–—]\d+)*|[一二三四五六七八九十]+(?=[\s:：]|$))"
# After its number a caption has a blank or a colon. 表1列出了… and 表2）。 are running text.
_AFTER = r"(?:[\s:：]|[)）]?$|[(（]续|\.(?!\d)|(?![和及与至或中的见])[一-鿿][^，。；]{2,30}$)"
_TABLE = re.compile(rf"[(（]?续?(?:附?表|附录|Table|Tab\.){_NUMBER}{_AFTER}|[(（]?续上?表[)）]?$")
_FIGURE = re.compile(rf"续?(?:附?图|Figure|Fig\.){_NUMBER}{_AFTER}")
_SENTENCE = re.compile(r"\d ?(?:中?(?:列出|显示|给出|总结|汇总|概述|描述)了|[为是]|所示|中?[，列]|显示|可见)")
NOTE = re.compile(r"(?:备?注\s*\d?|说明|Notes?)\s*[:：]")


def is_table_caption(line: Line) -> bool:
    return bool(_TABLE.match(line.text)) and "。" not in line.text and not _SENTENCE.search(line.text[:12])


def is_figure_caption(line: Line) -> bool:
    return bool(_FIGURE.match(line.text)) and not _SENTENCE.search(line.text[:12])


def is_caption(line: Line) -> bool:
    return is_table_caption(line) or is_figure_caption(line)


def table_number(caption: str) -> str | None:
    match = _TABLE.match(caption)
    return match["number"] if match else None


def caption_below(box: Box, lines: Sequence[Line]) -> list[Line]:
    """One line right under a table. Running text must follow, or it may name a picture, or a table over the page."""
    below = [line for line in lines if box.bottom < line.baseline < box.bottom + 90 and box.shared_width(line.box) > 0]
    rows = whole_lines(below)
    if len(rows) < 2 or not is_table_caption(rows[0]) or rows[0].box.top - box.bottom > 2.2 * rows[0].size:
        return []
    return [line for line in below if line.baseline < rows[0].box.bottom]


def caption_above(box: Box, lines: Sequence[Line]) -> list[Line]:
    """The lines from a table's caption down to the table: a caption may wrap, or come again in English."""
    above = [line for line in lines if box.top - 70 < line.baseline < box.top and box.shared_width(line.box) > 0]
    rows = whole_lines(above)[-4:]
    start, bottom = len(rows), box.top
    for index in reversed(range(len(rows))):
        row = rows[index]
        if bottom - row.box.bottom > 2.2 * row.size or row.text.endswith("。"):
            break
        bottom = row.box.top
        if is_table_caption(row):
            start = index
            if not row.text[0].isascii():
                break
    return [line for line in above if start < len(rows) and line.baseline > rows[start].box.top]
