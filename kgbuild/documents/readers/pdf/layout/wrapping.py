"""Whether a line was broken only because it was full, and how its parts are put together again."""

import re

from kgbuild.documents.readers.pdf.layout.lines import Line
from kgbuild.documents.repair.lines import breaks_in_brackets

FINISHED = re.compile(r"[。！？!?][”’」』）)\"]*(?:[(（][^(（]{1,16}[)）])?$")
BULLET = re.compile(r"(?:[-*–]\s|[•·●○■□◆◇▪◦➢►▶√✓☑\ufffd])\s*")
_WORD = re.compile(r"[（(“《【\[]*(?:[!-~°℃μ±≥≤×²³]+|.)[，。、；：）)”》】]*")


def is_full(line: Line, following: Line, margin: float) -> bool:
    """Whether the first word of the following line would not have fitted before the margin."""
    word = _WORD.match(following.text)
    n_glyphs = min(len(word[0]) if word else 1, len(following.glyphs))
    needed = following.glyphs[n_glyphs - 1].right - following.left
    return margin - line.right < min(needed, 0.45 * (margin - line.left)) + 0.75 * line.size


def is_cut_short(text: str, following: str) -> bool:
    """The words alone show that the line goes on."""
    return bool(re.match(r"[，。、；：）),;%]", following)) or breaks_in_brackets(text, following)


def glue(text: str, following: str) -> str:
    """Latin words are broken at a blank, and Chinese anywhere."""
    if not text or not following:
        return ""
    last, first = text[-1], following[0]
    is_word_end = last.isascii() and (last.isalnum() or (last in ",;." and text[-2:-1].isascii()))
    starts_word = first.isascii() and (first.isalpha() or (first.isdecimal() and last != "."))
    return " " if is_word_end and starts_word else ""
