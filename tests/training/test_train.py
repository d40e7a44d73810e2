import json
from itertools import product
from pathlib import Path

import pytest
import torch
import yaml
from transformers import BertConfig, BertModel, BertTokenizer

from kgbuild.training import loop

AUTHORS, BOOKS = ["甲乙", "丙丁", "戊己", "庚辛"], ["春秋", "山水", "风雨", "日月", "天地"]


def record(author, book):
    triple = {"subject": author, "predicate": "写作", "object": {"@value": book}}
    return json.dumps({"text": f"{author}写了{book}。", "spo_list": [triple]}, ensure_ascii=False)


@pytest.fixture
def recipe(project):
    """Writes a recipe for a tiny BERT and a schema of its own, and returns its path."""
    lines = [record(*pair) for pair in product(AUTHORS, BOOKS)]
    held_out = lines[::6]
    project.write({"train.jsonl": "\n".join(lines), "valid.jsonl": "\n".join(held_out)}, root=".")
    project.write({"schema.yaml": "relations: {写作: [[作者, 书]], 赠予: [[作者, 作者]]}"}, root=".")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"".join(AUTHORS + BOOKS), *"写了。，；而但"]
    BertTokenizer(vocab={piece: index for index, piece in enumerate(pieces)}).save_pretrained("bert")
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(pieces), **shape)).save_pretrained("bert")

    def write(epochs, **changes):
        settings = {
            "schema": "schema.yaml",
            "encoder": "bert",
            "stages": [{"epochs": epochs, "files": ["train.jsonl"]}],
            "validation_file": "valid.jsonl",
            "augmentation": {"join": 0.3, "parallel_clauses": 0.2},
            "batch_pieces": 32,
            "head_learning_rate": 0.01,
        }
        Path("recipe.yaml").write_text(yaml.safe_dump(settings | changes))
        return "recipe.yaml"

    return write


@pytest.mark.parametrize("head", ["extended", "published"])
def test_a_trained_model_works_at_once(project, recipe, head):
    trained = project.ok("train", recipe(14, head=head, augmentation={}), "--out", "mine")
    assert "4 records are left out" in trained.err
    assert json.loads(project.ok("evaluate", "valid.jsonl", "--model", "mine").out)["f1"] == 1
    project.write({"a.txt": "甲乙写了春秋。"})
    project.ok("run", "corpus", "--model", "mine")
    assert project.facts() == {("甲乙", "写作", "春秋")}


def test_a_resumed_run_ends_as_an_unbroken_one(project, recipe, monkeypatch):
    project.ok("train", recipe(3), "--out", "unbroken")
    real_loss, steps = loop.batch_loss, iter(range(8))

    def interrupted(*arguments):
        if next(steps, None) is None:
            raise KeyboardInterrupt
        return real_loss(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(loop, "batch_loss", interrupted)
        patch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
        assert project("train", "recipe.yaml", "--out", "resumed").status != 0
    assert "Resuming from step 8" in project.ok("train", "recipe.yaml", "--out", "resumed").err
    assert Path("resumed/weights.safetensors").read_bytes() == Path("unbroken/weights.safetensors").read_bytes()
    assert project("train", recipe(3, seed=1), "--out", "resumed").failed_with("another recipe")


def test_bad_data_and_recipes_are_named(project, recipe):
    assert project("train", recipe(1, epoch=3)).failed_with("recipe.yaml", "epoch")
    assert project("train", recipe(1, validation_file="gone.jsonl")).failed_with("gone.jsonl")
    Path("empty").mkdir()
    assert project("train", recipe(1, encoder="empty")).failed_with("encoder 'empty'")
    project.write(
        {"train.jsonl": record("甲乙", "春秋") + "\n" + record("甲乙", "山水").replace("写作", "朗读")}, root="."
    )
    assert project("train", recipe(1)).failed_with("train.jsonl, line 2", "朗读")
