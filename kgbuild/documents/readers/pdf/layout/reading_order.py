"""Pages to one stream of lines and tables, in reading order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from kgbuild.documents.outline.numbering import opens_appendix
from kgbuild.documents.readers.pdf.layout.captions import is_caption, is_table_caption
from kgbuild.documents.readers.pdf.layout.columns import Column, Item, read_columns
from kgbuild.documents.readers.pdf.layout.figures import figure_boxes
from kgbuild.documents.readers.pdf.layout.lines import Line, whole_lines
from kgbuild.documents.readers.pdf.layout.printed import PlacedLine
from kgbuild.documents.readers.pdf.layout.regions import Region, ruled_regions
from kgbuild.documents.readers.pdf.layout.sheet import BodyType, Sheet
from kgbuild.documents.readers.pdf.layout.unruled_tables import unruled_tables
from kgbuild.documents.readers.pdf.losses import Losses
from kgbuild.documents.readers.pdf.tables.reading import read_table
from kgbuild.documents.readers.pdf.tables.table import Table

_FEWEST_AT_A_MARGIN = 3


def read_flow(sheets: Sequence[Sheet], body: BodyType, losses: Losses) -> list[PlacedLine | Table]:
    columns = [(sheet, column) for sheet in sheets for column in read_columns(_items(sheet, body, losses))]
    margins = _Margins([column for _, column in columns], body)
    stream: list[PlacedLine | Table] = []
    serial = count()
    last_table: Table | None = None
    for sheet, column in columns:
        number, (left, right) = next(serial), margins.of(column)
        for item in column.items:
            is_first = not stream or (stream[-1].page < sheet.page.number or item is column.items[0])
            if isinstance(item, Line):
                stream.append(
                    PlacedLine(item, sheet.page.number, number, left, right, False, _is_underlined(item, sheet))
                )
                last_table = last_table if body.is_small(item) or is_caption(item) else None
            elif not item.is_table:
                stream += _boxed(item, sheet, next(serial))
            elif table := read_table(item, sheet.page, last_table if is_first or item.caption else None):
                if opens_appendix(table.caption):
                    titles = [] if table.continues else whole_lines(item.caption)
                    stream += [PlacedLine(line, table.page, number, left, right, False, False) for line in titles]
                    table.caption = ""
                stream.append(last_table := table)
            else:
                losses.tables.append(sheet.page.number)
                last_table = None
    return [item for item in stream if isinstance(item, Table) or item.line.text]


def _items(sheet: Sheet, body: BodyType, losses: Losses) -> list[Item]:
    regions = ruled_regions(sheet, body)
    figures = figure_boxes(sheet, body, [region.box for region in regions if region.caption])
    regions = [region for region in regions if not any(figure.grown(2).holds(region.box) for figure in figures)]
    claimed = {line for region in regions for line in (*region.lines, *region.caption)}
    lines = [line for line in sheet.lines if line not in claimed]
    for figure in figures:
        labels = [line for line in lines if figure.grown(body.size / 2).holds(line.box) and not is_caption(line)]
        losses.figures += [sheet.page.number] if labels else []
        lines = [line for line in lines if line not in labels]
        # It holds no text, but it still parts the columns above it from those below.
        regions.append(Region(figure, [], is_table=False))
    for region in unruled_tables(lines, body):
        regions.append(region)
        lines = [line for line in lines if line not in region.lines and line not in region.caption]
    for line in lines:
        if is_table_caption(line) and _heads_a_picture(line, sheet):
            losses.tables.append(sheet.page.number)
    return [*lines, *regions, *_dividers(sheet, lines, regions)]


def _dividers(sheet: Sheet, lines: Sequence[Line], regions: Sequence[Region]) -> Iterator[Region]:
    """A rule right across the page ends the columns above it, as over a footnote."""
    text_width = max((line.right for line in lines), default=0) - min((line.left for line in lines), default=0)
    for rule in sheet.page.rules:
        if rule.width > 0.7 * text_width and not any(region.box.grown(3).meets(rule) for region in regions):
            yield Region(rule, [], is_table=False)


def _heads_a_picture(caption: Line, sheet: Sheet) -> bool:
    return any(
        -caption.size < picture.top - caption.baseline < 4 * caption.size and picture.shared_width(caption.box) > 0
        for picture in sheet.page.pictures
    )


def _boxed(region: Region, sheet: Sheet, number: int) -> Iterator[PlacedLine]:
    lines = whole_lines(region.lines)
    left = min((line.left for line in lines), default=0)
    right = max([region.box.right - (left - region.box.left) - 4, *(line.right for line in lines)])
    return (PlacedLine(line, sheet.page.number, number, left, right, True, False) for line in lines)


def _is_underlined(line: Line, sheet: Sheet) -> bool:
    return any(
        0 < rule.top - line.baseline < 0.4 * line.size
        and abs(rule.left - line.left) + abs(rule.right - line.right) < 1.5 * line.size
        for rule in sheet.page.rules
    )


class _Margins:
    """A column's own margins, or those of the file's other columns where it has too few lines to show them."""

    def __init__(self, columns: Sequence[Column], body: BodyType) -> None:
        self._body = body
        self._usual = Counter[tuple[bool, int, int]]()
        for column in columns:
            if (own := self._own(column)) and own[2]:
                self._usual[column.is_whole_width, round(own[0]), round(own[1])] += len(column.items)

    def of(self, column: Column) -> tuple[float, float]:
        left, right, is_sure = self._own(column) or (0.0, 0.0, True)
        size = self._body.size
        for (is_whole_width, usual_left, usual_right), _ in self._usual.most_common():
            is_alike = (
                usual_left - size < left and right < usual_right + size and is_whole_width == column.is_whole_width
            )
            if is_alike and (not is_sure or abs(right - usual_right) < size):
                return min(left, usual_left), right if is_sure else usual_right
        return left, right

    def _own(self, column: Column) -> tuple[float, float, bool] | None:
        lines = [item for item in column.items if isinstance(item, Line)]
        lines = [line for line in lines if self._body.is_prose(line)] or lines
        if not lines:
            return None
        # A line or two may stick out: hanging punctuation, or a formula.
        n_outliers = len(lines) // 12
        left = sorted(line.left for line in lines)[min(n_outliers, 1)]
        right = sorted(line.right for line in lines)[-1 - n_outliers]
        at_margin = [line for line in lines if line.right > right - line.size and self._body.is_prose(line)]
        return left, right, len(at_margin) >= _FEWEST_AT_A_MARGIN
