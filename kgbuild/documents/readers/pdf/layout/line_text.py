"""A printed line's text: with the blanks that a reader sees, and without citation marks."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise, zip_longest
from statistics import median_low

from kgbuild.documents.document import verbatim
from kgbuild.documents.readers.pdf.glyphs.private_codes import is_private
from kgbuild.documents.readers.pdf.page import UNKNOWN, Glyph, is_hanzi
from kgbuild.documents.repair.superscripts import raised, without_citations

_CITATION_OR_NOTE = re.compile(
    r"[\[〔【(（].*|.*[\]〕】)）]|[\d,，、]+[,，、~～\-–‐‑][\d,，、~～\-–‐‑]+|[a-z](?:[,，]?[a-z])?|[^\w+\-−–]+"
)
_LEADING_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})*\.?|第.{1,4}[篇章节]|[附续]?[表图录][\d.\-]+|附[录件][A-Z]")
_NUMBERED_TITLE = re.compile(
    r"(?:\d[\d.]*[.、． ]|[(（][\d一二三四五六七八九十]+[)）]|[一二三四五六七八九十]{1,3}、)[^，。；：\u3000]{2,20}"
)
# Under a table, each note opens with its mark and a colon.
_COLON_OF_A_MARK = re.compile("(?<=[。；：])：")
_HYPHENS = str.maketrans("‐‑", "--")
_COUNTED = "年月周天日岁倍万毫克片粒次个型级期例小分"
_PUNCTUATION = "，。、；：！？（）【】《》“”‘’,;:"


def line_text(glyphs: Sequence[Glyph], size: float, baseline: float) -> str:
    glyphs = [glyphs[0], *(glyph for before, glyph in pairwise(glyphs) if not _is_overprint(before, glyph))]
    hanzi_gaps = [b.left - a.right for a, b in pairwise(glyphs) if is_hanzi(a.text) and is_hanzi(b.text)]
    letter_gaps = [b.left - a.right for a, b in pairwise(glyphs) if _is_latin(a.text) and _is_latin(b.text)]
    spacing = _median(hanzi_gaps)
    letter_spacing = _median(letter_gaps) if len(letter_gaps) > 3 else min(spacing, _median(letter_gaps))

    def is_raised(glyph: Glyph) -> bool:
        return glyph.style.size < 0.87 * size and baseline - glyph.baseline > 0.2 * size

    text, before, has_powers = "", None, False
    stretches = [list(group) for _, group in groupby(glyphs, is_raised)]
    for stretch, following in zip_longest(stretches, stretches[1:]):
        if is_raised(stretch[0]):
            text += _mark("".join(glyph.text for glyph in stretch), following[0].text if following else "")
            has_powers = True
            before = stretch[-1]
            continue
        for glyph in stretch:
            if before and text:
                text += _blank(text, before, glyph, size, spacing, letter_spacing)
            text += UNKNOWN if is_private(glyph.text) else glyph.text
            before = glyph
    text = without_citations(verbatim(text, 0)).text if has_powers else text
    return _COLON_OF_A_MARK.sub("", text) if has_powers else text


def _mark(mark: str, following: str) -> str:
    """What is read of raised text. A star before a number names an allele, as in CYP2C9*3."""
    if mark in ("*", "∗", "＊") and following.isdecimal():
        return "*"
    return "" if _CITATION_OR_NOTE.fullmatch(mark) else raised(mark.translate(_HYPHENS))


def _is_overprint(before: Glyph, glyph: Glyph) -> bool:
    """Bold is sometimes made by printing twice. The letters of the ligature ff share a place too."""
    is_ligature = glyph.text == "f" and glyph.order == before.order + 1
    return not is_ligature and before.text == glyph.text and glyph.left - before.left < 0.12 * glyph.style.size


def _is_latin(text: str) -> bool:
    return text < "\u2e80" and text.isalnum()


def _median(gaps: list[float]) -> float:
    return max(0.0, median_low(gaps)) if gaps else 0.0


def _blank(text: str, before: Glyph, glyph: Glyph, size: float, spacing: float, letter_spacing: float) -> str:
    """`spacing` and `letter_spacing` are the line's usual gaps between hanzi and between letters."""
    gap, last = glyph.left - before.right, text[-1]
    ends_bold = before.style.weight > glyph.style.weight and is_hanzi(last)
    if ends_bold and is_hanzi(glyph.text) and _NUMBERED_TITLE.fullmatch(text):
        return "\u3000"
    is_after_subscript = before.style.size < 0.8 * glyph.style.size and before.baseline > glyph.baseline + 0.1 * size
    # The number in HbA1c 7% is no part of the name. An f leans over the blank after it.
    if (is_after_subscript and glyph.text.isdecimal()) or (last == "f" and glyph.after_blank and _is_latin(glyph.text)):
        return " "
    if gap < 0.1 * size and not glyph.after_blank:
        return ""
    if gap - spacing > 0.15 * size and len(text) < 12 and _LEADING_NUMBER.fullmatch(text):
        is_amount = text[0].isdecimal() and glyph.text in _COUNTED and gap - spacing < 0.45 * size
        if not is_amount and (glyph.text.isalnum() or gap - spacing > 0.35 * size):
            return " "
    if last in _PUNCTUATION or glyph.text in _PUNCTUATION:
        if last in ",;:" and glyph.text.isascii() and gap > 0.15 * size and text[-2:].isascii():
            return " "
        return (
            "\u3000"
            if gap - spacing > 1.05 * size and (last in "）】" or (is_hanzi(last) and glyph.text in "（“《"))
            else ""
        )
    if last >= "\u2e80" or glyph.text >= "\u2e80":
        is_typed = glyph.after_blank and is_hanzi(last) and is_hanzi(glyph.text)
        return "\u3000" if gap - spacing > (0.35 if is_typed or ends_bold else 0.7) * size else ""
    if gap - spacing > 0.9 * size:
        return "\u3000"
    is_between_words = (last.isalnum() or last in ".%)") and (glyph.text.isalnum() or glyph.text == "(")
    if last == "." and text[-2:-1].isdecimal() and glyph.text.isdecimal():
        # The point of 12.5 often has room after it. That of "1. 2型" has more.
        return " " if gap - max(spacing, letter_spacing) > 0.45 * size else ""
    return " " if is_between_words and gap - letter_spacing > 0.14 * size else ""
