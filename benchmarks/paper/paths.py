"""The shortest dependency path between a question's two names, and its words as vectors."""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

import numpy as np
import spacy
import torch
from spacy.tokens import Doc
from torch import Tensor, nn

from benchmarks.paper.examples import Example
from benchmarks.paper.small_models import PIECE_WIDTH, main_components
from kgbuild.nn.padding import padded
from kgbuild.nn.pieces import Ints
from kgbuild.nn.sef_head import sum_over

UP, TOP, DOWN = 1, 2, 3
"""A word's side of the path: from the subject up to the common ancestor, and from there down to the object."""

_N_TAGS, _TAG_WIDTH = 1024, 32
WORD_WIDTH = PIECE_WIDTH + 3 * _TAG_WIDTH


def with_paths(examples: Sequence[Example], parser: str) -> list[Example]:
    docs = spacy.load(parser, exclude=["ner"]).pipe(example.text for example in examples)
    return [
        replace(example, paths=[path_of(example, number, doc) for number in range(len(example.labels))])
        for example, doc in zip(examples, docs, strict=True)
    ]


def path_of(example: Example, question: int, doc: Doc) -> Ints:
    """[n_words, 5]: each word's first and last piece, part of speech, relation to its head, and side.

    A name is one word. Names in two sentences have no common ancestor, and their path has no top.
    """
    places = example.places(question)
    spans = (doc.char_span(*place, alignment_mode="expand") or doc[:] for place in places)
    # Each from a name's own word up to the root of its sentence.
    up, down = ([span.root, *span.root.ancestors] for span in spans)
    top = next((word for word in up if word in down), None)
    if top is not None:
        up, down = up[: up.index(top) + 1], down[: down.index(top)] or [top] * (top == up[0])
    sides = [TOP if word == top else side for words, side in ((up, UP), (down[::-1], DOWN)) for word in words]
    words = [*up, *down[::-1]]
    ranges = [places[0], *((word.idx, word.idx + len(word)) for word in words[1:-1]), places[1]]
    return np.array(
        [
            [*(example.pieces.covering(*place) or (0, 0)), _number(word.tag_), _number(word.dep_), side]
            for word, place, side in zip(words, ranges, sides, strict=True)
        ]
    )


def _number(tag: str) -> int:
    return crc32(tag.encode()) % _N_TAGS


class PathWords(nn.Module):
    """A word is the mean of its pieces' vectors, beside its part of speech, relation and side."""

    def __init__(self, bert_embeddings: Tensor) -> None:
        super().__init__()
        self.pieces = nn.Embedding.from_pretrained(main_components(bert_embeddings), freeze=False)
        self.tags = nn.ModuleList(nn.Embedding(_N_TAGS, _TAG_WIDTH) for _ in range(3))
        self.dropout = nn.Dropout(0.3)

    def forward(self, examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
        """[n_questions, n_words, WORD_WIDTH], and each word's side, which is 0 for padding."""
        device = self.pieces.weight.device
        first, last, *tags = padded([path for example in examples for path in example.paths], device).unbind(-1)
        text = torch.tensor([[row] for row, example in enumerate(examples) for _ in example.paths]).expand_as(first)
        vectors = self.pieces(padded([example.pieces.ids for example in examples], device))
        means = sum_over(vectors, text, first, last + 1) / (last + 1 - first)[..., None]
        words = torch.cat([self.dropout(means), *(table(ids) for table, ids in zip(self.tags, tags, strict=True))], -1)
        return words * (tags[-1] > 0)[..., None], tags[-1]
