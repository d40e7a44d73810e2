"""Cutting a document into the passages that `ask` and `warnings` search."""

from collections.abc import Iterator
from itertools import dropwhile, groupby
from operator import attrgetter

from kgbuild.documents.document import Document
from kgbuild.documents.excerpts import Block, excerpts
from kgbuild.store.passages import PASSAGE_CHARS, Passage
from kgbuild.text.sentences import windows
from kgbuild.text.spelling import tidy


def passages_of(document: Document) -> Iterator[Passage]:
    """Paragraphs under the same headings go together, so that a list stays with the words that introduce it."""
    for excerpt in excerpts(document):
        text = excerpt.prose.text
        for headings, group in groupby(excerpt.blocks, attrgetter("headings")):
            blocks = list(dropwhile(_is_only_a_heading, group))
            section = [tidy(text[start:end]) for start, end in headings]
            for window in windows(text, blocks[0].start, blocks[-1].end, PASSAGE_CHARS) if blocks else ():
                start, end = excerpt.prose.place(window.start, window.end)
                yield Passage(start, end, document.page_at(start), section, text[window.start : window.end])


def _is_only_a_heading(block: Block) -> bool:
    """A colon or a bracket may follow its title."""
    return any(block.start <= start and block.end - 1 <= end <= block.end for start, end in block.headings)
