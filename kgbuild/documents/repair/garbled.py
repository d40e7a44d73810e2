"""Telling text from what a wrong encoding or a font without a character map leaves of it."""

import re
import unicodedata
from functools import cache

GARBLED = 0.2
"""Above this share of suspect characters, a text is not worth reading."""

# A converter's name for a glyph, the usual remains of U+FFFD, and what an encoder writes for what it lacks.
_LOST = re.compile(r"\(cid:\d+\)|锟斤拷|\?{4,}")
# Chinese read as a Western encoding. No Western word has four such letters in a row.
_WESTERN = re.compile("[\x80-\xffŒœŠšŸŽžƒˆ˜‚„†‡‰‹›€™•–—‘’“”…]{4,}")
_WESTERN_LETTER = re.compile("[À-ÖØ-öø-ÿ]")
_UNKNOWN = re.compile("[\ufffd\ue000-\uf8ff\U000f0000-\U0010ffff]")
_FAMILIAR_SCRIPTS = ("LATIN", "GREEK", "FULLWIDTH", "MICRO", "MODIFIER", "IDEOGRAPHIC", "MATHEMATICAL", "SUPERSCRIPT")


def garbled_share(text: str) -> float:
    """From 0 to 1: how much of the text, blanks aside, is characters that Chinese or English prose does not use."""
    visible = "".join(text.split())
    rest = _WESTERN.sub(lambda run: "" if _WESTERN_LETTER.search(run[0]) else run[0], _LOST.sub("", text))
    rest = "".join(rest.split())
    return 1 - (len(rest) - sum(map(_is_suspect, rest))) / len(visible) if visible else 0.0


def unknown_characters(text: str) -> list[str]:
    """Each private code, and each mark of a lost character, in the text."""
    return _UNKNOWN.findall(text) + _LOST.findall(text)


@cache
def _is_suspect(character: str) -> bool:
    category = unicodedata.category(character)
    if character == "\ufffd" or category in ("Cc", "Co", "Cn", "Cs"):
        return True
    if not category.startswith("L"):
        return False
    name = unicodedata.name(character, "")
    if name.startswith("CJK"):
        # GB2312 and the first level of Big5 hold all but a few in a thousand of the hanzi of real text.
        big5 = character.encode("big5", errors="ignore")
        return not (character.encode("gb2312", errors="ignore") or b"\xa4\x40" <= big5 <= b"\xc6\x7e")
    return not name.startswith(_FAMILIAR_SCRIPTS)
