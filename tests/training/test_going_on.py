"""`start_from`, on a tiny model."""

import json
import shutil
from itertools import product
from pathlib import Path

import pytest
import yaml

from kgbuild.core.schema import load_schema
from kgbuild.datasets.labelled import Record, Triple
from kgbuild.model.manifest import read_manifest
from kgbuild.training.data.records import TrainingData
from kgbuild.training.data.replay import load_replay
from kgbuild.training.recipe import Recipe
from kgbuild.training.request import Request
from tests.training.books import AUTHORS, BOOKS, record

GOING_ON = Recipe(start_from="medical", stages=[{"files": ["any"]}])


def passage(body, *facts):
    return json.dumps({"headings": [], "body": body, "facts": facts}, ensure_ascii=False)


def found(project, model, text):
    Path("texts.jsonl").write_text(json.dumps({"text": text}))
    items = json.loads(project.ok("extract", "texts.jsonl", "--model", model).out)["spo_list"]
    return {
        (item["subject"], item["predicate"], item["object"]["@value"], item["assertion"])
        for item in items
        if item["score"] > 0.5
    }


@pytest.fixture
def go_on(project, trained):
    """Trains `second` from `first`, on the given lines."""
    trained("first")

    def train(lines, *options, epochs=12, **changes):
        project.write({"mine.jsonl": "\n".join(lines)}, root=".")
        settings = {"start_from": "first", "stages": [{"epochs": epochs, "files": ["mine.jsonl"]}], "augmentation": {}}
        rates = {"encoder_learning_rate": 1e-3, "head_learning_rate": 2e-3, "batch_pieces": 120}
        Path("more.yaml").write_text(yaml.safe_dump(settings | rates | changes))
        return project("train", "more.yaml", "--out", "second", *options)

    return train


def test_a_new_predicate_is_added_and_the_rest_stays(project, go_on):
    pairs = list(product(AUTHORS, BOOKS))
    lines = [passage(f"{a}但而{b}。", {"subject": a, "predicate": "题献", "object": b}) for a, b in pairs]
    project.write({"a.txt": "\n\n".join(f"{a}写了{b}。" for a, b in pairs)})
    result = go_on(lines, "--corpus", "corpus", batch_pieces=32)
    before, after = read_manifest(Path("first")), read_manifest(Path("second"))
    assert after.labels.relations == before.labels.relations | {"题献": [("作者", "书")]}
    assert after.thresholds == before.thresholds
    assert "this one has 2. The thresholds stay as they were" in result.err
    assert "f1" not in result.err
    assert ("甲乙", "题献", "春秋", "affirmed") in found(project, "second", "甲乙但而春秋。")
    assert found(project, "second", "甲乙写了春秋。") == {("甲乙", "写作", "春秋", "affirmed")}

    assert "On 2 validation records: facts found 0 → 2 of 2" in Path("second/README.md").read_text(encoding="utf-8")
    changes = map(json.loads, Path("second/changes.jsonl").read_text(encoding="utf-8").splitlines())
    gained = [one for one in changes if (one["change"], one["predicate"], one["on"]) == ("gained", "题献", "training")]
    assert len(gained) == 18


def test_a_model_of_an_earlier_format_gains_a_denial_output(project, go_on):
    manifest = yaml.safe_load(Path("first/model.yaml").read_bytes()) | {"format_version": 1}
    del manifest["network"]["has_denial"]
    Path("first/model.yaml").write_text(yaml.safe_dump(manifest, sort_keys=False))
    lines = [
        passage(f"{a}{verb}{b}。", {"subject": a, "predicate": "写作", "object": b, "denied": verb == "但写"})
        for a, b, verb in product(AUTHORS, BOOKS, ["写了", "但写"])
    ]
    assert go_on(lines, replay={"share": 0}, batch_pieces=32).status == 0
    assert found(project, "second", "甲乙但写春秋。") == {("甲乙", "写作", "春秋", "negated")}
    assert found(project, "second", "甲乙写了春秋。") == {("甲乙", "写作", "春秋", "affirmed")}


def test_a_named_schema_is_added_and_enough_records_set_the_thresholds(project, recipe, go_on):
    many = [record(a, b).replace("。", "。" * n) for a, b, n in product(AUTHORS, BOOKS, range(2, 7))]
    project.write({"many.jsonl": "\n".join(many), "new.yaml": "relations: {评论: [[报纸, 书]]}"}, root=".")
    result = go_on([record("甲乙", "春秋")], epochs=1, schema="new.yaml", validation_file="many.jsonl")
    assert read_manifest(Path("second")).labels.predicates == ["写作", "赠予", "评论"]
    assert ("f1" in result.err, "thresholds stay" in result.err) == (True, False)

    shutil.rmtree("second")
    unlearnt = go_on([record("甲乙", "春秋").replace("写作", "题献")], epochs=1, head_learning_rate=1e-9)
    assert "over half of the training facts are not found" in unlearnt.err

    assert go_on([record("甲乙", "春秋")], "--corpus", "gone").failed_with("gone", "does not exist")
    assert go_on([record("甲乙", "春秋")], predicates={"mine.jsonl": ["朗读"]}).failed_with("mine.jsonl", "朗读")
    assert project("train", recipe(1), "--corpus", ".").failed_with("--corpus", "start_from")


def test_a_rejected_triple_is_not_replayed_from_other_text(workspace):
    workspace.write({"a.md": "哮喘发作的时候有人用过吗啡。\n\n哮喘发作的时候应当吸氧。"})
    wrong = Triple("哮喘", "药物治疗", "吗啡")
    data = TrainingData(load_schema("medical"), [[Record("哮喘可用吗啡。", (), False, rejected=(wrong,))]], [], 0)
    replay = load_replay(GOING_ON, data, Request(corpus=[Path("corpus")]), 510)
    assert {"吗啡" in record.text: record.rejected for record in replay.sources[1]} == {True: (wrong,), False: ()}


def test_replay_leaves_out_labelled_sentences_and_the_passages_that_it_watches(workspace):
    paragraphs = [f"第{n}段讲的是别的事情。" for n in range(40)]
    workspace.write({"a.md": "# 哮喘\n\n发作时可以用吗啡。应当休息。\n\n" + "\n\n".join(paragraphs), "b.pdf": "broken"})
    data = TrainingData(load_schema("medical"), [[Record("治疗@发作时可以用吗啡。", ())]], [], 0)
    replay = load_replay(GOING_ON, data, Request(corpus=[Path("corpus")]), 510)
    bundled, own = ({record.text for record in source} for source in replay.sources)
    assert len(bundled) > 200
    assert len(own) == 34
    assert own | {text for text in replay.watched if "段讲的" in text} == {f"哮喘@{text}" for text in paragraphs}
    assert not (bundled | own) & set(replay.watched)
