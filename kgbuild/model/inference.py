"""A model in torch: on a GPU, in training, and for the encoders and heads that have no int8 graph."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from torch import nn

from kgbuild.core.batching import batches_of
from kgbuild.core.schema import Schema
from kgbuild.model import heads
from kgbuild.model.candidates import Candidates, Mention, decode_mentions, likely_types
from kgbuild.model.decoding import NO_LABELS, PairScores
from kgbuild.model.device_reader import DeviceReader
from kgbuild.model.encoded import Encoded
from kgbuild.model.interface import Model, Reader
from kgbuild.model.limits import MIN_ENTITY_SCORE
from kgbuild.nn.network import Network
from kgbuild.nn.pieces import WordPieces
from kgbuild.nn.runners import Runner, TorchRunner
from kgbuild.nn.threads import torch_pool

T = TypeVar("T")

# On a CPU a passage goes through the heads alone, as padding would change the last digits of its scores.
GROUP_PIECES = {"cpu": 1, "cuda": 8_000}


class HeadModel(Model):
    """A SEF-BERT head. On its own it labels pairs in passages that something else has encoded."""

    def __init__(self, head: nn.Module, schema: Schema, max_chars: int) -> None:
        super().__init__(schema, max_chars, next(head.parameters()).device.type)
        self.head, self.group_pieces = head, GROUP_PIECES[self.device]

    def score_pairs(
        self, batch: Sequence[Encoded], offered: Sequence[Candidates], min_score: float
    ) -> list[PairScores]:
        scored = self._in_groups(
            {row: passage for row, passage in enumerate(batch) if len(offered[row].pairs)},
            lambda rows: heads.likely_pairs(
                self.head, len(self.schema.predicates), [batch[r] for r in rows], [offered[r] for r in rows], min_score
            ),
        )
        return [scored.get(row, NO_LABELS) for row in range(len(batch))]

    def _in_groups(self, passages: dict[int, Encoded], run: Callable[[list[int]], list[T]]) -> dict[int, T]:
        """`run`'s answer for each passage, by its row. Passages of like length go together, to waste little padding."""
        sizes = {row: len(passage.pieces) for row, passage in passages.items()}
        rows = sorted(sizes, key=sizes.__getitem__) if self.group_pieces > 1 else list(sizes)
        answers = torch_pool("heads").map(run, batches_of(rows, sizes.__getitem__, self.group_pieces))
        return dict(zip(rows, (answer for group in answers for answer in group), strict=True))


class NetworkModel(HeadModel):
    """kgbuild's own encoder and entity finder."""

    def __init__(self, network: Network, word_pieces: WordPieces, schema: Schema, runner: Runner | None = None) -> None:
        super().__init__(network.relations, schema, network.max_chars)
        self.network, self.word_pieces = network, word_pieces
        self.runner = runner or TorchRunner(network.encoder)
        self._reader = DeviceReader(network, word_pieces) if self.device == "cuda" else None

    @property
    def reader(self) -> Reader | None:
        return self._reader

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        pieces = self.word_pieces.split_all(texts).by_text()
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
        judged = torch_pool("heads").submit(heads.type_probabilities, self.network.entities, passage, spans)
        types = likely_types(judged.result(), self.schema.types)
        return [mention._replace(types=own) for mention, own in zip(untyped, types, strict=True)]
