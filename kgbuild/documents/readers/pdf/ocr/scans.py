"""A picture of a page as glyphs and rules, so that it is laid out like any other page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

import numpy as np
import pypdfium2 as pdfium

from kgbuild.documents.readers.pdf.drawings import joined_rules, joined_walls
from kgbuild.documents.readers.pdf.ocr.engine import Picture, Sighting, find_lines
from kgbuild.documents.readers.pdf.ocr.pictures import Ink, ink_of, render, straight_lines, straightened
from kgbuild.documents.readers.pdf.page import Box, Glyph, Page, Style, Weight, is_hanzi
from kgbuild.text.spelling import simplified

_PAGE_LENGTH = 842
"""In points. Every scan counts as A4, whatever size its file gives it."""
_SURE = 0.85
_HANZI_HEIGHT = 0.92
"""Of their ink, in ems."""
_SAME_SIZE = 0.12


def read_scan(source: pdfium.PdfPage, number: int) -> Page:
    picture, sightings = _upright(render(source))
    scale = _PAGE_LENGTH / max(picture.shape)
    page = Page(number, picture.shape[1] * scale, picture.shape[0] * scale)
    if not sightings:
        return page
    ink, line_height = ink_of(picture), median(sighting.box.height for sighting in sightings)
    rules, rule_ink = straight_lines(ink, round(3 * line_height), is_horizontal=True)
    walls, wall_ink = straight_lines(ink, round(1.3 * line_height), is_horizontal=False)
    # The stroke of a large hanzi is no wall.
    walls = [wall for wall in walls if any(wall.grown(4).meets(rule) for rule in rules)]
    for wall in walls:
        left, top, right, bottom = map(round, wall)
        rule_ink[top:bottom, left:right] |= wall_ink[top:bottom, left:right]
    page.rules = joined_rules([Box(*(edge * scale for edge in rule)) for rule in rules])
    page.walls = joined_walls([Box(*(edge * scale for edge in wall)) for wall in walls])
    text_ink = ink & ~rule_ink
    page.glyphs = [glyph for sighting in sightings for glyph in _glyphs(sighting, text_ink, scale)]
    _simplify_strays(page.glyphs)
    return page


def _simplify_strays(glyphs: Sequence[Glyph]) -> None:
    """OCR knows both scripts, and may read 别 as 別."""
    strays = [
        glyph for glyph in glyphs if not glyph.text.encode("gb2312", "ignore") and simplified(glyph.text) != glyph.text
    ]
    for glyph in strays if len(strays) < 0.08 * len(glyphs) else ():
        glyph.text = simplified(glyph.text)


def unify_sizes(pages: Sequence[Page]) -> None:
    """Measured sizes vary from line to line: each becomes the commonest one near it."""
    glyphs = [glyph for page in pages for glyph in page.glyphs]
    counts = Counter(glyph.style.size for glyph in glyphs)
    unified: dict[float, Style] = {}
    while rest := [size for size in counts if size not in unified]:
        usual = max(rest, key=lambda own: sum(counts[size] for size in rest if abs(size / own - 1) < _SAME_SIZE / 3))
        unified |= {size: Style("", usual, Weight.REGULAR) for size in rest if abs(size / usual - 1) < _SAME_SIZE}
    for glyph in glyphs:
        glyph.style = unified[glyph.style.size]


def _upright(picture: Picture) -> tuple[Picture, list[Sighting]]:
    """A page that was scanned sideways or upside down reads badly until it is turned. No way up may do."""
    turns = [0]
    for quarter_turns in turns:
        turned = straightened(np.ascontiguousarray(np.rot90(picture, quarter_turns)))
        sightings = find_lines(turned)
        n_characters = sum(len(sighting.text) for sighting in sightings)
        n_tall = sum(len(line.text) for line in sightings if line.box.height > 1.5 * line.box.width)
        level = [line for line in sightings if line.box.height <= 1.5 * line.box.width or len(line.text) == 1]
        if sum(len(line.text) for line in level if line.score > _SURE) > 0.6 * n_characters:
            return turned, level
        if not quarter_turns and sightings:
            turns += [1, 3] if n_tall > n_characters / 2 else [2]
    return picture, []


def _glyphs(sighting: Sighting, ink: Ink, scale: float) -> Iterator[Glyph]:
    left, top, right, bottom = (max(0, round(edge)) for edge in sighting.box)
    own = ink[top:bottom, left:right]
    if not own.any():
        return
    characters = "".join(sighting.text.split())
    # Latin letters reach lower than hanzi, and are often of another size.
    reach = round(0.25 * sighting.box.height)
    hanzi = [round(x) - left for character, x in zip(characters, sighting.centres, strict=True) if is_hanzi(character)]
    under_hanzi = own[
        :, [x for centre in hanzi for x in range(max(0, centre - reach), min(own.shape[1], centre + reach))]
    ]
    is_chinese = len(hanzi) > 1 and under_hanzi.any()
    upper, lower = _main_rows(under_hanzi if is_chinese else own)
    size = (lower - upper) / _HANZI_HEIGHT if is_chinese else max(lower - upper, 0.72 * sighting.box.height)
    baseline = top + (upper + lower) / 2 + 0.36 * size
    inked = left + np.flatnonzero(own[upper:lower].any(axis=0))
    edges = _edges(sighting.centres, inked.tolist(), size)
    after_blank = {len("".join(sighting.text[:at].split())) for at, mark in enumerate(sighting.text) if mark.isspace()}
    style = Style("", round(size * scale, 1), Weight.REGULAR)
    for index, (character, (start, end)) in enumerate(zip(characters, edges, strict=True)):
        # Only a gap shows as a blank later on.
        start += min(0.2 * size, (end - start) / 2) if index in after_blank and character.isascii() else 0
        yield Glyph(character, start * scale, end * scale, baseline * scale, style, index in after_blank)


def _main_rows(ink: Ink) -> tuple[int, int]:
    """Those of the line's own characters, without raised marks or the tails of the line above."""
    profile = ink.sum(axis=1)
    rows = np.flatnonzero(profile > 0.12 * np.median(profile[profile > 0]))
    bands = np.split(rows, np.flatnonzero(np.diff(rows) > 2) + 1)
    main = max(bands, key=lambda band: profile[band].sum())
    if len(main) < 0.4 * len(profile):
        main = rows
    return int(main[0]), int(main[-1]) + 1


def _edges(centres: Sequence[float], inked: Sequence[int], size: float) -> list[tuple[float, float]]:
    """OCR places a character only roughly. Two touch, unless there is plainly white space between them."""
    pad = 0.05 * size
    starts = [inked[0] - pad, *((a + b) / 2 for a, b in pairwise(centres))]
    ends = [*starts[1:], inked[-1] + 1 + pad]
    for before, after in pairwise(inked):
        if after - before > 0.4 * size and len(centres) > 1:
            index = min(range(1, len(centres)), key=lambda i: abs(centres[i - 1] + centres[i] - before - after))
            ends[index - 1], starts[index] = before + 1 + pad, after - pad
    # They must stay in the order in which they were read.
    edges, last = [], -np.inf
    for start, end in zip(starts, ends, strict=True):
        start = max(start, last)
        last = max(end, start + 0.15 * size)
        edges.append((start, last))
    return edges
