"""A model's training task: its labels, and the lessons of its teachers."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from kgbuild.training.data.align import align
from kgbuild.training.data.epochs import Batch
from kgbuild.training.data.labels import Labels, batch_labels
from kgbuild.training.distillation.imitation import Imitation
from kgbuild.training.distillation.teacher import Lesson, Teachers
from kgbuild.training.loop import Task
from kgbuild.training.losses.batch import batch_loss
from kgbuild.training.recipe import Recipe
from kgbuild.training.student import Student


class _Prepared(NamedTuple):
    labels: Labels
    lesson: Lesson
    layers: list[Tensor]
    """What a narrow student's layers are to be like."""


class Objective(Task):
    def __init__(
        self, student: Student, teachers: Teachers | None, imitation: Imitation | None, recipe: Recipe
    ) -> None:
        super().__init__()
        self.network, self.imitation, self.new_rows = student.model.network, imitation, student.new_rows
        self._model, self._teachers, self._recipe = student.model, teachers, recipe
        self._kept: dict[int, _Prepared] = {}

    def parameter_groups(self) -> list[list[nn.Parameter]]:
        encoder = list(self.network.encoder.parameters())
        return [
            encoder,
            [weight for name, weight in self.named_parameters() if not name.startswith("network.encoder.")],
        ]

    def loss(self, batch: Batch, recurs: bool, done: float) -> Tensor:
        model, teachers = self._model, self._teachers
        if not teachers or not (recurs or self.imitation):
            return batch_loss(model, self._labels(batch), self._recipe, teachers.lesson if teachers else None)
        labels, lesson, layers = prepared = self._kept.get(id(batch)) or self._prepare(batch, teachers)
        if recurs:
            self._kept[id(batch)] = prepared
        if not self.imitation:
            return batch_loss(model, labels, self._recipe, lambda *_: lesson)
        with self.imitation.watching(self.network) as own:
            loss = batch_loss(model, labels, self._recipe, lambda *_: lesson)
        return loss + self.imitation.loss(own, layers, labels.lengths, done)

    def _labels(self, batch: Batch) -> Labels:
        word_pieces, schema = self._model.word_pieces, self._model.schema
        return batch_labels([align(sample, word_pieces, schema) for sample in batch], schema, self.network.device)

    def _prepare(self, batch: Batch, teachers: Teachers) -> _Prepared:
        """With randomness of its own, so that it does not matter at which step a lesson is first needed."""
        labels, device = self._labels(batch), self.network.device
        with torch.random.fork_rng([device] if device.type == "cuda" else []):
            torch.manual_seed(self._recipe.seed)
            if not self.imitation:
                return _Prepared(labels, teachers.lesson(labels), [])
            with self.imitation.watching(teachers.first_network) as layers:
                lesson = teachers.lesson(labels)
        return _Prepared(labels, lesson, self.imitation.summary(layers))
