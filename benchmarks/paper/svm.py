"""A linear SVM on words and characters, after Hendrickx et al. 2010. The validation split chooses its penalty."""

from collections.abc import Iterator

import torch
from sklearn.feature_extraction import FeatureHasher
from sklearn.svm import LinearSVC

from benchmarks.paper.examples import Example
from benchmarks.paper.results import Result, macro_f1

_PENALTIES = (0.01, 0.03, 0.1, 0.3, 1.0)
_BESIDE, _FARTHEST = 3, 20


def fit_svm(splits: dict[str, list[Example]], labels: list[str], seed: int) -> Result:
    hasher = FeatureHasher(2**18, input_type="string")
    rows = {
        split: hasher.transform(set(_features(e, number)) for e in examples for number in range(len(e.labels)))
        for split, examples in splits.items()
    }
    wanted = [labels.index(label) for example in splits["training"] for label in example.labels]
    training = rows.pop("training")

    def result(penalty: float) -> Result:
        svm = LinearSVC(C=penalty, class_weight="balanced", random_state=seed).fit(training, wanted)
        # Of two labels, it scores only the second.
        margins = {split: svm.decision_function(own).reshape(own.shape[0], -1) for split, own in rows.items()}
        return Result({split: [[0, *row][-len(labels) :] for row in own.tolist()] for split, own in margins.items()})

    def score(one: Result) -> float:
        return macro_f1(torch.tensor(one.logits["validation"]), splits["validation"], labels)

    return max(map(result, _PENALTIES), key=score)


def _features(example: Example, question: int) -> Iterator[str]:
    text, (subject, obj) = example.text, example.places(question)
    names = text[slice(*subject)], text[slice(*obj)]
    between = text[min(subject[1], obj[1]) : max(subject[0], obj[0])]
    yield from (f"order {subject < obj}", f"gap {min(len(between), _FARTHEST)}", f"ends {names[0][-1]}{names[1][-1]}")
    parts = {"between": between}
    for role, (start, end) in enumerate((subject, obj)):
        parts |= {f"name {role}": names[role], f"before {role}": text[:start][-_BESIDE:]}
        parts[f"after {role}"] = text[end : end + _BESIDE]
    for part, words in parts.items():
        yield from (f"{part} is {words}", f"{part} starts {words[:1]}", f"{part} ends {words[-1:]}")
        yield from (f"{part} has {words[start : start + size]}" for size in (1, 2) for start in range(len(words)))
