"""The text of a cell, and the names that head groups of rows."""

import re
from collections.abc import Sequence
from itertools import pairwise

from kgbuild.core.batching import runs_of
from kgbuild.documents.readers.pdf.layout.lines import Line
from kgbuild.documents.readers.pdf.layout.wrapping import glue, is_cut_short, is_full
from kgbuild.documents.readers.pdf.tables.table import Cells

_LABEL = re.compile("[^，；、：]{2,6}：")
_FIGURE = re.compile(r"[\d.~～\s]+")
_HOW_OFTEN = re.compile(r"(?i)(?:次 ?/ ?[d日天]|\b[qbt]i?d)$")
_GLOSS = re.compile(r"[(（](?!\d+[)）])[^()（）]*(?:[)）]$|$)")


def wraps(a: Line, b: Line, margin: float) -> bool:
    """Whether the second line looks like the rest of the first."""
    if is_cut_short(a.text, b.text) or a.text[-1] in "、，,+/～~或和及与的":
        return True
    if b.baseline - a.baseline > 2.1 * a.size or _are_two_doses(a.text, b.text):
        return False
    has_words = a.ems > 1.9 and re.search("[一-鿿]|[A-Za-z]{3}", a.text)
    return bool(_GLOSS.match(b.text) or (has_words and is_full(a, b, margin) and b.text[0] not in "①②③④⑤⑥⑦⑧⑨"))


def _are_two_doses(upper: str, lower: str) -> bool:
    """They differ only in their figures, or the upper one ends by saying how often."""
    is_alike = _FIGURE.sub("0", upper) == _FIGURE.sub("0", lower)
    return lower[0].isdecimal() and (is_alike or bool(_HOW_OFTEN.search(upper)))


def entries(lines: Sequence[Line], margin: float) -> Cells:
    """The lines, grouped where they wrap."""
    return runs_of(lines, lambda entry, line: wraps(entry[-1], line, margin))


def cell_text(lines: Sequence[Line], margin: float) -> str:
    """With a wide blank between its entries. A short name is broken wherever it looks best."""
    text = lines[0].text if lines else ""
    for a, b in pairwise(lines):
        label = _LABEL.match(b.text)
        is_labelled = label is not None and (b.left < a.left - a.size / 2 or label[0][-3:] in lines[0].text)
        is_name = len(text + b.text) <= 8 and not text[-1].isascii() and abs(a.left - b.left) > 1
        is_new = is_labelled or not (wraps(a, b, margin) or is_name)
        text += ("\u3000" if is_new else glue(text, b.text)) + b.text
    return text


def group_names(rows: Sequence[Cells], texts: Sequence[list[str]]) -> list[str]:
    """A row with only a name, or with that and what its members share, heads the indented or lighter rows below."""
    names: list[str] = []
    head, title = None, ""
    for row, cells, below in zip(rows, texts, [*rows[1:], None], strict=False):
        name = row[0][0] if row[0] else None
        if head and name and not (name.left > head.left + 0.5 * name.size or name.weight < head.weight):
            head = None
        is_shared = len(row) > 3 and below is not None and not below[-1] and not head
        is_head = name is not None and not any(row[1:-1] if is_shared else row[1:])
        names.append(title if head and not is_head else "")
        if is_head:
            head, title = name, cells[0]
    return names


def listed_rows(lines: Sequence[Line], margin: float) -> list[list[str]]:
    """Of one column, in which a name stands out to the left of what is said about it."""
    left = min((line.left for line in lines), default=0)
    items = entries(lines, margin)
    rows, name = [], ""
    for index, item in enumerate(items):
        text, half_em = cell_text(item, margin), item[0].size / 2
        is_outer = item[0].left < left + half_em
        if is_outer and items[index + 1 :] and items[index + 1][0].left > item[0].left + half_em:
            name = text
        else:
            name = "" if is_outer else name
            rows.append([name, text])
    return rows


def lists_side_by_side(columns: Cells, margins: Sequence[float]) -> list[list[str]]:
    """A row for each item, with no name, since no item is about those beside it."""
    return [
        ["", *(cell_text(item, margin) if other == column else "" for other in range(len(columns)))]
        for column, (lines, margin) in enumerate(zip(columns, margins, strict=True))
        for item in entries(lines, margin)
    ]
