"""A passage in word pieces, which is how every model here reads it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from benchmarks.paper.questions import Passage, Span, nearest
from kgbuild.core.errors import KgbuildError
from kgbuild.nn.pieces import Ints, Pieces, WordPieces


@dataclass(frozen=True, eq=False)
class Example:
    text: str
    pieces: Pieces
    spans: Ints
    """[n_mentions, 2]: first and last pieces."""
    pairs: Ints
    """[n_pairs, 2]: rows of `spans`."""
    question: Ints
    """[n_pairs]: which of the passage's questions each pair of mentions may answer."""
    labels: list[str]
    """One a question."""
    paths: Sequence[Ints] = ()
    """One a question, for the models that read a parse."""

    def places(self, question: int) -> tuple[Span, Span]:
        """Of the nearest two mentions that may answer it."""
        places = [(int(self.pieces.starts[first]), int(self.pieces.ends[last])) for first, last in self.spans]
        return nearest((places[subject], places[obj]) for subject, obj in self.pairs[self.question == question])


def examples_of(passages: Sequence[Passage], word_pieces: WordPieces) -> list[Example]:
    """Without the questions that have a name outside their text."""
    examples = (_example(passage, word_pieces) for passage in passages)
    return [example for example in examples if example.labels]


def _example(passage: Passage, word_pieces: WordPieces) -> Example:
    pieces = word_pieces.split(passage.text)
    if len(pieces) > 512:
        raise KgbuildError(f"The text that starts '{passage.text[:20]}' is too long for BERT.")
    rows: dict[tuple[int, int], int] = {}

    def mentions(spans: list[Span]) -> list[int]:
        return [rows.setdefault(covered, len(rows)) for span in spans if (covered := pieces.covering(*span))]

    pairs, question, labels = [], [], list[str]()
    for asked in passage.questions:
        if own := list(product(mentions(asked.subject), mentions(asked.object))):
            pairs += own
            question += [len(labels)] * len(own)
            labels.append(asked.label)
    return Example(passage.text, pieces, np.array(list(rows)), np.array(pairs), np.array(question), labels)
