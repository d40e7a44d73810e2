"""Distillation: what a better model makes of the very examples that the student is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from kgbuild.core.errors import KgbuildError
from kgbuild.model.inference import NetworkModel
from kgbuild.nn.network import Network
from kgbuild.nn.pieces import Pieces
from kgbuild.nn.sef_head import PairBatch


@dataclass(frozen=True)
class Lesson:
    """The teacher's view of one batch."""

    weight: float
    """Its share of a target where there is a label. Where there is none, it has all."""
    network: Network
    states: Tensor

    @torch.no_grad()
    def span_probabilities(self) -> Tensor:
        """[n_texts, n_pieces, max_span_pieces, 1 + n_types]"""
        probabilities: Tensor = self.network.entities(self.states).float().softmax(-1)
        return probabilities

    @torch.no_grad()
    def pair_logits(self, pairs: PairBatch) -> Tensor:
        logits: Tensor = self.network.relations(self.states, pairs).float()
        return logits


class Teacher:
    def __init__(self, model: NetworkModel, student: NetworkModel, weight: float) -> None:
        if model.schema.signatures != student.schema.signatures:
            raise KgbuildError("The teacher was trained on another schema than the recipe's. They must be the same.")
        self._model, self._weight = model, weight
        # It reads the student's pieces, so that the two speak of the same spans.
        ids = {piece: index for index, piece in enumerate(model.word_pieces.vocabulary)}
        self._ids = np.array([ids.get(piece, ids["[UNK]"]) for piece in student.word_pieces.vocabulary])

    def lesson(self, texts: Sequence[Pieces]) -> Lesson:
        pending = self._model.runner.start([replace(text, ids=self._ids[text.ids]) for text in texts])
        states = pad_sequence([one.result() for one in pending], batch_first=True)
        return Lesson(self._weight, self._model.network, states)
