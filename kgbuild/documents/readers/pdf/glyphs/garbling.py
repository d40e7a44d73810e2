"""Which pages of a file have text that can be trusted."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from kgbuild.documents.readers.pdf.glyphs.private_codes import as_private, is_private
from kgbuild.documents.readers.pdf.layout.lines import Line
from kgbuild.documents.readers.pdf.page import UNKNOWN, Page, is_hanzi
from kgbuild.documents.repair.garbled import GARBLED, garbled_share

# A font with a made-up map numbers its glyphs from "!" on, in the order of their first use.
_FIRST_CODES = frozenset("!\"#$&'")


def distrust_fonts(pages: Sequence[Page]) -> None:
    """Makes unknown the characters of each font whose map gives signs that no text is made of."""
    counts = defaultdict[str, Counter[str]](Counter)
    for page in pages:
        for glyph in page.glyphs:
            counts[glyph.style.face][glyph.text] += 1
    garbled = {face for face, own in counts.items() if _is_made_up(own)}
    for page in pages if garbled else ():
        for glyph in page.glyphs:
            if glyph.style.face in garbled and not is_hanzi(glyph.text) and glyph.text < "\u2000":
                glyph.text = as_private(glyph.text)


def _is_made_up(counts: Counter[str]) -> bool:
    n_western = sum(count for text, count in counts.items() if text < "\u2000")
    n_first = sum(counts[code] for code in _FIRST_CODES)
    return len(_FIRST_CODES & counts.keys()) >= 4 and n_first > 0.08 * n_western


def without_garbled_lines(lines: Sequence[Line]) -> tuple[list[Line], int]:
    """And how many characters went. A figure often brings a font of its own."""
    kept = [line for line in lines if line.text.count(UNKNOWN) <= len(line.text) / 2]
    return kept, sum(len(line.text) for line in lines) - sum(len(line.text) for line in kept)


def is_garbled(page: Page) -> bool:
    return garbled_share("".join(glyph.text for glyph in page.glyphs)) > GARBLED


def has_gaps(page: Page) -> bool:
    """Whether Chinese text lacks so many characters, its digits perhaps, that OCR would do better."""
    n_gaps = sum(is_private(glyph.text) and is_hanzi(before.text) for before, glyph in pairwise(page.glyphs))
    return n_gaps > max(5, 0.01 * len(page.glyphs))


def is_scan(page: Page) -> bool:
    """A scan may have been given a header, a page number or a stamp as text, but no sentence."""
    text = "".join(glyph.text for glyph in page.glyphs)
    pictured = sum(picture.area for picture in page.pictures) / (page.width * page.height)
    # Text that was turned into outlines is many small shapes.
    n_outlines = sum(shape.height < 30 for shape in page.shapes)
    if not text:
        return pictured > 0.02 or n_outlines > 10
    is_stamp = len(text) < 250 and sum(map(is_hanzi, text)) < 50 and "。" not in text
    return is_stamp and (pictured > 0.6 or n_outlines > 500)
