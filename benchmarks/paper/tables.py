"""Scores by class, as Markdown."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

Answers = Sequence[tuple[str, str]]
"""Each question's label, and a model's."""


def scores(answers: Answers) -> dict[str, float]:
    """Each class's F1, the commonest first, and then the averages over the classes that the questions have."""
    wanted, given = Counter(label for label, _ in answers), Counter(guess for _, guess in answers)
    right = Counter(label for label, guess in answers if label == guess)
    classes = sorted(wanted, key=lambda label: (-wanted[label], label))
    f1 = {f"{label} ({wanted[label]})": 2 * right[label] / (wanted[label] + given[label]) for label in classes}
    return f1 | {
        "Macro precision": fmean(right[label] / max(given[label], 1) for label in classes),
        "Macro recall": fmean(right[label] / wanted[label] for label in classes),
        "Macro-F1": fmean(f1.values()),
        f"Accuracy ({len(answers):,})": right.total() / len(answers),
    }


def table(by_model: Mapping[str, Answers]) -> str:
    columns = [scores(answers) for answers in by_model.values()]
    rows = [[name, *(f"{column[name]:.3f}" for column in columns)] for name in columns[0]]
    lines = [["F1 (questions)", *by_model], ["---"] * (1 + len(columns)), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
