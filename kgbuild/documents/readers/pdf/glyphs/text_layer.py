"""The characters that a reader sees on a page, with their places and fonts."""

import ctypes
from collections.abc import Iterator
from statistics import median_low
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from kgbuild.core.batching import grouped, runs_of
from kgbuild.documents.readers.pdf.drawings import add_drawings
from kgbuild.documents.readers.pdf.glyphs.private_codes import as_private, is_private, mark_by_shape
from kgbuild.documents.readers.pdf.glyphs.rotation import Frame
from kgbuild.documents.readers.pdf.glyphs.text_styles import Pen, read_pen
from kgbuild.documents.readers.pdf.page import UNKNOWN, Box, Glyph, Page, is_hanzi
from kgbuild.documents.repair.characters import as_printed
from kgbuild.documents.repair.symbol_fonts import in_font

_FEWEST_TURNED = 100
"""Fewer turned characters than this, beside upright ones, are an axis's label or a note in the margin."""
_FEWEST_MISPLACED = 10
_LINE_END_HYPHEN = (0x2, 0xFFFE)


class _Found(NamedTuple):
    glyph: Glyph
    pen: Pen


def read_text_layer(source: pdfium.PdfPage, number: int) -> list[Page]:
    """A page for each direction in which there is text to read, and at least one."""
    bounds = source.get_bbox()
    characters = _characters(source, [Frame(bounds, turns) for turns in range(4)])
    by_direction = grouped(characters, lambda found: found.pen.quarter_turns)
    counts = {turns: sum(not is_private(item.glyph.text) for item in found) for turns, found in by_direction.items()}
    upright = source.get_rotation() // 90
    main = max(counts, key=counts.__getitem__, default=upright)
    pages = []
    for turns in sorted({main} | {turns for turns in counts if counts[turns] >= _FEWEST_TURNED or turns == upright}):
        frame = Frame(bounds, turns)
        page = Page(number, frame.page.width, frame.page.height, quarter_turns=turns)
        add_drawings(source, frame, page)
        page.glyphs = _visible(by_direction[turns], page)
        page.glyphs += _upside_down_ornaments(by_direction[(turns + 2) % 4], page) if turns == main else []
        pages.append(page)
    return pages


def _upside_down_ornaments(found: list[_Found], page: Page) -> list[Glyph]:
    """The foot of a frame of ornaments is its head turned over."""
    return [
        Glyph(g.text, page.width - g.right, page.width - g.left, page.height - g.baseline + g.style.size / 2, g.style)
        for g, _ in found
        if is_private(g.text)
    ]


def _visible(found: list[_Found], page: Page) -> list[Glyph]:
    """Pale text shows only on a ground. Hidden text counts only on a scan, where it is the scanner's own OCR."""
    is_scan = any(picture.area > page.width * page.height / 2 for picture in page.pictures)
    reads_hidden = is_scan and 2 * sum(item.pen.is_hidden for item in found) > len(found)
    grounds = [*page.fills, *page.shapes, *page.pictures]

    def is_seen(glyph: Glyph, pen: Pen) -> bool:
        if not (0 <= glyph.centre_x <= page.width and 0 <= glyph.baseline <= page.height):
            return False
        if pen.is_hidden:
            return reads_hidden
        place = Box(glyph.left, glyph.baseline - 2, glyph.right, glyph.baseline) if pen.is_pale else None
        return place is None or any(ground.holds(place) for ground in grounds)

    glyphs = [glyph for glyph, pen in found if is_seen(glyph, pen)]
    if is_scan and _put_in_stored_order(glyphs) >= _FEWEST_MISPLACED:
        page.is_scanners_text = True
        _even_out_sizes(glyphs)
    return glyphs


def _put_in_stored_order(glyphs: list[Glyph]) -> int:
    """A scanner stores each line's characters in the right order, but places brackets and quotes only roughly.

    Gives the number of characters that had to move.
    """
    n_moved = 0
    for line in runs_of(glyphs, _is_in_line):
        places = sorted(((glyph.left, glyph.right) for glyph in line), key=sum)
        for index, (glyph, (left, right)) in enumerate(zip(line, places, strict=True)):
            n_moved += glyph.left != left
            glyph.left, glyph.right = left + index / 1000, right  # Two may share a place.
    return n_moved


