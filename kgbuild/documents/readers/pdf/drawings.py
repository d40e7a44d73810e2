"""A page's lines, shading and pictures, which show where its tables and figures are."""

import ctypes
from collections.abc import Iterator, Sequence
from itertools import pairwise

import pypdfium2 as pdfium
from pypdfium2 import raw

from kgbuild.core.batching import runs_of
from kgbuild.documents.readers.pdf.glyphs.rotation import Frame
from kgbuild.documents.readers.pdf.page import Box, Page, around

_THICKEST_LINE = 3.0
_WIDEST_DASH_GAP = 4.0
_SHORTEST_LINE = 6.0
_WHITE = 250
_MOST_PATHS = 20_000
"""Past this, a page is a map or a chart, and the rest of its paths say nothing more about its layout."""

_Point = tuple[float, float]


def add_drawings(source: pdfium.PdfPage, frame: Frame, page: Page) -> None:
    n_paths = 0
    for item, kind, outer in _objects(source.raw, pdfium.PdfMatrix(), is_form=False):
        if kind == raw.FPDF_PAGEOBJ_PATH and (n_paths := n_paths + 1) <= _MOST_PATHS:
            _add_path(item, outer, frame, page)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            box = _bounds(item, outer, frame)
            if not _add_line(box, page):
                page.pictures.append(box)
    page.rules, page.walls = joined_rules(page.rules), joined_walls(page.walls)


def joined_rules(pieces: Sequence[Box]) -> list[Box]:
    """A dashed line, or one drawn cell by cell, as one. They come from the top down, and have no height."""
    from_the_top = sorted(pieces, key=lambda box: box.centre_y)
    levels = runs_of(from_the_top, lambda level, piece: piece.centre_y - level[0].centre_y <= 1.5)
    rules: list[Box] = []
    for level in levels:
        y, n_above = level[0].centre_y, len(rules)
        for piece in sorted(level):
            if len(rules) > n_above and piece.left - rules[-1].right <= _WIDEST_DASH_GAP:
                rules[-1] = rules[-1]._replace(right=max(piece.right, rules[-1].right))
            else:
                rules.append(Box(piece.left, y, piece.right, y))
    return [rule for rule in rules if rule.width >= _SHORTEST_LINE]


def joined_walls(pieces: Sequence[Box]) -> list[Box]:
    return [_transposed(rule) for rule in joined_rules([_transposed(piece) for piece in pieces])]


def edges_of(fills: Sequence[Box]) -> list[Box]:
    """The tops and bottoms of shading, which part rows as rules do."""
    return joined_rules([Box(fill.left, y, fill.right, y) for fill in fills for y in (fill.top, fill.bottom)])


def _transposed(box: Box) -> Box:
    return Box(box.top, box.left, box.bottom, box.right)


def _objects(holder: object, outer: pdfium.PdfMatrix, is_form: bool) -> Iterator[tuple[object, int, pdfium.PdfMatrix]]:
    count, get = (
        (raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject)
        if is_form
        else (raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject)
    )
    for index in range(count(holder)):
        item = get(holder, index)
        kind = raw.FPDFPageObj_GetType(item)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            yield from _objects(item, _matrix(item).multiply(outer), is_form=True)
        else:
            yield item, kind, outer


def _matrix(item: object) -> pdfium.PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return pdfium.PdfMatrix.from_raw(matrix)


def _bounds(item: object, outer: pdfium.PdfMatrix, frame: Frame) -> Box:
    edges = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(item, *edges)
    return frame.box(*outer.on_rect(*(edge.value for edge in edges)))


def _add_line(box: Box, page: Page) -> bool:
    if min(box.width, box.height) > _THICKEST_LINE:
        return False
    # A dot may belong to a dotted line of either direction.
    if box.height <= _THICKEST_LINE and box.width >= box.height / 1.5:
        page.rules.append(box)
    if box.width <= _THICKEST_LINE and box.height >= box.width / 1.5:
        page.walls.append(box)
    return True


def _add_path(item: object, outer: pdfium.PdfMatrix, frame: Frame, page: Page) -> None:
    fill_mode, is_stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(item, fill_mode, is_stroked)
    is_filled = bool(fill_mode.value) and not _is_white(item)
    if not is_filled and not is_stroked.value:
        return
    for points in _subpaths(item, _matrix(item).multiply(outer), frame):
        box = around(Box(x, y, x, y) for x, y in points)
        if _add_line(box, page):
            continue
        sides = [around([Box(*start, *start), Box(*end, *end)]) for start, end in pairwise(points)]
        if any(min(side.width, side.height) > 0.5 for side in sides):
            page.shapes.append(box)
            continue
        if is_filled:
            page.fills.append(box)
        for side in sides if is_stroked.value else ():
            _add_line(side, page)


def _is_white(item: object) -> bool:
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    return (
        bool(raw.FPDFPageObj_GetFillColor(item, red, green, blue, alpha))
        and min(red.value, green.value, blue.value) >= _WHITE
    )


def _subpaths(item: object, matrix: pdfium.PdfMatrix, frame: Frame) -> list[list[_Point]]:
    x, y = ctypes.c_float(), ctypes.c_float()
    subpaths: list[list[_Point]] = []
    for index in range(raw.FPDFPath_CountSegments(item)):
        segment = raw.FPDFPath_GetPathSegment(item, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if not subpaths or raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
            subpaths.append([])
        subpaths[-1].append(frame.point(*matrix.on_point(x.value, y.value)))
    return [points for points in subpaths if len(points) > 1]
