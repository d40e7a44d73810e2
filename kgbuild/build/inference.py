"""Documents through the pipeline, in batches that cross their boundaries."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from spacy.language import Language
from spacy.tokens import Doc

from kgbuild.build.statements import StatementCollector
from kgbuild.components.sentences import set_blocks
from kgbuild.corpus.document import Document
from kgbuild.corpus.excerpts import Excerpt, excerpts

Tag = TypeVar("Tag")

_BATCH_CHARS, _BATCH_EXCERPTS = 8_000, 256


def infer(
    nlp: Language, work: Iterable[tuple[Document, Tag]], on_read: Callable[[Tag, float], None]
) -> Iterator[tuple[Tag, StatementCollector]]:
    """Gives each document as soon as it is done. `on_read` hears what share of one has just been read."""
    waiting: list[tuple[Excerpt, Tag, StatementCollector, float]] = []
    complete = deque[tuple[Tag, StatementCollector]]()
    size = 0

    def flush() -> Iterator[tuple[Tag, StatementCollector]]:
        docs = nlp.pipe(_as_doc(nlp, excerpt) for excerpt, *_ in waiting)
        for (excerpt, tag, collector, share), doc in zip(waiting, docs, strict=True):
            collector.add(excerpt, doc)
            on_read(tag, share)
        waiting.clear()
        while complete:
            yield complete.popleft()

    for document, tag in work:
        collector = StatementCollector(document)
        n_chars = sum(len(paragraph.prose.text) for paragraph in document.paragraphs)
        for excerpt in excerpts(document):
            if size >= _BATCH_CHARS or len(waiting) >= _BATCH_EXCERPTS:
                yield from flush()
                size = 0
            waiting.append((excerpt, tag, collector, sum(end - start for start, end, _ in excerpt.blocks) / n_chars))
            size += len(excerpt.prose.text)
        complete.append((tag, collector))
    yield from flush()


def _as_doc(nlp: Language, excerpt: Excerpt) -> Doc:
    doc = nlp.make_doc(excerpt.prose.text)
    set_blocks(doc, excerpt.blocks)
    return doc
