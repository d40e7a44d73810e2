"""Tables with no rules, which show only as short texts under one another."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from kgbuild.documents.readers.pdf.layout.captions import NOTE, caption_above
from kgbuild.documents.readers.pdf.layout.lines import Line, in_rows
from kgbuild.documents.readers.pdf.layout.regions import Region
from kgbuild.documents.readers.pdf.layout.sheet import BodyType
from kgbuild.documents.readers.pdf.layout.wrapping import BULLET
from kgbuild.documents.readers.pdf.page import around

_FEWEST_ROWS = 3


def unruled_tables(lines: Sequence[Line], body: BodyType) -> Iterator[Region]:
    """A row of short texts, and the rows below that keep to its gaps. Two columns count only under a caption."""
    rows = in_rows(lines)
    taken: set[Line] = set()
    for index, row in enumerate(rows):
        header = [line for line in row if not body.is_prose(line) and line not in taken]
        if len(header) < 2 or not all(map(_could_head_a_column, header)):
            continue
        found = _rows_under(header, rows[index + 1 :])
        box = around(line.box for cells in found for line in cells)
        caption = caption_above(box, lines)
        if not caption and any(line.ems >= 14 or "。" in line.text for cells in found[:_FEWEST_ROWS] for line in cells):
            continue  # The columns of a page.
        n_filled = sum(len(cells) >= min(len(header), 3) for cells in found)
        if n_filled >= _FEWEST_ROWS and (caption or len(header) > 2):
            taken.update(line for cells in found for line in cells)
            yield Region(box.grown(1), [line for cells in found for line in cells], caption)


def _could_head_a_column(line: Line) -> bool:
    return line.ems < 12 and len(line.text) > 1 and not BULLET.match(line.text) and line.text[-1] not in "：:。，；…"


def _rows_under(header: list[Line], rows: Sequence[list[Line]]) -> list[list[Line]]:
    found, span = [header], around(line.box for line in header)
    for row in rows:
        cells = [line for line in row if line.box.shared_width(span) > 0]
        if not cells:
            continue
        bridges = any(line.left < a.right and line.right > b.left for line in cells for a, b in pairwise(header))
        if bridges or cells[0].baseline - found[-1][0].baseline > 3 * header[0].size or NOTE.match(cells[0].text):
            break
        found.append(cells)
    # A short line under the table's first column is the next title or the end of a sentence.
    while len(found[-1]) == 1 and found[-1][0].left < header[0].right:
        found.pop()
    return found
