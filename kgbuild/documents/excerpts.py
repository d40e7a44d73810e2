"""A document as short texts for the pipeline, so that memory does not grow with its length."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kgbuild.core.statements import Range
from kgbuild.documents.document import Document, Prose, Run, Title
from kgbuild.documents.outline.sections import outline
from kgbuild.documents.readers.plain import parse_text

_EXCERPT_CHARS = 4000
_OVERLAP = 300


class Block(NamedTuple):
    """A paragraph, and the titles of its headings from the outermost in, as ranges of one text."""

    start: int
    end: int
    headings: list[Range]


class OutlinedText(NamedTuple):
    """What the extractor reads."""

    text: str
    blocks: list[Block]


def outlined(text: str) -> OutlinedText:
    """A plain text as it stands, with the paragraphs and headings that its lines show."""
    paragraphs = parse_text(text).paragraphs
    blocks = [
        Block(
            *paragraph.prose.place(0, len(paragraph.prose.text)),
            [paragraphs[title.paragraph].prose.place(title.start, title.end) for title in titles],
        )
        for paragraph, titles in zip(paragraphs, outline(paragraphs), strict=True)
    ]
    return OutlinedText(text, blocks)


@dataclass(frozen=True)
class Excerpt:
    prose: Prose
    """Paragraphs, a line each. The title of a heading from before the excerpt has a line too."""
    blocks: list[Block]


def excerpts(document: Document) -> Iterator[Excerpt]:
    draft = _Draft(document)
    for index, titles in enumerate(outline(document.paragraphs)):
        for start, end in _stretches(document.paragraphs[index].prose.text):
            if draft.blocks and draft.length + end - start > _EXCERPT_CHARS:
                yield draft.finished()
                draft = _Draft(document)
            draft.add(Title(index, start, end), titles)
    if draft.blocks:
        yield draft.finished()


def _stretches(text: str) -> Iterator[Range]:
    """A paragraph too long for one excerpt goes in overlapping parts, cut at full stops if it has any."""
    start = 0
    while len(text) - start > _EXCERPT_CHARS:
        limit = start + _EXCERPT_CHARS
        end = text.rfind("。", limit - _OVERLAP, limit) + 1 or limit
        yield start, end
        start = text.find("。", end - _OVERLAP, end - 1) + 1 or end - _OVERLAP
    yield start, len(text)


class _Draft:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._runs: list[Run] = []
        self._placed: dict[int, list[tuple[Title, int]]] = {}
        self.blocks: list[Block] = []
        self.length = 0

    def add(self, part: Title, titles: list[Title]) -> None:
        for title in titles:
            if not _holds(part, title):
                self._place(title)
        start, end = self._place(part)
        self.blocks.append(Block(start, end, [self._place(title) for title in titles]))

    def finished(self) -> Excerpt:
        return Excerpt(Prose(self._runs), self.blocks)

    def _place(self, part: Title) -> Range:
        placed = self._placed.setdefault(part.paragraph, [])
        shift = next((shift for whole, shift in placed if _holds(whole, part)), None)
        if shift is None:
            shift = self.length - part.start
            placed.append((part, shift))
            runs = self._document.paragraphs[part.paragraph].prose.cut(part.start, part.end).runs
            self._runs += [*runs, Run(runs[-1].end, runs[-1].end, "\n")]
            self.length += part.end - part.start + 1
        return part.start + shift, part.end + shift


def _holds(whole: Title, part: Title) -> bool:
    return whole.paragraph == part.paragraph and whole.start <= part.start and part.end <= whole.end
