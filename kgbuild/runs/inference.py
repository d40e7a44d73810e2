"""Documents through the pipeline, as one stream of excerpts that crosses their boundaries."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from spacy.language import Language
from spacy.tokens import Doc

from kgbuild.components.sentences import set_blocks
from kgbuild.documents.document import Document, Prose
from kgbuild.documents.excerpts import Block, Excerpt, excerpts
from kgbuild.extraction.collector import Analysis, StatementCollector, analysis_of

Tag = TypeVar("Tag")
Task = tuple[str, list[Block]]
"""What the pipeline needs of an excerpt."""
Analyser = Callable[[Iterable[Task]], Iterable[Analysis]]
"""Answers in order, and may read ahead."""


def infer(
    analyse: Analyser, work: Iterable[tuple[Document, Tag]], on_read: Callable[[Tag, float], None]
) -> Iterator[tuple[Tag, StatementCollector]]:
    """Gives each document as soon as it is done. `on_read` hears what share of one has just been read."""
    waiting = deque[tuple[Excerpt, Tag, StatementCollector, float, bool]]()

    def tasks() -> Iterator[Task]:
        for document, tag in work:
            collector, parts = StatementCollector(document), excerpts(document)
            n_chars = sum(len(paragraph.prose.text) for paragraph in document.paragraphs) or 1
            excerpt: Excerpt | None = next(parts, Excerpt(Prose([]), []))
            while excerpt:
                following = next(parts, None)
                share = sum(end - start for start, end, _ in excerpt.blocks) / n_chars
                waiting.append((excerpt, tag, collector, share, following is None))
                yield excerpt.prose.text, excerpt.blocks
                excerpt = following

    for analysis in analyse(tasks()):
        excerpt, tag, collector, share, is_last = waiting.popleft()
        collector.add(excerpt, analysis)
        on_read(tag, share)
        if is_last:
            yield tag, collector


def analyse_here(nlp: Language, tasks: Iterable[Task]) -> Iterator[Analysis]:
    def as_doc(text: str, blocks: list[Block]) -> Doc:
        doc = nlp.make_doc(text)
        set_blocks(doc, blocks)
        return doc

    return map(analysis_of, nlp.pipe(as_doc(*task) for task in tasks))
