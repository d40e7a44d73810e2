"""Raised text. A power or a charge keeps its meaning, as in 10⁹ and Ca²⁺. A citation mark is not read."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from kgbuild.documents.document import Prose

_RAISED = str.maketrans("0123456789０１２３４５６７８９+＋-−－–", "⁰¹²³⁴⁵⁶⁷⁸⁹" * 2 + "⁺⁺⁻⁻⁻⁻")
_POWER_OR_CHARGE = re.compile(r"[-−－–+＋]?\d{1,3}|\d?[-−－–+＋]{1,4}")
_MARKS = re.compile(r"[\d\s,，、;\-–—－~～\[\]［］【】〔〕()（）*†‡#△▲①-⑳®™]+|TM")
_DIGIT = "[⁰¹²³⁴-⁹]"
# ¹³¹I and ⁹⁹ᵐTc stand before their element.
_ISOTOPE = (
    "(?:[²³]H|¹[¹³⁴]C|¹[³⁵]N|¹[⁵⁸]O|¹⁸F|³²P|⁵¹Cr|⁶⁰Co|⁶[⁷⁸]Ga|⁸⁹Sr|⁹⁰Y|⁹⁹[mᵐ]?Tc|¹¹¹In|¹(?:²[³⁴⁵]|³¹)I"
    "|¹³³Xe|¹³⁷Cs|¹⁵³Sm|¹⁷⁷Lu|¹⁹²Ir|²⁰¹Tl|²²[³⁶]Ra)(?![a-z])"
)
_RAISED_NUMBERS = re.compile(rf"(?P<isotope>{_ISOTOPE})|(?<!⁻){_DIGIT}+(?:[,˒⁻]{_DIGIT}+)*(?P<charge>[⁺⁻])?")
# What can have a power: a number that is no part of a name, or a unit.
_BASE = re.compile(
    r"(?:[x×]10|(?<![A-Za-z])-10|(?<![A-Za-z\d\-])(?:10|(?<![A-Za-z] )\d)"
    r"|(?<![A-Za-z])[cdkmnuμµ]?m|χ|/s|[\d/厘毫微千分]米)$"
)


class Span(NamedTuple):
    text: str
    is_raised: bool = False


def raised(text: str) -> str:
    """What stands in a line for this text, if it is set raised."""
    if _POWER_OR_CHARGE.fullmatch(text.strip()):
        return text.strip().translate(_RAISED)
    if isotope := re.fullmatch(r"(\d+)m", text):
        return f"{isotope[1].translate(_RAISED)}ᵐ"
    return "" if _MARKS.fullmatch(text) else text


def joined(spans: Iterable[Span]) -> str:
    """Neighbours are taken together, as an editor may store [12] in three parts."""
    line = ""
    for is_raised, group in groupby((span for span in spans if span.text), lambda span: span.is_raised):
        text = "".join(span.text for span in group)
        line += raised_after(line[-1:], text) if is_raised else text
    return line


def raised_after(before: str, text: str) -> str:
    """As `raised`. A letter after Chinese text points to a table's note."""
    return "" if before >= "\u3000" and re.fullmatch("[a-z](?:,[a-z])*", text) else raised(text)


def without_citations(prose: Prose) -> Prose:
    text = prose.text
    return prose.edited(
        (*match.span(), "")
        for match in _RAISED_NUMBERS.finditer(text)
        if not (match["isotope"] or match["charge"] or _is_power(text, *match.span()))
    )


def _is_power(text: str, start: int, end: int) -> bool:
    before = text[max(0, start - 8) : start]
    is_statistic = before.endswith((*"IRrXx",)) and text[end : end + 3].lstrip().startswith((*"=＝<＜>＞≥≤",))
    return is_statistic or bool(_BASE.search(before)) or before.endswith((*"⁻⁰¹²³⁴⁵⁶⁷⁸⁹",))
