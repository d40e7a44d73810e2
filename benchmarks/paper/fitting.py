"""One way to train every network here, for as long as the validation split gains.

The learning rate stays level, since the run's length is not known in advance. What is scored is a running average of
the weights, which does the work of a falling rate.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import torch
from safetensors.torch import load_file, save
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from benchmarks.paper.examples import Example
from benchmarks.paper.results import Result, macro_f1
from kgbuild.core.batching import batches_of
from kgbuild.core.files import write_file
from kgbuild.core.terminal import progress, say
from kgbuild.training.checkpoint import CHECKPOINT, resume, save_checkpoint

_SORTED_TOGETHER = 2000
_CHECKS_AN_EPOCH = 2
_WARM_UP_EPOCHS, _AVERAGED_EPOCHS, _STEPS_BETWEEN_AVERAGINGS = 0.2, 0.5, 8
# Logit adjustment (Menon et al. 2021): these shares of the labels' log counts are added to the logits. Their difference
# favours rare labels: at 0 a model aims at accuracy, and at 1 at each label's recall alike.
_PRIOR_IN_TRAINING, _PRIOR_IN_ANSWERS = 0.5, 0.25


@dataclass(frozen=True)
class Budget:
    batch_pieces: int
    learning_rate: float
    head_learning_rate: float
    patience: int
    """Training ends after so many epochs without a better validation score."""
    most_epochs: int


class _Training(nn.Module):
    """All that a checkpoint holds, the optimizer aside."""

    def __init__(self, model: nn.Module, n_checks: int, steps_an_epoch: int) -> None:
        super().__init__()
        self.model = model
        kept = max(0, 1 - _STEPS_BETWEEN_AVERAGINGS / (_AVERAGED_EPOCHS * steps_an_epoch))
        self.average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(kept))
        self.curve = nn.Parameter(torch.zeros(n_checks))
        """The validation score at each check."""


def fit(
    model: nn.Module, splits: dict[str, list[Example]], labels: list[str], budget: Budget, seed: int, out: Path
) -> Result:
    """Resumes from a checkpoint in `out`, and then ends as an unbroken run would."""
    examples, best_weights = splits["training"], out / "best.safetensors"
    counts = Counter(label for example in examples for label in example.labels)
    prior = torch.tensor([counts[label] + 1 for label in labels]).log()
    steps_a_check = -(-sum(map(_length, examples)) // (budget.batch_pieces * _CHECKS_AN_EPOCH))
    steps_an_epoch = steps_a_check * _CHECKS_AN_EPOCH
    training = _Training(model, budget.most_epochs * _CHECKS_AN_EPOCH, steps_an_epoch)
    optimizer, rates = _optimizer(model), (budget.learning_rate, budget.head_learning_rate)
    n_checks = resume(out / CHECKPOINT, training, optimizer, out.name)
    training.average.n_averaged.fill_(n_checks)
    steps = enumerate(_endless_batches(examples, budget.batch_pieces, Random(seed)), 1)
    steps_left, curve = islice(steps, n_checks * steps_a_check, None), training.curve.detach()
    while n_checks < min(len(curve), int(curve.argmax()) + 1 + budget.patience * _CHECKS_AN_EPOCH):
        torch.manual_seed(seed * len(curve) + n_checks)
        with progress("Training", steps_a_check) as advance:
            for step, batch in islice(steps_left, steps_a_check):
                for group, rate in zip(optimizer.param_groups, rates, strict=True):
                    group["lr"] = rate * min(1, step / (_WARM_UP_EPOCHS * steps_an_epoch))
                _learn(model, optimizer, batch, labels, prior)
                if step % _STEPS_BETWEEN_AVERAGINGS == 0 or step % steps_a_check == 0:
                    training.average.update_parameters(model)
                advance(1)
        average = training.average.module
        curve[n_checks] = macro_f1(_logits(average, splits["validation"], prior), splits["validation"], labels)
        say(f"Epoch {(n_checks + 1) / _CHECKS_AN_EPOCH}: macro-F1 {curve[n_checks]:.3f} on the validation split.")
        if curve.argmax() == n_checks:
            write_file(best_weights, save(average.state_dict()))
        n_checks += 1
        save_checkpoint(out / CHECKPOINT, training, optimizer, n_checks, out.name)
    model.load_state_dict(load_file(best_weights))
    logits = {split: _logits(model, splits[split], prior).tolist() for split in splits if split != "training"}
    return Result(logits, (int(curve.argmax()) + 1) / _CHECKS_AN_EPOCH, n_checks / _CHECKS_AN_EPOCH)


def _optimizer(model: nn.Module) -> torch.optim.AdamW:
    weights = dict(model.named_parameters())
    head = [weights.pop(name) for name in list(weights) if name.startswith("head.")]
    groups: list[dict[str, Any]] = [{"params": list(weights.values())}, {"params": head}]
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)


def _learn(
    model: nn.Module, optimizer: torch.optim.AdamW, batch: list[Example], labels: list[str], prior: Tensor
) -> None:
    wanted = torch.tensor([labels.index(label) for example in batch for label in example.labels])
    loss = getattr(model, "loss", _cross_entropy)
    loss(model.train()(batch), wanted, _PRIOR_IN_TRAINING * prior).div(len(batch)).backward()
    nn.utils.clip_grad_norm_(model.parameters(), 1.0)
    optimizer.step()
    optimizer.zero_grad()


def _cross_entropy(logits: Tensor, wanted: Tensor, prior: Tensor) -> Tensor:
    return nn.functional.cross_entropy(logits + prior, wanted, reduction="sum")


@torch.no_grad()
def _logits(model: nn.Module, examples: Sequence[Example], prior: Tensor) -> Tensor:
    """[n_questions, n_labels], in the order of `examples`."""
    model.eval()
    given: dict[Example, Tensor] = {}
    for batch in batches_of(sorted(examples, key=_length), _length, 2000):
        given.update(zip(batch, model(batch).split([len(example.labels) for example in batch]), strict=True))
    return torch.cat([given[example] for example in examples]) + _PRIOR_IN_ANSWERS * prior


def _length(example: Example) -> int:
    return len(example.pieces)


def _endless_batches(examples: Sequence[Example], batch_pieces: int, random: Random) -> Iterator[list[Example]]:
    while True:
        shuffled = random.sample(examples, len(examples))
        batches = [
            batch
            for start in range(0, len(shuffled), _SORTED_TOGETHER)
            for batch in batches_of(
                sorted(shuffled[start : start + _SORTED_TOGETHER], key=_length), _length, batch_pieces
            )
        ]
        yield from random.sample(batches, len(batches))
