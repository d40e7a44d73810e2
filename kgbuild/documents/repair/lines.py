"""Lines to paragraphs: a line is a paragraph, unless it was broken only because it was full."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kgbuild.documents.document import Paragraph, Prose, Run
from kgbuild.documents.outline.numbering import read_marker
from kgbuild.documents.repair.characters import repaired
from kgbuild.documents.repair.superscripts import without_citations

FINISHED = re.compile(r"[。！？!?】][”’」』）)\"]*$|[.…]{3}\s*\d+$")
_BULLET = re.compile(
    r"(?:[-*+]\s|■(?!.*□)|[•·●○◆▪◦\uf06c\uf06e\uf075-\uf077\uf09f\uf0a7\uf0a8\uf0b2\uf0b7\uf0d8\uf0fc])\s*"
)
_NARROWEST_PAGE = 24
_NEARLY_FULL = 0.85


@dataclass(frozen=True, slots=True)
class Line:
    paragraph: Paragraph
    """With its indentation."""
    may_continue: bool = True
    """False where the format says that the paragraph ends here."""
    reaches_margin: bool = False
    """True where the format shows that the line was broken only because it was full."""
    starts_page: bool = False

    @property
    def text(self) -> str:
        return self.paragraph.prose.text.strip()

    def cut(self, start: int, end: int | None = None) -> "Line":
        prose = self.paragraph.prose
        return replace(
            self, paragraph=replace(self.paragraph, prose=prose.cut(start, len(prose.text) if end is None else end))
        )


def join_lines(lines: Sequence[Line]) -> list[Paragraph]:
    """With the characters as they were printed, and without citation marks."""
    shown = [_without_bullet(line.paragraph) for line in lines]
    texts = [paragraph.prose.text for paragraph in shown]
    full = _full_lines(texts)
    groups: list[list[Paragraph]] = []
    for index, paragraph in enumerate(shown):
        if not texts[index]:
            continue
        before = index - 1
        if (
            index
            and texts[before]
            and lines[before].may_continue
            and (full[before] or lines[before].reaches_margin or breaks_in_brackets(texts[before], texts[index]))
            and not FINISHED.search(texts[before])
            and (groups[-1][0].level, groups[-1][0].is_bold) == (paragraph.level, paragraph.is_bold)
            and _could_be_the_rest(lines[index], paragraph, lines[before])
        ):
            groups[-1].append(paragraph)
        else:
            groups.append([paragraph])
    return [_joined(group) for group in groups]


def _without_bullet(paragraph: Paragraph) -> Paragraph:
    prose = without_citations(repaired(paragraph.prose.stripped())).stripped()
    if paragraph.level is None and (bullet := _BULLET.match(prose.text)):
        depth = paragraph.depth or 1 + _indent(paragraph)
        return replace(paragraph, prose=prose.cut(bullet.end(), len(prose.text)), depth=depth)
    return replace(paragraph, prose=prose)


def _indent(paragraph: Paragraph) -> int:
    return len(paragraph.prose.text) - len(paragraph.prose.text.lstrip())


def _could_be_the_rest(line: Line, shown: Paragraph, before: Line) -> bool:
    hangs = bool(_BULLET.match(before.paragraph.prose.text.lstrip()))
    indented = _indent(line.paragraph) > _indent(before.paragraph) and not hangs
    marker = read_marker(shown.prose.text)
    # A full line may break off before a count, as in 4 种药物，.
    is_count = (
        marker and marker.style in ("1", "1.1") and before.reaches_margin and re.search("[，。]", shown.prose.text)
    )
    return not (indented or shown.depth or (marker and not (is_count and before.text[-1] not in "：；")))


def breaks_in_brackets(line: str, following: str) -> bool:
    """A line is broken early before a long English word, which is usually in brackets."""
    return bool(re.search(r"[（(][^（()）]*$", line) and re.match(r"[^（()）]*[)）]", following))


def _full_lines(texts: Sequence[str]) -> list[bool]:
    """Editors wrap at a number of columns, and scripts at a number of characters: either counts."""
    lengths = [len(text) for text in texts]
    columns = [2 * len(text) - len(text.encode("ascii", errors="ignore")) for text in texts]
    longest, widest = _usual_maximum(lengths), _usual_maximum(columns)
    open_ended = [not FINISHED.search(text) for text in texts]

    def in_even_block(index: int) -> bool:
        """One wrapped paragraph among unwrapped ones shows as lines of just the same length."""
        return columns[index] >= 2 * _NARROWEST_PAGE and any(
            0 <= other < len(texts) and open_ended[other] and lengths[other] == lengths[index]
            for other in (index - 1, index + 1)
        )

    return [
        columns[index] >= _NARROWEST_PAGE
        and (
            lengths[index] >= _NEARLY_FULL * longest or columns[index] >= _NEARLY_FULL * widest or in_even_block(index)
        )
        for index in range(len(texts))
    ]


def _usual_maximum(sizes: Sequence[int]) -> int:
    ranked = sorted(size for size in sizes if size)
    return ranked[int(len(ranked) * 0.95)] if ranked else 0


def _joined(lines: Sequence[Paragraph]) -> Paragraph:
    runs = list(lines[0].prose.runs)
    for line in lines[1:]:
        last, first = runs[-1], line.prose.runs[0]
        # Latin words are broken at a space; Chinese, numbers and abbreviations anywhere.
        if re.fullmatch("[a-z]{3}", last.text[-2:] + first.text[0]):
            runs.append(Run(last.end, first.start, " "))
        runs += line.prose.runs
    return replace(lines[0], prose=Prose(runs), title=lines[0].title if len(lines) == 1 else None)
