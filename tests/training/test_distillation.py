"""Masked training, several teachers, kept lessons and a narrow student."""

import json
import re
import shutil
from itertools import product
from pathlib import Path

import pytest
import torch
import yaml

from kgbuild.core.files import bundled
from kgbuild.core.settings import bundled_yaml
from kgbuild.model.folder import load_model
from kgbuild.model.manifest import read_manifest
from kgbuild.training import arithmetic, loop, objective
from kgbuild.training.distillation.imitation import vectors_by_depth
from kgbuild.training.distillation.narrowing import narrowed
from kgbuild.training.distillation.teacher import Teachers
from kgbuild.training.recipe import Narrow, Recipe, read_recipe
from tests.training.books import AUTHORS, BOOKS, record


def test_masked_training_lowers_the_loss_and_adds_missing_characters(project, recipe):
    texts = [json.dumps({"text": f"{a}写了{b}，吲哚。" * 3}) for a, b in product(AUTHORS, BOOKS)]
    settings = "{task: masked, encoder: bert, files: [raw.jsonl], epochs: 10, batch_pieces: 120, learning_rate: 0.01}"
    project.write({"raw.jsonl": "\n".join([*texts * 2, '{"text": "肟"}']), "masked.yaml": settings}, root=".")
    trained = project.ok("train", "masked.yaml", "--out", "adapted")
    after, before = map(float, re.search(r"loss (\S+) on unseen text, from (\S+)\.", trained.err).groups())
    assert after < 0.8 * before
    project.ok("train", recipe(1, encoder="adapted"))
    assert {"吲", "哚", "肟"} & set(Path("model/vocab.txt").read_text(encoding="utf-8").split()) == {"吲", "哚"}
    assert project("train", recipe(1, teacher="masked.yaml")).failed_with("needs a model from masked.yaml")


