"""AdamW under a linear warm-up and decay."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn

_WARM_UP = 0.04
# An output that starts from nothing has far to go, while the rest of a trained model should hardly move.
_NEW_OUTPUT_SPEED = 25.0

NewRows = Sequence[tuple[Tensor, list[int]]]
"""The outputs that a trained model has just been given: rows, by the weight that holds them."""


class Optimizer:
    def __init__(self, groups: Sequence[Iterable[nn.Parameter]], n_steps: int, new_rows: NewRows) -> None:
        trained = [{"params": [weight for weight in group if weight.requires_grad]} for group in groups]
        self.adam = torch.optim.AdamW(trained, betas=(0.9, 0.99), fused=True)
        self._n_steps, self._new_rows = n_steps, new_rows

    def step(self, number: int, loss: Tensor, peak_rates: Sequence[float]) -> None:
        """`number` counts from 1, and there is a rate for each group."""
        n_steps, groups = self._n_steps, self.adam.param_groups
        share = min(number / (_WARM_UP * n_steps), (n_steps - number + 1) / ((1 - _WARM_UP) * n_steps), 1)
        for group, rate in zip(groups, peak_rates, strict=True):
            group["lr"] = rate * share
        loss.backward()
        nn.utils.clip_grad_norm_([weight for group in groups for weight in group["params"]], 1.0)
        with torch.no_grad():
            before = [weight[rows] for weight, rows in self._new_rows]
            self.adam.step()
            for (weight, rows), earlier in zip(self._new_rows, before, strict=True):
                weight[rows] = earlier.lerp(weight[rows], _NEW_OUTPUT_SPEED)
        self.adam.zero_grad()
