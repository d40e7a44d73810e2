"""What a trained model said, and its scores."""

from collections.abc import Sequence
from dataclasses import dataclass

from torch import Tensor

from benchmarks.paper.examples import Example
from benchmarks.paper.tables import Answers, scores


@dataclass(frozen=True)
class Result:
    logits: dict[str, list[list[float]]]
    """By split: for each question, one for each label."""
    best_epoch: float = 0
    last_epoch: float = 0


def answers(logits: Tensor, examples: Sequence[Example], labels: Sequence[str]) -> Answers:
    wanted = (label for example in examples for label in example.labels)
    return list(zip(wanted, (labels[index] for index in logits.argmax(1).tolist()), strict=True))


def macro_f1(logits: Tensor, examples: Sequence[Example], labels: Sequence[str]) -> float:
    return scores(answers(logits, examples, labels))["Macro-F1"]