def test_a_narrow_student_learns_from_two_teachers_who_read_each_batch_once(project, recipe, monkeypatch):
    Path(recipe(14, augmentation={})).rename("teacher.yaml")
    stages = [{"epochs": 25, "unlabelled_files": ["train.jsonl"], "keep_lessons": True}]
    student = {"encoder": None, "narrow": {"layers": 1, "width": 16}, "stages": stages, "augmentation": {}}
    student |= {"encoder_learning_rate": 0.003, "dropout": 0}
    lessons, real_lesson = [], Teachers.lesson
    monkeypatch.setattr(Teachers, "lesson", lambda *arguments: lessons.append(1) or real_lesson(*arguments))
    project.ok("train", recipe(1, teacher="teacher.yaml", teacher_seeds=2, **student))
    assert len(lessons) == 4
    assert (
        Path("model/teacher/weights.safetensors").read_bytes()
        != Path("model/teacher-2/weights.safetensors").read_bytes()
    )
    assert read_manifest(Path("model")).network["bert"]["hidden_size"] == 16
    assert json.loads(project.ok("evaluate", "valid.jsonl", "--model", "model").out)["f1"] == 1

    # Kept lessons are not saved, yet a resumed run ends as the unbroken one did.
    student["teacher"] = ["model/teacher", "model/teacher-2"]
    real_loss, steps = objective.batch_loss, iter(range(6))

    def interrupted(*arguments):
        if next(steps, None) is None:
            raise KeyboardInterrupt
        return real_loss(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(objective, "batch_loss", interrupted)
        patch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
        assert project("train", recipe(1, **student), "--out", "resumed").status != 0
    assert "Resuming from step 6" in project.ok("train", "recipe.yaml", "--out", "resumed").err
    assert Path("resumed/weights.safetensors").read_bytes() == Path("model/weights.safetensors").read_bytes()
    too_wide = recipe(1, **student | {"narrow": {"layers": 1, "width": 24}})
    assert project("train", too_wide, "--out", "other").failed_with("multiple of 16")


def test_a_slice_of_the_full_size_computes_what_its_teacher_does(project, recipe):
    project.ok("train", recipe(1))
    teacher = load_model(Path("model"), "cpu", int8=False)
    texts = [teacher.word_pieces.split("甲乙 写了春秋。")]
    student = narrowed(teacher.network, Narrow(layers=1, width=32), vectors_by_depth(teacher.network, texts), 2, 2)
    torch.testing.assert_close(student.eval().encoder(texts), teacher.network.encoder(texts))


def tiny_data():
    """Every file that a bundled recipe names, with two records each."""
    cmeie = ["train", "train_v2", "train_partial", "valid", "unlabelled"]
    files = {
        f"{folder}{name}.jsonl": "\n".join(record(AUTHORS[n], book).replace("写作", "药物治疗") for n in (0, 1))
        for folder, names in (("cmeie/", cmeie), ("", ["train", "dev"]))
        for name, book in zip(names, BOOKS, strict=False)
    }
    fact = {"subject": "戊己", "predicate": "禁忌", "object": "天地"}
    for name, word in (("train", "而"), ("written", "但"), ("unlabelled", "了")):
        lines = (
            {"headings": ["戊己"], "body": f"{word * n}天地。", "facts": [fact | {"denied": n > 1}]} for n in (1, 2)
        )
        files[f"passages/{name}.jsonl"] = "\n".join(map(json.dumps, lines))
    qualifiers = [{"kind": kind, "text": word} for kind, word in (("when", "了"), ("grade", "而"), ("effect", "但"))]
    qualified = {"headings": ["戊己"], "body": "了而但天地。", "facts": [fact | {"qualifiers": qualifiers}]}
    files["passages/guidelines_train.jsonl"] = json.dumps(qualified)
    for folder, book in (("Training", "春秋"), ("Validation", "山水")):
        files[f"brat/{folder}/1.txt"] = f"甲乙写了{book}。"
        files[f"brat/{folder}/1.ann"] = f"T1\t人 0 2\t甲乙\nT2\t书 4 6\t{book}\nR1\t写作 Arg1:T1 Arg2:T2\n"
    return files


@pytest.mark.parametrize("name", ["medical", "medical-fast", "duie", "sanwen"])
def test_a_bundled_recipe_runs_with_a_tiny_encoder(project, recipe, monkeypatch, name):
    monkeypatch.setattr(arithmetic, "has_bf16", lambda device: name == "medical-fast")
    project.write(tiny_data(), root="data")
    for path in Path(shutil.copytree(bundled("pipelines/recipes"), "recipes")).iterdir():
        text = path.read_text(encoding="utf-8").replace("google-bert/bert-base-chinese", "../bert")
        path.write_text(re.sub("narrow: .*", "narrow: {layers: 1, width: 16}", text), encoding="utf-8")
    trained = project.ok("train", f"recipes/{name}.yaml", "--data", "data")
    manifest = read_manifest(Path("model"))
    assert project.ok("evaluate", "data/train.jsonl", "--model", "model").out.startswith('{"precision"')
    if name.startswith("medical"):
        steps = ["medical-teacher", "medical-encoder", *(f"medical-teacher-{n}" for n in (2, 3, 4))]
        assert re.findall(r"First comes (\S+)\.", trained.err) == steps
        shipped = read_manifest(bundled("models") / name)
        assert (manifest.labels, manifest.network["has_denial"]) == (shipped.labels, True)
        shape, bert = (
            yaml.safe_load(bundled_yaml("pipelines/recipes")[name].read_bytes())["narrow"],
            shipped.network["bert"],
        )
        assert shape == {"layers": bert["num_hidden_layers"], "width": bert["hidden_size"]}


def test_no_bundled_recipe_trains_on_a_validation_file():
    recipes = list(map(read_recipe, bundled_yaml("pipelines/recipes").values()))
    validation = {recipe.validation_file for recipe in recipes if isinstance(recipe, Recipe)}
    assert None not in validation
    for recipe in recipes:
        for stage in getattr(recipe, "stages", []):
            assert validation.isdisjoint(stage.files + stage.partial_files + stage.unlabelled_files)
        assert validation.isdisjoint(getattr(recipe, "files", []))
