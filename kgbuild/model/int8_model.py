"""A model on a CPU, with no torch. Each core takes one passage: that needs no padding, and no core waits for another.

So a passage's scores never depend on its batch, nor on the number of cores.
"""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from kgbuild.core.schema import Schema
from kgbuild.model.candidates import Candidates
from kgbuild.model.interface import Encoded, Model
from kgbuild.model.limits import MIN_QUALIFIER_SPAN_SCORE
from kgbuild.nn.arrays import NO_SCORES, PairHead, PairScores, Spans
from kgbuild.nn.int8.encoder import Int8Encoder
from kgbuild.nn.int8.entity_head import EntityGraph
from kgbuild.nn.int8.graph import Weights
from kgbuild.nn.int8.pair_head import PairGraph
from kgbuild.nn.pieces import Ints, WordPieces
from kgbuild.nn.threads import n_cores, on_each_core


class Int8Model(Model):
    def __init__(self, shape: Mapping[str, Any], weights: Weights, word_pieces: WordPieces, schema: Schema) -> None:
        super().__init__(schema, min(shape["max_position_embeddings"], 512) - 2, "cpu")
        self.word_pieces = word_pieces
        self.batch_chars *= max(1, n_cores() // 2)
        self._encoder = Int8Encoder(shape, weights)
        self._entities = EntityGraph(shape["hidden_size"], weights)
        heads = [head for head in get_args(PairHead) if f"{head}.classify.bias" in weights]
        self._pairs = {head: PairGraph(shape["hidden_size"], weights, head) for head in heads}

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        pieces = self.word_pieces.split_all(texts)
        return list(map(Encoded, texts, pieces, on_each_core(self._encoder, pieces)))

    def spans(self, batch: Sequence[Encoded], max_lengths: Sequence[Ints], min_score: float) -> list[Spans]:
        def spans_of(passage: Encoded, lengths: Ints) -> Spans:
            return self._entities(passage.states, lengths, min_score, MIN_QUALIFIER_SPAN_SCORE)

        return on_each_core(spans_of, batch, max_lengths)

    def score_pairs(
        self, batch: Sequence[Encoded], offered: Sequence[Candidates], min_score: float, head: PairHead = "relations"
    ) -> list[PairScores]:
        def scores_of(passage: Encoded, candidates: Candidates) -> PairScores:
            if not len(candidates.pairs):
                return NO_SCORES
            pairs = candidates.in_pieces(passage.pieces)
            return self._pairs[head](passage.states, passage.pieces.breaks, pairs, min_score)

        return on_each_core(scores_of, batch, offered)
