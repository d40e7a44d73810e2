"""Word's automatic numbers, which a file does not hold: they are counted out as Word does."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lxml.etree import _Element as Element

from kgbuild.documents.readers.word_styles import W, number, setting, value

_HANZI = "零一二三四五六七八九"
_ROMAN = ((100, "C"), (90, "XC"), (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"))
_N_LEVELS = 9


class ListItem(NamedTuple):
    depth: int
    """From 1."""
    label: str
    """Such as （二）. Empty for a bullet."""
    looks_like_parent: bool = False
    """Whether the level above is numbered in the same way, so that only the depth tells them apart."""


class Numbering:
    def __init__(self, part: Element) -> None:
        self._lists = {element.get(W + "numId"): element for element in part.iterchildren(W + "num")}
        self._schemes = {own.get(W + "abstractNumId"): own for own in part.iterchildren(W + "abstractNum")}
        self._by_style = {value(scheme, "styleLink"): scheme for scheme in self._schemes.values()}
        self._counts: dict[Element, dict[int, int]] = {}
        self._restarted: set[Element] = set()

    def next_item(self, paragraph: Element, styles: Sequence[Element]) -> ListItem | None:
        """Call it once for each paragraph, in order."""
        owners = [paragraph, *styles]
        list_id, written_level = (setting(owners, "pPr", "numPr", name) for name in ("numId", "ilvl"))
        if list_id in (None, "0"):
            return None
        own = self._lists.get(list_id)
        scheme = None if own is None else self._schemes.get(value(own, "abstractNumId"))
        if own is None or scheme is None:
            return ListItem(1 + max(number(written_level), 0), "")
        if link := value(scheme, "numStyleLink"):
            scheme = self._by_style.get(link, scheme)
        levels = {number(level.get(W + "ilvl")): level for level in (*scheme.iter(W + "lvl"), *own.iter(W + "lvl"))}
        style_ids = [style.get(W + "styleId") for style in styles]
        linked = next((index for index, level in levels.items() if value(level, "pStyle") in style_ids), 0)
        index = min(max(number(written_level, linked), 0), _N_LEVELS - 1)
        if index not in levels:
            return ListItem(index + 1, "")
        counts = self._count(own, scheme, levels, index)
        repeats = index - 1 in levels and _form(levels[index - 1]) == _form(levels[index])
        return ListItem(index + 1, _label(levels, counts, index), repeats)

    def _count(self, own: Element, scheme: Element, levels: dict[int, Element], index: int) -> dict[int, int]:
        """Lists of one scheme count on together, unless one says that it starts again."""
        counts = self._counts.setdefault(scheme, {})
        for above in range(index):
            counts.setdefault(above, number(value(levels[above], "start"), 1) if above in levels else 1)
        counts[index] = counts[index] + 1 if index in counts else number(value(levels[index], "start"), 1)
        for override in own.iterchildren(W + "lvlOverride"):
            if number(override.get(W + "ilvl")) == index and override not in self._restarted:
                self._restarted.add(override)
                counts[index] = number(value(override, "startOverride"), counts[index])
        for below, level in levels.items():
            if below > index and value(level, "lvlRestart") != "0":
                counts.pop(below, None)
        return counts


def _form(level: Element) -> tuple[str | None, str]:
    return value(level, "numFmt"), re.sub(r"%\d", "%", value(level, "lvlText") or "")


def _label(levels: dict[int, Element], counts: dict[int, int], index: int) -> str:
    level = levels[index]
    if value(level, "numFmt") == "bullet":
        return ""

    def spelt(place: re.Match[str]) -> str:
        own = int(place[1]) - 1
        style = value(levels[own], "numFmt") if own in levels and value(level, "isLgl") is None else None
        return _spelt(counts.get(own, 1), style or "decimal")

    return re.sub("%([1-9])", spelt, value(level, "lvlText") or "").strip()


def _spelt(count: int, style: str) -> str:
    if style == "none":
        return ""
    if not 0 < count < 100:
        return str(count)
    if style == "ideographTraditional" and count <= 10:
        return "甲乙丙丁戊己庚辛壬癸"[count - 1]
    if style.startswith(("chinese", "japanese", "taiwanese", "ideograph")):
        tens, ones = divmod(count, 10)
        return (_HANZI[tens] if tens > 1 else "") + ("十" if tens else "") + (_HANZI[ones] if ones else "")
    if style.startswith("decimalEnclosedCircle") and count <= 20:
        return chr(ord("①") + count - 1)
    if style in ("decimalEnclosedParen", "decimalEnclosedFullstop"):
        return f"({count})" if style.endswith("Paren") else f"{count}."
    if style.endswith("Letter"):
        letters = chr(ord("A") + (count - 1) % 26) * ((count + 25) // 26)
    elif style.endswith("Roman"):
        letters = ""
        for worth, letter in _ROMAN:
            letters, count = letters + letter * (count // worth), count % worth
    else:
        return str(count)
    return letters.lower() if style.startswith("lower") else letters
