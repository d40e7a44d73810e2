"""Which pages of a file have text that can be trusted."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from kgbuild.documents.garbled import GARBLED, garbled_share
from kgbuild.documents.pdf.codes import as_private
from kgbuild.documents.pdf.lines import Line
from kgbuild.documents.pdf.page import UNKNOWN, Page, is_hanzi

# A font with a made-up map numbers its glyphs from "!" on, in the order of their first use.
_FIRST_CODES = frozenset("!\"#$&'")
_FEWEST_GLYPHS = 30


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
    kept = [line for line in lines if len(line.text) < 2 or line.text.count(UNKNOWN) <= len(line.text) / 2]
    return kept, sum(len(line.text) for line in lines) - sum(len(line.text) for line in kept)


def is_garbled(page: Page) -> bool:
    return garbled_share("".join(glyph.text for glyph in page.glyphs)) > GARBLED


def is_scan(page: Page, n_glyphs: int) -> bool:
    """`n_glyphs` leaves out the page's header and number, which a scan may have been given as text."""
    area = page.width * page.height
    pictured = sum(picture.area for picture in page.pictures) / area
    if n_glyphs:
        return n_glyphs < _FEWEST_GLYPHS and pictured > 0.7
    # Text that was turned into outlines is many small shapes.
    return pictured > 0.02 or len(page.shapes) > 40
