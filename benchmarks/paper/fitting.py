"""One way to train and ask all five models."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

import torch
from torch import Tensor, nn

from benchmarks.paper.examples import Example
from kgbuild.core.batching import batches_of
from kgbuild.core.terminal import progress

_WARM_UP, _SORTED_TOGETHER = 0.05, 1000
# Logit adjustment (Menon et al. 2021): these shares of the labels' log counts are added to the logits. Their difference
# favours rare labels: at 0 a model aims at accuracy, and at 1 at each label's recall alike.
_PRIOR_IN_TRAINING, _PRIOR_IN_ANSWERS = 0.5, 0.25


@dataclass(frozen=True)
class Budget:
    steps: int
    batch_pieces: int
    learning_rate: float
    head_learning_rate: float


def log_counts(examples: Sequence[Example], labels: Sequence[str]) -> Tensor:
    counts = Counter(label for example in examples for label in example.labels)
    return torch.tensor([counts[label] + 1 for label in labels]).log()


def fit(model: nn.Module, examples: Sequence[Example], labels: Sequence[str], budget: Budget, seed: int) -> None:
    """The last step's weights are kept: no split chooses a checkpoint."""
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    head = [trained.pop(name) for name in list(trained) if name.startswith("head.")]
    groups: list[dict[str, Any]] = [
        {"params": list(trained.values())},
        {"params": head, "lr": budget.head_learning_rate},
    ]
    optimizer = torch.optim.AdamW(groups, budget.learning_rate, betas=(0.9, 0.99), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / _WARM_UP, (budget.steps - step) / (1 - _WARM_UP)) / budget.steps
    )
    handicap = _PRIOR_IN_TRAINING * log_counts(examples, labels)
    model.train()
    with progress("Training", budget.steps) as advance:
        for batch in islice(_endless_batches(examples, budget.batch_pieces, Random(seed)), budget.steps):
            wanted = torch.tensor([labels.index(label) for example in batch for label in example.labels])
            nn.functional.cross_entropy(model(batch) + handicap, wanted, reduction="sum").div(len(batch)).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
            advance(1)


@torch.no_grad()
def answers(
    model: nn.Module, examples: Sequence[Example], labels: Sequence[str], prior: Tensor
) -> list[tuple[str, str]]:
    """Each question's label, and the model's. `prior` is the `log_counts` of the training data."""
    model.eval()
    given: list[tuple[str, str]] = []
    for batch in batches_of(sorted(examples, key=_length), _length, 1000):
        wanted = [label for example in batch for label in example.labels]
        chosen = (model(batch) + _PRIOR_IN_ANSWERS * prior).argmax(1)
        given += zip(wanted, (labels[index] for index in chosen.tolist()), strict=True)
    return given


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
