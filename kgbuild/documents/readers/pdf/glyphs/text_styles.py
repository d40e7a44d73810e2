"""How a stretch of text is printed: its font, its direction, and whether it shows."""

import ctypes
import math
from typing import NamedTuple

from pypdfium2 import raw

from kgbuild.documents.readers.pdf.glyphs.fonts import face_and_weight
from kgbuild.documents.readers.pdf.page import Style, Weight

_MOST_TILT = math.radians(5)
_SMALLEST_SIZE = 2.5
_PALE = 185


class Pen(NamedTuple):
    """What the characters of one text object share."""

    style: Style
    quarter_turns: int
    is_pale: bool
    is_hidden: bool


def read_pen(handle: object, index: int, owner: object) -> Pen | None:
    """None for a watermark, which is slanted or shines through, and for print too small to see."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(handle, index, matrix)
    nominal = raw.FPDFText_GetFontSize(handle, index)
    size = abs(nominal * (matrix.a * matrix.d - matrix.b * matrix.c)) / (math.hypot(matrix.a, matrix.b) or 1)
    angle = math.atan2(matrix.b, matrix.a) + (math.pi if nominal < 0 else 0)
    turns = round(angle / (math.pi / 2))
    name = ctypes.create_string_buffer(256)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    if not name.value or size < _SMALLEST_SIZE:
        # A Type 3 font has no name, and a scale of its own.
        loose = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(handle, index, loose)
        extent = max(loose.top - loose.bottom, loose.right - loose.left)
        size = size if extent / 3 < size < extent * 5 else round(extent)
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    has_colour = raw.FPDFText_GetFillColor(handle, index, red, green, blue, alpha)
    if abs(angle - turns * math.pi / 2) > _MOST_TILT or size < _SMALLEST_SIZE or (has_colour and 0 < alpha.value < 140):
        return None
    mode = raw.FPDFTextObj_GetTextRenderMode(owner)
    face, weight = face_and_weight(name.value, raw.FPDFText_GetFontWeight(handle, index))
    return Pen(
        Style(face, round(size, 1), Weight.BOLD if mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE else weight),
        turns % 4,
        is_pale=min(red.value, green.value, blue.value) >= _PALE,
        is_hidden=mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (has_colour and not alpha.value),
    )
