"""The training loop. All randomness follows from the seed and the step, so a resumed run ends as an unbroken one."""

import hashlib
import time
from collections.abc import Iterator
from pathlib import Path

import torch

from kgbuild.core.terminal import progress, say
from kgbuild.training.arithmetic import mixed_precision
from kgbuild.training.checkpoint import CHECKPOINT, resume, save_checkpoint
from kgbuild.training.epochs import Batch, Epoch
from kgbuild.training.labels import batch_labels
from kgbuild.training.loss import batch_loss
from kgbuild.training.optimizer import Optimizer
from kgbuild.training.recipe import Recipe, Stage
from kgbuild.training.student import Student
from kgbuild.training.teacher import Teachers

_CHECKPOINT_SECONDS = 180
_STEPS_BETWEEN_SAVES = 200


class Training:
    def __init__(
        self, student: Student, teachers: Teachers | None, recipe: Recipe, epochs: list[Epoch], out: Path
    ) -> None:
        self._model, self._teachers, self._recipe, self._epochs = student.model, teachers, recipe, epochs
        self._network, self._path = student.model.network, out / CHECKPOINT
        self._n_steps = sum(len(epoch.batches) for epoch in epochs)
        heads = [*self._network.entities.parameters(), *self._network.relations.parameters()]
        self._optimizer = Optimizer([self._network.encoder.parameters(), heads], self._n_steps, student.new_rows)
        digest = hashlib.sha256(repr((recipe, student.model.schema.signatures)).encode())
        for epoch in epochs:
            digest.update(repr(epoch).encode())
        self._run_id = digest.hexdigest()
        self._step = resume(self._path, self._network, self._optimizer.adam, self._run_id)
        self._saved_at = time.monotonic()

    def run(self) -> Iterator[int]:
        """Pauses with an epoch's number when the model is to be saved: at the end, and after any but a short epoch."""
        if self._step:
            say(f"Resuming from step {self._step:,} of {self._n_steps:,}.")
        with progress("Training", self._n_steps, self._step) as advance:
            start = paused = 0
            for number, epoch in enumerate(self._epochs, 1):
                for batch in epoch.batches[self._step - start :]:
                    self._learn(batch, epoch.stage)
                    advance(1)
                start += len(epoch.batches)
                if self._step == start and (number == len(self._epochs) or start - paused >= _STEPS_BETWEEN_SAVES):
                    paused = start
                    self._checkpoint()
                    self._network.eval()
                    yield number

    def _learn(self, batch: Batch, stage: Stage) -> None:
        model, recipe = self._model, self._recipe
        self._step += 1
        torch.manual_seed(recipe.seed * self._n_steps + self._step)
        self._network.train()
        labels = batch_labels(batch, model.word_pieces, model.schema, self._network.device)
        with mixed_precision(self._network.device):
            loss = batch_loss(model, labels, recipe, self._teachers.lesson if self._teachers else None)
        rates = (stage.encoder_learning_rate or recipe.encoder_learning_rate, recipe.head_learning_rate)
        self._optimizer.step(self._step, loss, rates)
        if time.monotonic() - self._saved_at > _CHECKPOINT_SECONDS:
            self._checkpoint()

    def _checkpoint(self) -> None:
        save_checkpoint(self._path, self._network, self._optimizer.adam, self._step, self._run_id)
        self._saved_at = time.monotonic()
