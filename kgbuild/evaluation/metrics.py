"""Scores as the CMeIE task defines them, and the thresholds that follow from them."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from collections.abc import Set as AbstractSet

from kgbuild.model.manifest import Thresholds

Fact = tuple[str, str, str]
"""Subject, predicate, object."""

FLOOR = 0.1


def end_to_end(gold: Sequence[AbstractSet[Hashable]], predicted: Sequence[AbstractSet[Hashable]]) -> dict[str, float]:
    """Exact matches, micro-averaged over the records."""
    right = sum(len(wanted & given) for wanted, given in zip(gold, predicted, strict=True))
    n_gold, n_predicted = sum(map(len, gold)), sum(map(len, predicted))
    return {
        "precision": right / max(n_predicted, 1),
        "recall": right / max(n_gold, 1),
        "f1": 2 * right / max(n_gold + n_predicted, 1),
    }


def given_pairs(gold: Sequence[str], predicted: Sequence[str]) -> dict[str, float]:
    """Accuracy, and macro-F1 over the predicates that `gold` has."""
    wanted, given = Counter(gold), Counter(predicted)
    right = Counter(label for label, guess in zip(gold, predicted, strict=True) if label == guess)
    f1 = [2 * right[label] / (wanted[label] + given[label]) for label in wanted]
    return {"accuracy": right.total() / max(len(gold), 1), "macro_f1": sum(f1) / max(len(f1), 1)}


def choose_thresholds(
    gold: Sequence[AbstractSet[Fact]], scored: Sequence[Mapping[Fact, float]], graph_precision: float
) -> tuple[Thresholds, dict[str, float]]:
    """The thresholds, and the scores at the one for best F1."""
    results = {
        threshold: end_to_end(gold, [{fact for fact in facts if facts[fact] >= threshold} for facts in scored])
        for threshold in (step / 20 for step in range(round(FLOOR * 20), 20))
    }
    best = max(results, key=lambda threshold: results[threshold]["f1"])
    precise = [at for at, scores in results.items() if at >= best and scores["precision"] >= graph_precision]
    return Thresholds(floor=FLOOR, best_f1=best, graph=min(precise, default=best)), results[best]
