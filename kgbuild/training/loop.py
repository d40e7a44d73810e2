"""The training loop. All randomness follows from the seed and the step, so a resumed run ends as an unbroken one."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from kgbuild.core.terminal import progress, say
from kgbuild.training.arithmetic import mixed_precision, repeatable
from kgbuild.training.checkpoint import CHECKPOINT, resume, save_checkpoint
from kgbuild.training.data.epochs import Batch, Epoch
from kgbuild.training.optimizer import NewRows, Optimizer

_CHECKPOINT_SECONDS = 180
_STEPS_BETWEEN_SAVES = 200


class Task(nn.Module):
    """What is trained, and its loss."""

    new_rows: NewRows = ()

    def parameter_groups(self) -> list[list[nn.Parameter]]:
        """One for each of an epoch's learning rates."""
        return [list(self.parameters())]

    def loss(self, batch: Batch, recurs: bool, done: float) -> Tensor:
        """`recurs` tells that this very batch will come again, and `done` what share of the run is over."""
        raise NotImplementedError


def run_epochs(task: Task, epochs: Sequence[Epoch], seed: int, inputs: object, out: Path) -> Iterator[int]:
    """Pauses with an epoch's number when the model is to be saved: at the end, and after any but a short epoch.

    A checkpoint in `out` is resumed if it comes from the same `inputs`.
    """
    n_steps, device = sum(len(epoch.batches) for epoch in epochs), next(task.parameters()).device
    optimizer = Optimizer(task.parameter_groups(), n_steps, task.new_rows)
    path, run_id = out / CHECKPOINT, hashlib.sha256(repr(inputs).encode()).hexdigest()
    if step := resume(path, task, optimizer.adam, run_id):
        say(f"Resuming from step {step:,} of {n_steps:,}.")
    end, paused, saved_at = 0, 0, time.monotonic()
    with repeatable(device), progress("Training", n_steps, step) as advance:
        for number, epoch in enumerate(epochs, 1):
            start, end = end, end + len(epoch.batches)
            pauses = number == len(epochs) or end - paused >= _STEPS_BETWEEN_SAVES
            paused = end if pauses else paused
            for batch in epoch.batches[step - start :]:
                step += 1
                torch.manual_seed(seed * n_steps + step)
                with mixed_precision(device):
                    loss = task.train().loss(batch, epoch.recurs, step / n_steps)
                optimizer.step(step, loss, epoch.learning_rates)
                advance(1)
                if (pauses and step == end) or time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                    save_checkpoint(path, task, optimizer.adam, step, run_id)
                    saved_at = time.monotonic()
            if pauses and step == end:
                task.eval()
                yield number
