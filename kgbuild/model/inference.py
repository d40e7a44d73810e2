"""Running a model on a batch of passages. One encoder pass a passage serves the entity finder and all pairs."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from torch import nn

from kgbuild.core.batching import batches_of
from kgbuild.core.schema import Schema
from kgbuild.model import heads
from kgbuild.model.candidates import Candidates, Mention, decode_mentions, likely_types
from kgbuild.model.decoding import PairScores
from kgbuild.model.encoded import Encoded
from kgbuild.model.limits import MIN_ENTITY_SCORE
from kgbuild.nn.network import Network
from kgbuild.nn.pieces import WordPieces
from kgbuild.nn.runners import Runner, TorchRunner
from kgbuild.nn.threads import pool

T = TypeVar("T")

BATCH_CHARS = {"cpu": 3_000, "cuda": 40_000}
# On a CPU a passage goes through the heads alone, as padding would change the last digits of its scores.
GROUP_PIECES = {"cpu": 1, "cuda": 8_000}
_NO_LABELS = PairScores(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.float32), np.zeros(0, np.float32))


class Model:
    """A SEF-BERT head. On its own it labels pairs in passages that something else has encoded."""

    def __init__(self, head: nn.Module, schema: Schema, max_chars: int) -> None:
        self.head, self.schema, self.max_chars = head, schema, max_chars
        device = next(head.parameters()).device.type
        self.batch_chars, self.group_pieces = BATCH_CHARS[device], GROUP_PIECES[device]

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        """Start encoding texts of at most `max_chars`. The work may go on in the background."""
        raise NotImplementedError

    def find_mentions(self, batch: Sequence[Encoded], min_score: float = MIN_ENTITY_SCORE) -> list[list[Mention]]:
        raise NotImplementedError

    def guess_types(self, passage: Encoded, untyped: Sequence[Mention]) -> list[Mention]:
        """Mentions that somebody else found, with the types that they may have."""
        return [mention._replace(types=tuple(self.schema.types)) for mention in untyped]

    def score_pairs(
        self, batch: Sequence[Encoded], offered: Sequence[Candidates], min_score: float
    ) -> list[PairScores]:
        """Every mention must have at least one piece."""
        scored = self._in_groups(
            {row: passage for row, passage in enumerate(batch) if len(offered[row].pairs)},
            lambda rows: heads.likely_pairs(
                self.head, len(self.schema.predicates), [batch[r] for r in rows], [offered[r] for r in rows], min_score
            ),
        )
        return [scored.get(row, _NO_LABELS) for row in range(len(batch))]

    def _in_groups(self, passages: dict[int, Encoded], run: Callable[[list[int]], list[T]]) -> dict[int, T]:
        """`run`'s answer for each passage, by its row. Passages of like length go together, to waste little padding."""
        sizes = {row: len(passage.pieces) for row, passage in passages.items()}
        rows = sorted(sizes, key=sizes.__getitem__) if self.group_pieces > 1 else list(sizes)
        answers = pool("heads").map(run, batches_of(rows, sizes.__getitem__, self.group_pieces))
        return dict(zip(rows, (answer for group in answers for answer in group), strict=True))


class NetworkModel(Model):
    """kgbuild's own encoder and entity finder."""

    def __init__(self, network: Network, word_pieces: WordPieces, schema: Schema, runner: Runner | None = None) -> None:
        super().__init__(network.relations, schema, network.max_chars)
        self.network, self.word_pieces = network, word_pieces
        self.runner = runner or TorchRunner(network.encoder)

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        pieces = [self.word_pieces.split(text) for text in texts]
        return list(map(Encoded, texts, pieces, self.runner.start(pieces)))

    def find_mentions(self, batch: Sequence[Encoded], min_score: float = MIN_ENTITY_SCORE) -> list[list[Mention]]:
        spans = self._in_groups(
            dict(enumerate(batch)),
            lambda rows: heads.likely_spans(self.network.entities, [batch[row] for row in rows], min_score),
        )
        return [decode_mentions(one.text, one.pieces, spans[row], self.schema.types) for row, one in enumerate(batch)]

    def guess_types(self, passage: Encoded, untyped: Sequence[Mention]) -> list[Mention]:
        if not untyped:
            return []
        spans = [passage.pieces.covering(mention.start, mention.end) or (0, 0) for mention in untyped]
        probabilities = pool("heads").submit(heads.type_probabilities, self.network.entities, passage, spans).result()
        return [
            mention._replace(types=likely_types(row, self.schema.types))
            for mention, row in zip(untyped, probabilities, strict=True)
        ]
