"""The private codes that typesetters write in place of characters. `repair/characters.py` has the common ones."""

import re
import string
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from kgbuild.core.batching import grouped
from kgbuild.documents.readers.pdf.drawings import joined_rules
from kgbuild.documents.readers.pdf.page import UNKNOWN, Box, Glyph, Page, is_hanzi

_PRIVATE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff\ufffd]")
_KNOWN = {
    # Founder's typesetter.
    "\U00100170": "·",
    "\U001001b3": "′",
    "\U001001ba": "…",
    "«": "《",
    "»": "》",
    # Source Han's proportional digits, as XeTeX writes them.
    **{chr(0xF356 + digit): str(digit) for digit in range(10)},
    # The bullets of Symbol and Wingdings.
    **dict.fromkeys("\uf0b7\uf0a7\uf06c\uf06e\uf075\uf076\uf09f\uf0a8\uf0b2\uf0d8\uf0fc", "•"),
}
# Founder's bold and italic Latin letters have the codes of these hanzi.
_FOUNDER_LETTERS = dict(
    zip(
        "犃犅犆犇犈犉犌犎犐犑犓犔犕犖犗犘犙犚犛犜犝犞犠犡犢犣犪犫犮犱犲犳犵犺犻犼犽犾犿狀狅狆狇狉狊狋狌狏狑狓狔狕",
        string.ascii_uppercase + string.ascii_lowercase,
        strict=True,
    )
)
_NARROW = {chr(ord(mark) + 0xFEE0): mark for mark in string.ascii_letters + string.digits + "./%+-@&<>=[]'"}
_SHORTEST_ORNAMENT = 8
_DRAWN_LINE = "─━┄┅┈┉═_＿"


def is_private(text: str) -> bool:
    return text >= "\ue000" and bool(_PRIVATE.match(text))


def as_private(character: str) -> str:
    """A code of no known meaning that stays apart from the font's others."""
    return chr(0xF0000 + ord(character) % 0xFFFE)


def mark_by_shape(text: str, ink: Box, baseline: float, size: float) -> str:
    """A point or a hyphen is known by its ink, whatever its code. Founder also writes ￣ and Ｇ for a hyphen."""
    if not (text in "￣Ｇ" or is_private(text)) or text in _KNOWN or not 0 < ink.height < 0.2 * size:
        return text
    rise = (baseline - ink.centre_y) / size
    if ink.width < 0.2 * size:
        return "." if rise < 0.17 else "·" if rise < 0.5 else text
    return "-" if 0.1 < rise < 0.55 and 2 * ink.height < ink.width < 0.8 * size else text


def repair_codes(pages: Sequence[Page]) -> None:
    glyphs = [glyph for page in pages for glyph in page.glyphs]
    meanings = _NARROW | _KNOWN | _digits(glyphs)
    hanzi_by_face = defaultdict[str, set[str]](set)
    for glyph in glyphs:
        glyph.text = meanings.get(glyph.text, glyph.text)
        if is_hanzi(glyph.text):
            hanzi_by_face[glyph.style.face].add(glyph.text)
    latin_faces = {face for face, hanzi in hanzi_by_face.items() if hanzi <= _FOUNDER_LETTERS.keys()}
    for glyph in glyphs if latin_faces else ():
        if glyph.style.face in latin_faces:
            glyph.text = _FOUNDER_LETTERS.get(glyph.text, glyph.text)
    for page in pages:
        _ornaments_to_rules(page)


def _digits(glyphs: Sequence[Glyph]) -> dict[str, str]:
    """Just ten codes in a row, in a file that has next to no digits, are its digits if 1 is among the commonest."""
    by_code = grouped((glyph for glyph in glyphs if is_private(glyph.text)), lambda glyph: ord(glyph.text))
    for zero in sorted(by_code):
        codes = range(zero, zero + 10)
        if zero - 1 in by_code or zero + 10 in by_code or not all(code in by_code for code in codes):
            continue
        samples = [by_code[code][0] for code in codes]
        counts = [len(by_code[code]) for code in codes]
        if (
            all(0.3 < (glyph.right - glyph.left) / glyph.style.size < 0.7 for glyph in samples)
            and counts[1] >= sorted(counts)[-3]
            and sum(glyph.text.isdecimal() for glyph in glyphs) < sum(counts) / 5
        ):
            return {chr(code): str(digit) for digit, code in enumerate(codes)}
    return {}


def _ornaments_to_rules(page: Page) -> None:
    """A frame or a rule may be set as a row of characters."""
    kept: list[Glyph] = []
    corners: list[Box] = []
    for (text, baseline), group in groupby(page.glyphs, lambda glyph: (glyph.text, round(glyph.baseline))):
        row = list(group)
        if len(row) >= _SHORTEST_ORNAMENT and text != UNKNOWN and (is_private(text) or text in _DRAWN_LINE):
            size, left, right = row[0].style.size, min(g.left for g in row), max(g.right for g in row)
            corner = size if is_private(text) else 0
            page.rules.append(Box(left - corner, baseline - size / 3, right + corner, baseline - size / 3))
            corners.append(page.rules[-1].grown(size))
        else:
            kept += row
    if corners:
        page.rules = joined_rules(page.rules)
        page.glyphs = [
            glyph
            for glyph in kept
            if not is_private(glyph.text)
            or not any(corner.holds(Box(glyph.left, glyph.baseline, glyph.right, glyph.baseline)) for corner in corners)
        ]