def _is_in_line(line: list[Glyph], glyph: Glyph) -> bool:
    before = line[-1]
    size = max(glyph.style.size, before.style.size)
    return abs(glyph.baseline - before.baseline) < 0.7 * size and abs(glyph.left - before.left) < 4 * size


def _even_out_sizes(glyphs: list[Glyph]) -> None:
    """A scanner also guesses each word's size anew, which would break paragraphs and make headings."""
    usual = median_low(glyph.style.size for glyph in glyphs)
    for glyph in glyphs:
        if 0.85 * usual < glyph.style.size < 1.2 * usual:
            glyph.style = glyph.style._replace(size=usual)


def _characters(source: pdfium.PdfPage, frames: list[Frame]) -> Iterator[_Found]:
    text_page = source.get_textpage()
    handle = text_page.raw
    x, y, left, right, bottom, top = (ctypes.c_double() for _ in range(6))
    loose = raw.FS_RECTF()
    pens: dict[int, Pen | None] = {}
    after_blank = False
    for index, character in _code_points(handle):
        if character in " \r\n\xa0\u3000\u2002\u2003":
            after_blank = after_blank or not raw.FPDFText_IsGenerated(handle, index)
            continue
        owner = raw.FPDFText_GetTextObject(handle, index)
        if not owner:
            continue
        key = ctypes.addressof(owner.contents)
        if key not in pens:
            pens[key] = read_pen(handle, index, owner)
        if (pen := pens[key]) is None:
            continue
        frame, size = frames[pen.quarter_turns], pen.style.size
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        start, baseline = frame.point(x.value, y.value)
        text = as_printed(in_font(character, pen.style.face) if "\uf020" < character <= "\uf0ff" else character)
        if ord(character) in _LINE_END_HYPHEN and raw.FPDFText_IsHyphen(handle, index):
            text = "-"
        elif not is_private(character) and (character < " " or raw.FPDFText_HasUnicodeMapError(handle, index)):
            # PDFium gives the font's own code in its place.
            text = as_private(character)
        if is_hanzi(text) and text > "\u72d5":
            end = start + size
        else:
            raw.FPDFText_GetCharBox(handle, index, left, right, bottom, top)
            raw.FPDFText_GetLooseCharBox(handle, index, loose)
            ink = frame.box(left.value, bottom.value, right.value, top.value)
            end = frame.box(loose.left, loose.bottom, loose.right, loose.top).right
            text = mark_by_shape(text, ink, baseline, size)
            if not is_hanzi(text) and end - start > 0.9 * size and ink.width > 0:
                start, end = _trimmed(text, start, end, ink, size)
        yield _Found(Glyph(text, start, end, baseline, pen.style, after_blank, index), pen)
        after_blank = False
    text_page.close()


def _code_points(handle: object) -> Iterator[tuple[int, str]]:
    """PDFium counts the halves of a surrogate pair as two characters."""
    high = 0
    for index in range(raw.FPDFText_CountChars(handle)):
        code = raw.FPDFText_GetUnicode(handle, index)
        if 0xD800 <= code < 0xDC00:
            high = code
        elif 0xDC00 <= code < 0xE000:
            yield index, chr(0x10000 + (high - 0xD800 << 10) + code - 0xDC00) if high else UNKNOWN
            high = 0
        else:
            yield index, chr(code) if code < 0x110000 else UNKNOWN


def _trimmed(text: str, start: float, end: float, ink: Box, size: float) -> tuple[float, float]:
    """Typesetters squeeze punctuation, and some give every Latin letter the width of a hanzi: go by the ink."""
    if not text.isalnum():
        return max(start, ink.left - 0.15 * size), min(end, ink.right + 0.15 * size)
    return (start, min(end, ink.right + 0.07 * size)) if ink.left - start < 0.15 * size else (start, end)
