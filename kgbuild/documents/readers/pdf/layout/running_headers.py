"""Running headers, page numbers, line numbers and stamps."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kgbuild.documents.readers.pdf.layout.captions import is_caption
from kgbuild.documents.readers.pdf.layout.lines import Line, in_rows
from kgbuild.documents.readers.pdf.layout.sheet import BodyType, Sheet
from kgbuild.documents.readers.pdf.page import around
from kgbuild.documents.repair.page_margins import PAGE_NUMBER, counts_lines

_JOURNAL = re.compile(r"第\s*\d+\s*卷|Vol\s*\.?\s*\d")
_OUTER_NUMBER = re.compile(r"^\W*(\d{1,4})(?![\d.])|(?<![\d.])(\d{1,4})\W*$")
_MARGIN, _OUTER_MARGIN = 0.18, 0.07
_N_ROWS = 3
_SAME_HEIGHT = 3.0


class _Row(NamedTuple):
    sheet: Sheet
    lines: list[Line]
    from_edge: float
    """In points, and negative from the foot."""
    is_outermost: bool

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def signs(self) -> set[str | int]:
        """What it would share with its like on another page: its words, or its number less the page's."""
        words = "".join(sorted(re.sub(r"[\W\d]", "", line.text) for line in self.lines))
        numbers = [int(match[1] or match[2]) for match in _OUTER_NUMBER.finditer(self.text)]
        return {*([words] if words else []), *(number - self.sheet.page.number for number in numbers)}


def remove_furniture(sheets: Sequence[Sheet], body: BodyType) -> None:
    _remove_stamps(sheets, body)
    for sheet in sheets:
        _remove_side_tab(sheet, body)
        _remove_line_numbers(sheet)
    rows = [row for sheet in sheets for row in _margin_rows(sheet)]
    by_height = defaultdict[int, list[tuple[_Row, set[str | int]]]](list)
    for row in rows:
        by_height[round(row.from_edge / _SAME_HEIGHT)].append((row, row.signs))
    for height, own in list(by_height.items()):
        # Lines of text repeat too, but they are few among the lines at their height.
        level = [entry for near in (height - 1, height, height + 1) for entry in by_height.get(near, [])]
        pages = defaultdict[str | int, set[int]](set)
        for row, signs in level:
            for sign in signs:
                pages[sign].add(row.sheet.page.number)
        repeats = {id(row) for row, signs in level if any(len(pages[sign]) > 1 for sign in signs)}
        for row, _ in own:
            is_running = id(row) in repeats and len(repeats) > 0.6 * len(level)
            if _is_furniture(row, is_running, body):
                _remove(row)


def _margin_rows(sheet: Sheet) -> list[_Row]:
    rows, height = in_rows(sheet.lines), sheet.page.height
    return [
        _Row(sheet, row, edge, depth == 0)
        for ordered, origin in ((rows, 0.0), (rows[::-1], height))
        for depth, row in enumerate(ordered[:_N_ROWS])
        if abs(edge := row[0].baseline - origin) < _MARGIN * height
    ]


def _is_furniture(row: _Row, is_running: bool, body: BodyType) -> bool:
    if PAGE_NUMBER.fullmatch(row.text):
        return row.is_outermost or is_running
    if row.text.endswith("。") or is_caption(row.lines[0]) or _is_in_a_table(row):
        return False
    if is_running:
        return row.is_outermost or not any(body.is_large(line) for line in row.lines)
    if not row.is_outermost or any(body.is_large(line) for line in row.lines):
        return False
    return bool(_JOURNAL.search(row.text)) or (
        abs(row.from_edge) < _OUTER_MARGIN * row.sheet.page.height
        and all(body.is_small(line) for line in row.lines)
        and _stands_apart(row)
    )


def _stands_apart(row: _Row) -> bool:
    own = row.lines[0]
    return all(line in row.lines or abs(line.baseline - own.baseline) > 2.2 * own.size for line in row.sheet.lines)


def _is_in_a_table(row: _Row) -> bool:
    box = around(line.box for line in row.lines)
    near = [rule.top - box.centre_y for rule in row.sheet.page.rules if rule.shared_width(box) > 0.8 * box.width]
    reach = 2.5 * box.height
    is_boxed = any(-reach < offset < 0 for offset in near) and any(0 < offset < reach for offset in near)
    return len(row.lines) > 1 and is_boxed and not _JOURNAL.search(row.text)


def _remove(row: _Row) -> None:
    """With the rule that sets it off, which is no table's."""
    sheet, box = row.sheet, around(line.box for line in row.lines)
    sheet.lines = [line for line in sheet.lines if line not in row.lines]
    near = [rule for rule in sheet.page.rules if rule.meets(box.grown(0.7 * box.height))]
    sheet.page.rules = [rule for rule in sheet.page.rules if rule not in near]


def _remove_stamps(sheets: Sequence[Sheet], body: BodyType) -> None:
    """The same words in the same place on most pages, in large print or across other text."""
    places = defaultdict[tuple[str, int, int], list[tuple[Sheet, Line]]](list)
    for sheet in sheets:
        for line in sheet.lines:
            if not line.has_size(body.size):
                places[line.text, round(line.left / 4), round(line.baseline / 4)].append((sheet, line))
    for copies in places.values():
        is_repeated = len(copies) >= max(2, 0.6 * len(sheets))
        for sheet, line in copies:
            if body.is_large(line) and (is_repeated or _lies_across_text(line, sheet)):
                sheet.lines.remove(line)


def _remove_side_tab(sheet: Sheet, body: BodyType) -> None:
    """A chapter's name that runs down the page's edge, a character a line."""
    wide = [line for line in sheet.lines if line.ems > 2.5]
    if not any(map(body.is_prose, wide)):
        return
    text = around([*(line.box for line in wide), *(rule for rule in sheet.page.rules if rule.width > 100)])
    outside = [line for line in sheet.lines if text.shared_width(line.box) < -line.size]
    if sum(line.n_hanzi == len(line.glyphs) == 1 for line in outside) >= 3:
        sheet.lines = [line for line in sheet.lines if line not in outside]


def _remove_line_numbers(sheet: Sheet) -> None:
    """A manuscript's, which stand in the left margin. A table's rows are numbered too, but are no running text."""
    rows = [row for row in in_rows(sheet.lines) if not (len(row) == 1 and PAGE_NUMBER.fullmatch(row[0].text))]
    numbers = [int(row[0].text) if len(row) == 2 and row[0].text.isdecimal() else None for row in rows]
    if counts_lines([row[-1].text for row in rows], numbers):
        margin = {row[0] for row, number in zip(rows, numbers, strict=True) if number is not None}
        sheet.lines = [line for line in sheet.lines if line not in margin]


def _lies_across_text(line: Line, sheet: Sheet) -> bool:
    return any(
        other.size < 0.8 * line.size
        and other.box.shared_width(line.box) > 0.8 * line.size
        and line.box.top < other.box.centre_y < line.box.bottom
        for other in sheet.lines
    )
