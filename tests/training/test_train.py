import json
import shutil
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoConfig, AutoModel, BertModel, XLMRobertaTokenizer

from kgbuild.model.manifest import read_manifest
from kgbuild.nn.pieces import WordPieces
from kgbuild.nn.vocabularies import as_word_pieces
from kgbuild.training import arithmetic, loop, objective
from tests.training.books import record


def f1(project, model):
    return json.loads(project.ok("evaluate", "valid.jsonl", "--model", model).out)["f1"]


@pytest.mark.parametrize("head", ["extended", "published"])
def test_a_trained_model_works_at_once(project, recipe, head):
    trained = project.ok("train", recipe(14, head=head, augmentation={}), "--out", "mine")
    assert "4 records are left out" in trained.err
    assert f1(project, "mine") == 1
    project.write({"a.txt": "甲乙写了春秋。"})
    project.ok("run", "corpus", "--model", "mine")
    assert project.facts() == {("甲乙", "写作", "春秋")}


@pytest.mark.parametrize("changes", [{}, {"adapter_rank": 2}])
def test_a_resumed_run_ends_as_an_unbroken_one(project, recipe, monkeypatch, changes):
    project.ok("train", recipe(3, **changes), "--out", "unbroken")
    real_loss, steps = objective.batch_loss, iter(range(8))

    def interrupted(*arguments):
        if next(steps, None) is None:
            raise KeyboardInterrupt
        return real_loss(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(objective, "batch_loss", interrupted)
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
    assert project("train", recipe(1, start_from="medical")).failed_with("start_from", "encoder")


def test_an_adapter_is_saved_alone_and_needs_its_own_encoder(project, trained, monkeypatch):
    trained("mine", adapter_rank=2)
    saved = load_file("mine/weights.safetensors")
    assert not [name for name, weight in saved.items() if ".bert." in name and name.endswith("dense.weight")]
    shutil.move("bert", "elsewhere")
    monkeypatch.setenv("KGBUILD_ENCODER", "missing")
    assert project("evaluate", "valid.jsonl", "--model", "mine").failed_with("KGBUILD_ENCODER", "missing")

    other = BertModel.from_pretrained("elsewhere")
    other.embeddings.LayerNorm.bias.data += 1
    other.save_pretrained("other")
    monkeypatch.setenv("KGBUILD_ENCODER", "other")
    assert project("evaluate", "valid.jsonl", "--model", "mine").failed_with("other is not the")
    monkeypatch.setenv("KGBUILD_ENCODER", "elsewhere")
    assert f1(project, "mine") == 1


def test_a_student_learns_from_texts_that_only_its_teacher_labels(project, recipe, trained):
    trained("teacher")
    project.write({"one.jsonl": record("甲乙", "山水")}, root=".")
    stages = [{"epochs": 18, "files": ["one.jsonl"], "unlabelled_files": ["train.jsonl"]}]
    assert project("train", recipe(1, stages=stages)).failed_with("teacher")
    project.ok("train", recipe(1, stages=stages, teacher="teacher", augmentation={}), "--out", "student")
    assert f1(project, "student") == 1


@pytest.mark.parametrize("changes", [{}, {"adapter_rank": 2}])
def test_training_goes_on_from_a_model_under_a_changed_schema(project, recipe, trained, changes):
    trained("first", **changes)
    project.write({"schema.yaml": "relations: {评论: [[报纸, 书]], 写作: [[作者, 书]]}"}, root=".")
    second = recipe(1, encoder=None, start_from="first", keep_knowledge=False, head_learning_rate=1e-9)
    project.ok("train", second, "--out", "second")
    assert read_manifest(Path("second")).labels.predicates == ["评论", "写作"]
    assert f1(project, "second") == 1
    assert load_file("second/weights.safetensors").keys() == load_file("first/weights.safetensors").keys()
    assert ("only an adapter" in Path("second/README.md").read_text(encoding="utf-8")) == bool(changes)


def test_a_recipe_that_starts_from_another_trains_that_first(project, recipe):
    Path(recipe(2, adapter_rank=2)).rename("first.yaml")
    project.ok("train", "first.yaml", "--out", "by-hand")
    project.ok("train", recipe(1, encoder=None, start_from="by-hand"), "--out", "two-commands")
    project.ok("train", recipe(1, encoder=None, start_from="first.yaml"), "--out", "chained")
    assert Path("chained/weights.safetensors").read_bytes() == Path("two-commands/weights.safetensors").read_bytes()
    assert project("train", recipe(1, encoder=None, start_from="recipe.yaml")).failed_with("starts from itself")
    assert project("train", recipe(1, encoder=None, start_from="gone.yaml")).failed_with("gone.yaml")


@pytest.mark.parametrize("changes", [{}, {"adapter_rank": 2}])
def test_training_with_and_without_bf16(project, recipe, monkeypatch, changes):
    """The other tests train in this processor's own way."""
    bf16 = not arithmetic.has_bf16(torch.device("cpu"))
    monkeypatch.setattr(arithmetic, "has_bf16", lambda device: bf16)
    project.ok("train", recipe(14, augmentation={}, **changes), "--out", "mine", "--device", "cpu")
    assert f1(project, "mine") == 1


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")
def test_training_on_the_gpu(project, recipe):
    project.ok("train", recipe(14, augmentation={}), "--out", "mine", "--device", "cuda")
    assert f1(project, "mine") == 1


@pytest.mark.parametrize(
    ("kind", "shape"),
    [
        ("electra", {"embedding_size": 16, "intermediate_size": 32}),
        ("distilbert", {"hidden_dim": 32}),
        ("xlm-roberta", {"intermediate_size": 32, "max_position_embeddings": 514}),
    ],
)
def test_relatives_of_bert(project, recipe, kind, shape):
    size = {"vocab_size": 40, "hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    shutil.copytree("bert", kind)
    AutoModel.from_config(AutoConfig.for_model(kind, **size, **shape)).save_pretrained(kind)
    project.ok("train", recipe(16, encoder=kind, layers=1, augmentation={}), "--out", "mine")
    shutil.rmtree(kind)
    assert f1(project, "mine") == 1


def test_a_sentencepiece_vocabulary_is_read_as_word_pieces():
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", "肺", "▁肺", "▁m", "ri", "，"]
    tokenizer = XLMRobertaTokenizer(vocab=[(piece, -1.0) for piece in pieces])
    ids = WordPieces(as_word_pieces(tokenizer)).split("肺MRI，炎").ids
    assert [pieces[index] for index in ids] == ["<s>", "肺", "▁m", "ri", "，", "<unk>", "</s>"]


def test_a_tsv_file_alone_gives_a_model_a_card_and_a_graph(project, recipe):
    lines = map(json.loads, Path("train.jsonl").read_text(encoding="utf-8").splitlines())
    rows = [f"{line['text'][:2]}\t{line['text'][4:6]}\t写作\t{line['text']}" for line in lines]
    project.write({"all.tsv": "\n".join([*rows, "甲乙\t山水\t写作\t甲乙写了。"])}, root=".")
    stages = [{"epochs": 14, "files": ["all.tsv"]}]
    trained = project.ok("train", recipe(1, stages=stages, schema=None, validation_file=None, augmentation=None))
    assert "all.tsv, line 21: 甲乙 写作 山水" in trained.err
    assert json.loads(Path("model/unaligned.jsonl").read_bytes())["object"] == "山水"
    card = Path("model/README.md").read_text(encoding="utf-8")
    assert "写作: 实体 → 实体" in card
    assert "| 1.000 | 1.000 | 1.000 |" in card
    project.write({"a.txt": "丙丁写了日月。"})
    project.ok("run", "corpus", "--model", "model")
    assert project.facts() == {("丙丁", "写作", "日月")}
    Path("README.md").write_text("Mine")
    assert project("train", "recipe.yaml", "--out", ".").failed_with("overwrite", "README.md")


@pytest.mark.parametrize(("schema", "predicates"), [(None, ["写作"]), ("schema.yaml", ["写作", "赠予"])])
def test_an_ignored_predicate_is_counted_and_not_learnt(project, recipe, schema, predicates):
    with Path("train.jsonl").open("a", encoding="utf-8") as file:
        file.write("\n" + record("甲乙", "丙丁").replace("写作", "同指"))
    trained = project.ok("train", recipe(1, schema=schema, ignored_predicates=["同指"]))
    assert "Triples of 同指, which the recipe ignores: 1 (first in train.jsonl, line 21)" in trained.err
    assert read_manifest(Path("model")).labels.predicates == predicates
