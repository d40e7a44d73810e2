"""Documents through the extractor, as one stream of excerpts that crosses their boundaries."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from kgbuild.core.meanings import Meanings
from kgbuild.documents.document import Document, Prose
from kgbuild.documents.excerpts import Excerpt, OutlinedText, excerpts
from kgbuild.extraction.collector import StatementCollector
from kgbuild.extraction.findings import Analysis

Tag = TypeVar("Tag")
Analyser = Callable[[Iterable[OutlinedText]], Iterable[Analysis]]
"""Answers in order, and may read ahead."""


class _Sent(NamedTuple, Generic[Tag]):
    excerpt: Excerpt
    tag: Tag
    collector: StatementCollector
    share: float
    """Of its document."""
    is_last: bool


def infer(
    analyse: Analyser, meanings: Meanings, work: Iterable[tuple[Document, Tag]], on_read: Callable[[Tag, float], None]
) -> Iterator[tuple[Tag, StatementCollector]]:
    """Gives each document as soon as it is done. `on_read` hears what share of one has just been read."""
    waiting = deque[_Sent[Tag]]()

    def texts() -> Iterator[OutlinedText]:
        for document, tag in work:
            collector, parts = StatementCollector(document, meanings), excerpts(document)
            n_chars = sum(len(paragraph.prose.text) for paragraph in document.paragraphs) or 1
            excerpt: Excerpt | None = next(parts, Excerpt(Prose([]), []))
            while excerpt:
                following = next(parts, None)
                share = sum(end - start for start, end, _ in excerpt.blocks) / n_chars
                waiting.append(_Sent(excerpt, tag, collector, share, is_last=following is None))
                yield OutlinedText(excerpt.prose.text, excerpt.blocks)
                excerpt = following

    for analysis in analyse(texts()):
        excerpt, tag, collector, share, is_last = waiting.popleft()
        collector.add(excerpt.prose, analysis)
        on_read(tag, share)
        if is_last:
            yield tag, collector
