"""Markdown's marks, which a quote has because it is the file's own text, and which the page hides."""

import re

from kgbuild.documents.readers.html_layout import BLOCKS, STRUCK
from kgbuild.documents.readers.markdown_masks import MASK, Masked, Tag

Edit = tuple[int, int, str]
"""A range of a text, and what is shown in its place."""

_LONGEST_LINE = 1000
_CELLS = ("td", "th")
_MARKS = re.compile(
    rf"""{MASK.pattern}
    |\\(?P<escaped>[!-/:-@\[-`{{-~])
    |^[ ]{{0,3}}(?:\#{{1,6}}|>)[ \t]+
    |^[ |:]*-[ |:-]{{2,}}\r?$
    |\*{{2,3}}
    |!\[[^\]\n]{{0,200}}\]\([^)\n]{{0,500}}\)""",
    re.VERBOSE | re.MULTILINE,
)


def markup_in(text: str, start: int, end: int) -> list[Edit]:
    """Counted from `start`. Whole lines are read, since the range may begin or end inside a formula."""
    low, high = max(0, start - _LONGEST_LINE), end + _LONGEST_LINE
    first, last = max(low, text.rfind("\n", low, start) + 1), text.find("\n", end, high)
    masked, shift = Masked(text[first : high if last < 0 else last]), first - start
    return [
        (max(0, mark.start() + shift), min(end - start, mark.end() + shift), _shown(mark, masked))
        for mark in _MARKS.finditer(masked.text)
        if mark.end() + shift > 0 and mark.start() + first < end
    ]


def _shown(mark: re.Match[str], masked: Masked) -> str:
    meaning = masked.meanings.get(mark.start(), mark["escaped"] or "")
    if not isinstance(meaning, Tag):
        return meaning
    if meaning.name in _CELLS:
        return " | " * meaning.is_end
    if meaning.name in STRUCK:  # Struck-out words must not look like part of the text.
        return "~~"
    if meaning.name == "sup":  # 10<sup>9</sup> must not read as 109.
        return "^" * (not meaning.is_end)
    return "\n" * (meaning.name in BLOCKS or meaning.name == "br")
