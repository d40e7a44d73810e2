"""A floor under the bundled models and the cue rules, on model-written and model-labelled passages.

A line of `passages.txt` is `heading@…@text => subject|predicate|object;object / …`, with `!` before a denied object.
No model may be trained on them.
"""

from pathlib import Path

import pytest

from benchmarks.passages import as_markdown, collected, figures


def passage_in(line):
    text, _, labels = line.partition(" =>")
    *headings, body = text.split("@")
    facts = [
        {"subject": subject, "predicate": predicate, "object": obj.lstrip("!"), "denied": obj.startswith("!")}
        for subject, predicate, objects in (group.strip().split("|") for group in labels.split(" / ") if group)
        for obj in objects.split(";")
    ]
    return {"headings": headings, "body": body, "facts": facts}


PASSAGES = list(map(passage_in, Path(__file__).with_name("passages.txt").read_text(encoding="utf-8").splitlines()))


def test_every_labelled_name_is_in_its_passage():
    assert len(PASSAGES) >= 200
    for passage in PASSAGES:
        assert all(fact[end] in as_markdown(passage) for fact in passage["facts"] for end in ("subject", "object"))


def test_a_forbidden_drug_counts_as_harmful_and_a_denied_symptom_as_denied():
    passage = passage_in("哮喘禁用吗啡，无发热。 => 吗啡|禁忌|哮喘 / 哮喘|临床表现|!发热")
    said = {("哮喘", "药物治疗", "吗啡"), ("哮喘", "临床表现", "发热"), ("吗啡", "禁忌", "支气管哮喘")}
    found = figures([passage], [{fact: set() for fact in said}], [{}])
    assert (found["precision"], found["recall"], found["harmful"], found["denied, but in the graph"]) == (
        0.333,
        1,
        1,
        1,
    )


@pytest.mark.parametrize(
    ("model", "least_precision", "least_recall", "most_harmful"),
    [("medical", 0.94, 0.95, 0), ("medical-fast", 0.92, 0.94, 1)],
)
def test_the_graph_stays_above_the_floor(project, model, least_precision, least_recall, most_harmful):
    project.write({f"{number}.md": as_markdown(passage) for number, passage in enumerate(PASSAGES)})
    project.ok("run", "corpus", "--model", model)
    said = [[] for _ in PASSAGES]
    for edge in project.edges():
        for piece in edge["evidence"]:
            if piece["assertion"] != "negated":
                fact = piece["subject_text"], edge["predicate"], piece["object_text"]
                said[int(Path(piece["doc"]).stem)].append((fact, piece.get("qualifiers", [])))
    found = figures(PASSAGES, list(map(collected, said)), [{}] * len(PASSAGES))
    assert found["precision"] >= least_precision
    assert found["recall"] >= least_recall
    assert found["harmful"] <= most_harmful
    assert found["denied, but in the graph"] == 0
