"""Figures, whose labels are no sentences: a flow chart's arrows say what its words mean."""

from collections.abc import Sequence

from kgbuild.documents.readers.pdf.layout.captions import is_figure_caption
from kgbuild.documents.readers.pdf.layout.lines import Line
from kgbuild.documents.readers.pdf.layout.sheet import BodyType, Sheet
from kgbuild.documents.readers.pdf.page import Box, around

_BELOW_THE_DRAWING = 130.0
"""How far a caption may lie from its drawing, with notes in between."""
_WITHIN_A_DRAWING = 28.0


def figure_boxes(sheet: Sheet, body: BodyType, tables: Sequence[Box]) -> list[Box]:
    """The drawing over each caption, as far as it reaches without touching running text or one of the tables."""
    captions = [line for line in sheet.lines if is_figure_caption(line) and line.n_hanzi]
    if not captions:
        return []
    page = sheet.page
    prose = [line.box for line in sheet.lines if body.is_prose(line) and not _is_label(line, captions, sheet)]
    barriers = [box.grown(-1) for box in (*prose, *tables)]
    drawn = [*page.rules, *page.walls, *page.fills, *page.shapes, *page.pictures]
    drawn = [box for box in drawn if not any(map(box.meets, barriers))]
    figures = [_grown_from(caption, drawn, barriers) for caption in captions]
    return [figure for figure in figures if figure]


def _is_label(line: Line, captions: Sequence[Line], sheet: Sheet) -> bool:
    walls = [wall.left for wall in sheet.page.walls if wall.top < line.box.centre_y < wall.bottom and wall.height < 120]
    return line in captions or (any(x < line.left for x in walls) and any(x > line.right for x in walls))


def _grown_from(caption: Line, drawn: Sequence[Box], barriers: Sequence[Box]) -> Box | None:
    above = [box for box in drawn if box.top < caption.box.top - caption.size]
    reach = caption.box.grown(_WITHIN_A_DRAWING)._replace(top=caption.box.top - _BELOW_THE_DRAWING)
    figure: Box | None = None
    while near := sorted((box for box in above if box.meets(reach)), key=lambda box: -box.bottom):
        above = [box for box in above if not box.meets(reach)]
        for box in near:
            larger = around([figure or box, box])
            down_to_caption = larger._replace(bottom=max(larger.bottom, caption.box.top))
            if (figure and larger == figure) or not any(map(down_to_caption.meets, barriers)):
                figure = larger
        if figure:
            reach = figure.grown(_WITHIN_A_DRAWING)
    return figure
