"""The parts of a page that lie between rules: tables, and boxes of text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from kgbuild.documents.outline.numbering import read_marker
from kgbuild.documents.readers.pdf.drawings import edges_of
from kgbuild.documents.readers.pdf.layout.captions import (
    NOTE,
    caption_above,
    caption_below,
    is_caption,
    is_table_caption,
)
from kgbuild.documents.readers.pdf.layout.lines import Line, in_rows, whole_lines
from kgbuild.documents.readers.pdf.layout.sheet import BodyType, Sheet
from kgbuild.documents.readers.pdf.page import Box, around

_NARROWEST = 70.0
_SAME_END = 6.0


@dataclass(eq=False)
class Region:
    box: Box
    lines: list[Line]
    caption: list[Line] = field(default_factory=list)
    is_table: bool = True


def ruled_regions(sheet: Sheet, body: BodyType) -> list[Region]:
    """The widest first, so that a table claims the short rules inside it."""
    regions: list[Region] = []
    for group in _rules_of_one_width(sheet):
        group = [rule for rule in group if not any(region.box.grown(2).holds(rule) for region in regions)]
        for box in _stacks(group, sheet, body):
            lines = _inside(box, sheet)
            if not lines or any(region.box.meets(box.grown(-3)) for region in regions):
                continue
            caption = caption_above(box, sheet.lines)
            if caption or _has_columns(box, lines, sheet, body):
                regions.append(Region(_with_open_end(box, lines, sheet, body), lines, caption))
                regions[-1].lines = _inside(regions[-1].box, sheet)
            elif _is_frame(box, lines, sheet) and not any(map(body.is_large, lines)):
                regions.append(Region(box, lines, is_table=False))
    claimed = {line for region in regions for line in (*region.lines, *region.caption)}
    for region in regions:
        if region.is_table and not region.caption:
            region.caption = caption_below(region.box, [line for line in sheet.lines if line not in claimed])
    # Text between two tables lies between rules too.
    tables = [region.box.grown(2) for region in regions if region.is_table]
    return [region for region in regions if region.is_table or not any(map(region.box.meets, tables))]


def _inside(box: Box, sheet: Sheet) -> list[Line]:
    return [line for line in sheet.lines if box.holds(line.box)]


def _rules_of_one_width(sheet: Sheet) -> list[list[Box]]:
    """The edges of shading count, and so does the open end of a grid that goes on over the page."""
    page = sheet.page
    fills = [fill for fill in page.fills if fill.area < 0.8 * page.width * page.height]
    rules = [rule for rule in [*page.rules, *edges_of(fills)] if rule.width >= _NARROWEST]
    groups: list[list[Box]] = []
    for rule in sorted(rules, key=lambda rule: -rule.width):
        for group in groups:
            if abs(group[0].left - rule.left) < _SAME_END and abs(group[0].right - rule.right) < _SAME_END:
                group.append(rule)
                break
        else:
            groups.append([rule])
    for group in groups:
        walls = [wall for wall in page.walls if any(wall.meets(rule.grown(2)) for rule in group)]
        ends = [y for wall in walls for y in (wall.top, wall.bottom)]
        for y in (min(ends), max(ends)) if ends else ():
            if sum(abs(y - other) < 2 for other in ends) >= 2:
                group.append(group[0]._replace(top=y, bottom=y))
    return [sorted(group, key=lambda rule: rule.top) for group in groups]


def _stacks(rules: Sequence[Box], sheet: Sheet, body: BodyType) -> list[Box]:
    """The strips between the rules, joined wherever they are of one table."""
    stacks: list[list[Box]] = [[]]
    for upper, lower in pairwise(rules):
        strip = around([upper, lower])
        lines = _inside(strip, sheet)
        stack = stacks[-1]
        if 1.5 < strip.height < 4 and _opens_another(stack, lower, rules, sheet):
            stacks.append([])
        elif strip.height < 4 or (not lines and strip.height < 2 * body.size):
            stack += [strip] if stack else []
        elif not lines or _parts_tables(strip, lines, sheet):
            stacks.append([])
        elif not stack or _goes_on(around(stack), strip, lines, sheet, body):
            stack.append(strip)
        else:
            stacks.append([strip])
    return [around(stack) for stack in stacks if stack]


def _opens_another(stack: Sequence[Box], rule: Box, rules: Sequence[Box], sheet: Sheet) -> bool:
    """A table too wide for the page goes on under a double rule, with a header of its own."""
    below = [other for other in rules if other.top > rule.top + 4]
    n_filled = sum(bool(_inside(strip, sheet)) for strip in stack)
    return (
        n_filled >= 2
        and len(below) >= 2
        and rule in sheet.page.rules
        and stack[-1].bottom in {other.top for other in sheet.page.rules}
    )


def _parts_tables(strip: Box, lines: Sequence[Line], sheet: Sheet) -> bool:
    if _n_walls(strip, sheet, inset=_SAME_END):
        return False
    if any(line.left < strip.left - 2 * line.size or line.right > strip.right + 2 * line.size for line in lines):
        return True
    rows = whole_lines(lines)
    return any(map(is_table_caption, [*rows, *lines])) or (len(rows) == 1 and is_caption(rows[0]))


def _goes_on(above: Box, strip: Box, lines: Sequence[Line], sheet: Sheet, body: BodyType) -> bool:
    if NOTE.match(lines[0].text):
        return False
    between = Box(strip.left, strip.top - 3, strip.right, strip.top + 3)
    if _n_walls(between, sheet, inset=-_SAME_END) >= 2:
        return True
    earlier = _inside(above, sheet)
    if not caption_above(above, sheet.lines) and not _has_columns(above, earlier, sheet, body):
        return False
    if all(body.is_small(line) or not line.n_hanzi for line in earlier) and any(map(body.is_small, earlier)):
        return not any(body.is_prose(line) and line.n_hanzi for line in lines)
    return bool(_n_walls(strip, sheet, inset=_SAME_END)) or not _is_running_text(strip, lines, body)


def _n_walls(box: Box, sheet: Sheet, inset: float) -> int:
    return sum(
        box.left + inset < wall.left < box.right - inset
        and min(wall.bottom, box.bottom) - max(wall.top, box.top) > 0.8 * box.height
        for wall in sheet.page.walls
    )


def _is_running_text(box: Box, lines: Sequence[Line], body: BodyType) -> bool:
    """In one column or in two."""
    rows = in_rows(lines)
    n_full = sum(sum(line.box.width for line in row if body.is_prose(line)) > 0.88 * box.width for row in rows)
    return n_full > 0.4 * len(rows)


def _has_columns(box: Box, lines: Sequence[Line], sheet: Sheet, body: BodyType) -> bool:
    # A border round the page does not own the walls of a table inside it.
    inner = [wall for wall in sheet.page.walls if box.grown(-_SAME_END).meets(wall)]
    n_walls = sum(
        wall.top < box.top + 3 or wall.bottom > box.bottom - 3 or wall.height > 0.7 * box.height for wall in inner
    )
    if _is_running_text(box, lines, body) and n_walls < 2 and len(in_rows(lines)) > 8:
        return False
    if inner:
        return n_walls > 0
    rows = in_rows(lines)
    n_split = sum(any(b.left - a.right > 1.2 * a.size and a.ems < 16 for a, b in pairwise(row)) for row in rows)
    return n_split > 0.3 * len(rows) and not _is_running_text(box, lines, body)


def _is_frame(box: Box, lines: Sequence[Line], sheet: Sheet) -> bool:
    """Rules may also run between the sections of the text, or round a whole page of it."""
    is_snug = lines[0].box.top - box.top < 2.5 * lines[0].size > box.bottom - lines[-1].box.bottom
    is_title = len(lines) <= 2 and not lines[-1].text.endswith("。")
    has_sections = any(
        (number := read_marker(line.text)) and number.style in ("【】", "一、", "章", "节", "1.1", "1.1.1")
        for line in lines[1:]
    )
    opens_section = lines[0].text.startswith("【")
    is_page = box.area > 0.45 * sheet.page.width * sheet.page.height
    return is_snug and not (is_title or has_sections or opens_section or is_page)


def _with_open_end(box: Box, lines: Sequence[Line], sheet: Sheet, body: BodyType) -> Box:
    """Only a header: the table has no rule at its foot, as when it goes on over the page."""
    has_body = any(box.grown(-3).meets(rule) and rule.width > 0.9 * box.width for rule in sheet.page.rules)
    if has_body or len(in_rows(lines)) > 3:
        return box
    below = [line for line in sheet.lines if line.box.centre_y > box.bottom and line.box.shared_width(box) > 0]
    for row in in_rows(below):
        first = row[0]
        if first.box.top - box.bottom > 2 * first.size or NOTE.match(first.text) or is_caption(first):
            break
        if first.size > 1.07 * lines[0].size or (body.is_prose(first) and first.box.width > 0.8 * box.width):
            break
        box = box._replace(bottom=first.box.bottom + 1)
    return box
