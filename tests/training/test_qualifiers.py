"""A user's own kind of qualifier, on a tiny model."""

import json
from itertools import product
from pathlib import Path

import yaml

from kgbuild.model.manifest import read_manifest
from tests.training.books import AUTHORS, BOOKS


def passage(author, book, other):
    """但 limits the book that follows it, and no other."""
    limited = {"subject": author, "predicate": "写作", "object": book, "qualifiers": [{"kind": "年代", "text": "但"}]}
    facts = [{"subject": author, "predicate": "写作", "object": other}, limited]
    return json.dumps({"body": f"{author}写了{other}，但写了{book}。", "facts": facts})


def qualifiers(project, model):
    Path("texts.jsonl").write_text(json.dumps({"text": f"{AUTHORS[0]}写了{BOOKS[0]}，但写了{BOOKS[1]}。"}))
    items = json.loads(project.ok("extract", "texts.jsonl", "--model", model).out)["spo_list"]
    return {item["object"]["@value"]: item["qualifiers"] for item in items}


def test_a_kind_is_learnt_from_passages_and_kept_when_training_goes_on(project, recipe):
    lines = [passage(author, book, other) for author, book, other in product(AUTHORS, BOOKS, BOOKS) if book != other]
    project.write({"limited.jsonl": "\n".join(lines), "some.jsonl": "\n".join(lines[::9])}, root=".")
    stages = [{"epochs": 5, "files": ["limited.jsonl"]}]
    settings = {
        "schema": None,
        "stages": stages,
        "validation_file": "some.jsonl",
        "augmentation": {},
        "batch_pieces": 64,
    }
    project.ok("train", recipe(1, **settings), "--out", "first")
    wanted = {BOOKS[0]: [], BOOKS[1]: [{"kind": "年代", "text": "但"}]}
    assert qualifiers(project, "first") == wanted
    assert read_manifest(Path("first")).labels.meanings.qualifiers["年代"].limits
    assert json.loads(project.ok("evaluate", "some.jsonl", "--model", "first").out)["qualifier_f1"] == 1

    # The same texts, from a labeller who did not look for qualifiers.
    bare = [json.loads(line) for line in lines]
    bare = [one | {"facts": [fact | {"qualifiers": []} for fact in one["facts"]]} for one in bare]
    going_on = {"start_from": "first", "stages": [{"epochs": 1, "files": ["bare.jsonl"]}], "replay": {"share": 0}}
    project.write({"bare.jsonl": "\n".join(map(json.dumps, bare)), "more.yaml": yaml.safe_dump(going_on)}, root=".")
    project.ok("train", "more.yaml", "--out", "second")
    assert qualifiers(project, "second") == wanted


def test_a_kind_that_the_schema_lacks_is_named(project, recipe):
    project.write({"train.jsonl": passage(AUTHORS[0], BOOKS[0], BOOKS[1])}, root=".")
    assert project("train", recipe(1)).failed_with("train.jsonl", "'年代' is not in the schema")
