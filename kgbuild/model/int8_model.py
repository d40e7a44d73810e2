"""A model on a CPU, with no torch. Each core takes one passage: that needs no padding, and no core waits for another.

So a passage's scores never depend on its batch, nor on the number of cores.
"""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any

import numpy as np

from kgbuild.core.schema import Schema
from kgbuild.model.candidates import Candidates, Mention, Spans, allowed_pairs, decode_mentions, is_likely, likely_types
from kgbuild.model.decoding import ENTITY_WEIGHT, NO_LABELS, PairScores
from kgbuild.model.encoded import Encoded
from kgbuild.model.interface import Answer, Model, Question
from kgbuild.model.limits import MIN_ENTITY_SCORE
from kgbuild.model.span_names import span_names
from kgbuild.model.span_room import span_room
from kgbuild.nn.int8.encoder import Int8Encoder
from kgbuild.nn.int8.entity_head import EntityGraph
from kgbuild.nn.int8.graph import Weights
from kgbuild.nn.int8.pair_head import PairGraph
from kgbuild.nn.pieces import Floats, Ints, Pieces, WordPieces
from kgbuild.nn.threads import n_cores, pool


class Int8Model(Model):
    def __init__(self, shape: Mapping[str, Any], weights: Weights, word_pieces: WordPieces, schema: Schema) -> None:
        super().__init__(schema, min(shape["max_position_embeddings"], 512) - 2, "cpu")
        self.word_pieces, self._n_threads = word_pieces, n_cores()
        self.batch_chars *= max(1, self._n_threads // 2)
        self._encoder = Int8Encoder(shape, weights)
        self._entities = EntityGraph(shape["hidden_size"], weights)
        self._pairs = PairGraph(shape["hidden_size"], weights)

    @property
    def reader(self) -> "Int8Model":
        return self

    def read(self, question: Question) -> Future[Answer]:
        bounds, threads = question.passages.bounds.tolist(), pool("encoder", self._n_threads)
        answers = threads.map(partial(self._read_one, question), bounds, bounds[1:])
        return pool("answers").submit(lambda: _joined(list(answers)))

    def _read_one(self, question: Question, start: int, end: int) -> Answer:
        pieces = question.passages.pieces[start:end]
        states = self._encoder(pieces)
        first, last, probabilities = self._entities(states, question.room[start:end], question.min_entity_score)
        names = span_names(question.name_keys[start:end], first, last)
        pairs, n_dropped = allowed_pairs(is_likely(probabilities), names, question.pruning)
        labels = self._labels(states, pieces, first, last, probabilities.sum(1), pairs, question.min_score)
        spans = Spans(first + start, last + start, probabilities)
        return Answer(spans, pairs[labels.pair], labels, np.array([n_dropped]))

    def _labels(
        self, states: Floats, pieces: Pieces, first: Ints, last: Ints, scores: Floats, pairs: Ints, min_score: float
    ) -> PairScores:
        if not len(pairs):
            return NO_LABELS
        return PairScores(*self._pairs(states, pieces.breaks, first, last, scores**ENTITY_WEIGHT, pairs, min_score))

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        threads, split = pool("encoder", self._n_threads), self.word_pieces.split_all(texts).by_text()
        return [Encoded(text, own, threads.submit(self._encoder, own)) for text, own in zip(texts, split, strict=True)]

    def find_mentions(self, batch: Sequence[Encoded], min_score: float = MIN_ENTITY_SCORE) -> list[list[Mention]]:
        def mentions(passage: Encoded) -> list[Mention]:
            room = span_room(passage.text, passage.pieces.starts, passage.pieces.ends)
            spans = Spans(*self._entities(passage.states, room, min_score))
            return decode_mentions(passage.text, passage.pieces, spans, self.schema.types)

        return list(pool("heads", self._n_threads).map(mentions, batch))

    def guess_types(self, passage: Encoded, untyped: Sequence[Mention]) -> list[Mention]:
        """A span too long for the head is judged by its start."""
        if not untyped:
            return []
        first, last = np.array([passage.pieces.covering(m.start, m.end) or (0, 0) for m in untyped]).T
        extra, room = np.minimum(last - first, self._entities.max_span_pieces - 1), np.zeros_like(passage.pieces.ids)
        np.maximum.at(room, first, extra + 1)
        starts, _, probabilities = self._entities(passage.states, room, min_score=0)
        types = likely_types(probabilities[starts.searchsorted(first) + extra], self.schema.types)
        return [mention._replace(types=own) for mention, own in zip(untyped, types, strict=True)]

    def score_pairs(
        self, batch: Sequence[Encoded], offered: Sequence[Candidates], min_score: float
    ) -> list[PairScores]:
        def labels(passage: Encoded, candidates: Candidates) -> PairScores:
            mentions, pieces = candidates.mentions, passage.pieces
            first, last = np.array([pieces.covering(m.start, m.end) for m in mentions], np.int64).reshape(-1, 2).T
            scores = np.array([mention.score for mention in mentions], np.float32)
            return self._labels(passage.states, pieces, first, last, scores, candidates.pairs, min_score)

        return list(pool("heads", self._n_threads).map(labels, batch, offered))


def _joined(answers: Sequence[Answer]) -> Answer:
    offsets = np.cumsum([0, *(len(answer.spans.first) for answer in answers[:-1])])
    pairs = np.concatenate([answer.pairs + offset for answer, offset in zip(answers, offsets, strict=True)])
    spans = Spans(*map(np.concatenate, zip(*(answer.spans for answer in answers), strict=True)))
    labels = PairScores(*map(np.concatenate, zip(*(answer.labels for answer in answers), strict=True)))
    n_dropped = np.concatenate([answer.n_dropped for answer in answers])
    return Answer(spans, pairs, labels._replace(pair=np.arange(len(pairs))), n_dropped)
