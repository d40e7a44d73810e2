"""A floor under the bundled models and the cue rules, on model-written and model-labelled passages.

A line of `passages.txt` is `heading@…@text => subject|predicate|object;object / …`, with `!` before a denied object.
No model may be trained on them.
"""

from pathlib import Path

import pytest

HARMS = {"禁忌": -1, "不良反应": -1, "病因": 1, "高危因素": 1}
"""The predicates that speak against a treatment, and whether the disease comes first (1) or last (-1)."""


def read_passages():
    for line in Path(__file__).with_name("passages.txt").read_text(encoding="utf-8").splitlines():
        passage, _, labels = line.partition(" =>")
        groups = (group.strip().split("|") for group in labels.split(" / ") if group)
        yield (
            passage,
            {(subject, predicate, obj) for subject, predicate, objects in groups for obj in objects.split(";")},
        )


def as_markdown(passage):
    *headings, body = passage.split("@")
    return "".join(f"{'#' * depth} {title}\n\n" for depth, title in enumerate(headings, 1)) + body


def matches(fact, others):
    """The same predicate, and names of which one holds the other."""
    return any(
        fact[1] == other[1] and all(fact[end] in other[end] or other[end] in fact[end] for end in (0, 2))
        for other in others
    )


def ruled_out(labels):
    against = [(subject, obj)[:: HARMS[predicate]] for subject, predicate, obj in labels if predicate in HARMS]
    against += [(subject, obj[1:]) for subject, _, obj in labels if obj.startswith("!")]
    return [(disease, "药物治疗", drug) for disease, drug in against]


def test_every_labelled_name_is_in_its_passage():
    passages = list(read_passages())
    assert len(passages) >= 200
    for passage, labels in passages:
        assert all(subject in passage and obj.lstrip("!") in passage for subject, _, obj in labels), passage


@pytest.mark.parametrize(
    ("model", "least_precision", "least_recall", "most_harmful", "most_denied"),
    [("medical", 0.93, 0.93, 0, 0), ("medical-fast", 0.92, 0.93, 1, 0)],
)
def test_the_graph_stays_above_the_floor(project, model, least_precision, least_recall, most_harmful, most_denied):
    passages = list(read_passages())
    project.write({f"{number}.md": as_markdown(passage) for number, (passage, _) in enumerate(passages)})
    project.ok("run", "corpus", "--model", model)
    said = [set() for _ in passages]
    for edge in project.edges():
        for piece in edge["evidence"]:
            if piece["assertion"] != "negated":
                said[int(Path(piece["doc"]).stem)].add((piece["subject_text"], edge["predicate"], piece["object_text"]))

    right, found, harmful, denied = [], [], [], []
    for (_, labels), facts in zip(passages, said, strict=True):
        stated = {label for label in labels if not label[2].startswith("!")}
        right += [matches(fact, stated) for fact in facts]
        found += [matches(label, facts) for label in stated]
        wrong = [fact for fact in facts if not matches(fact, stated)]
        harmful += [fact for fact in wrong if matches(fact, ruled_out(labels))]
        denied += [fact for fact in wrong if matches(fact, labels - stated)]
    print(f"precision {sum(right) / len(right):.3f}, recall {sum(found) / len(found):.3f}", harmful, denied)
    assert sum(right) / len(right) >= least_precision
    assert sum(found) / len(found) >= least_recall
    assert len(harmful) <= most_harmful
    assert len(denied) <= most_denied
