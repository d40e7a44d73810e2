"""Learning what a private code stands for, by reading it in print among its neighbours."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
import pypdfium2 as pdfium

from kgbuild.documents.readers.pdf.glyphs.private_codes import is_private
from kgbuild.documents.readers.pdf.ocr.engine import read_line
from kgbuild.documents.readers.pdf.page import UNKNOWN, Glyph, Page, is_hanzi

_N_SAMPLES = 3
_N_NEIGHBOURS = 3
_MOST_CODES = 60
"""The commonest. Each costs about a tenth of a second."""
_CROP_PIXELS_AN_EM = 36


def learn_codes(pages: Sequence[Page], pdf: pdfium.PdfDocument) -> None:
    """Only if all its samples that can be read agree."""
    places = defaultdict[tuple[str, str], list[tuple[Page, int]]](list)
    for page in pages:
        for index, glyph in enumerate(page.glyphs):
            if is_private(glyph.text) and glyph.text != UNKNOWN:
                places[glyph.style.face, glyph.text].append((page, index))
    for own in sorted(places.values(), key=len, reverse=True)[:_MOST_CODES]:
        samples = [sample for page, index in own[:50] if (sample := _sample(page, index))]
        readings = Counter(_read(pdf, *sample) for sample in samples[:: len(samples) // _N_SAMPLES or 1][:_N_SAMPLES])
        del readings[""]
        if len(readings) == 1:
            for page, index in own:
                page.glyphs[index].text = next(iter(readings))


def _sample(page: Page, index: int) -> tuple[Page, list[Glyph], int] | None:
    """The glyphs around one on its line, and its place among them. Only Chinese text is worth the time."""
    glyph = page.glyphs[index]
    size = glyph.style.size
    near = [
        other
        for other in page.glyphs[max(0, index - _N_NEIGHBOURS) : index + _N_NEIGHBOURS + 1]
        if abs(other.baseline - glyph.baseline) < 0.1 * size and abs(other.left - glyph.left) < 5 * size
    ]
    is_chinese = any(is_hanzi(other.text) for other in page.glyphs[max(0, index - 12) : index + 12])
    if not is_chinese or sum(not is_private(other.text) for other in near) < 2:
        return None
    return page, near, next(at for at, other in enumerate(near) if other is glyph)


def _read(pdf: pdfium.PdfDocument, page: Page, glyphs: Sequence[Glyph], index: int) -> str:
    """Empty unless OCR also reads the known characters as they are."""
    size, baseline = glyphs[index].style.size, glyphs[index].baseline
    left, right = min(g.left for g in glyphs) - 0.05 * size, max(g.right for g in glyphs) + 0.05 * size
    margins = (left, page.height - baseline - 0.3 * size, page.width - right, baseline - size)
    source = pdf[page.number - 1]
    turn = (90 * page.quarter_turns - source.get_rotation()) % 360
    crop = [max(0.0, margin) for margin in margins]
    picture = np.array(source.render(scale=_CROP_PIXELS_AN_EM / size, rotation=turn, crop=crop).to_numpy())
    text, score = read_line(picture)
    text = "".join(text.split())
    if score < 0.8 or len(text) != len(glyphs):
        return ""
    is_aligned = all(
        is_private(glyph.text) or unicodedata.normalize("NFKC", glyph.text) == unicodedata.normalize("NFKC", read)
        for glyph, read in zip(glyphs, text, strict=True)
    )
    return text[index] if is_aligned else ""
