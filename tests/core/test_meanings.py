"""The schema says what its labels mean."""

import re
from pathlib import Path

import pytest
import yaml

from kgbuild.core.errors import KgbuildError
from kgbuild.core.meanings import bundled_meanings
from kgbuild.core.schema import Schema, load_schema
from kgbuild.documents.excerpts import outlined
from kgbuild.extraction.assertion.cues import load_cues
from kgbuild.extraction.assertion.marker import mark_assertions
from kgbuild.extraction.findings import Finding
from kgbuild.extraction.pipeline import load_pipeline
from kgbuild.model.manifest import MANIFEST, Manifest, Thresholds, read_manifest, write_manifest
from kgbuild.store.store import open_store
from kgbuild.store.view import View
from tests.helpers import fill_store, statement

MEDICAL = load_schema("medical")
CROPS = """
relations: {防治: [[虫害, 农药]], 禁施于: [[农药, 虫害]], 为害: [[虫害, 作物]]}
predicate_meanings:
  禁施于: {role: forbids, opposes: [防治], reversed: true, order: 1, english: banned for}
  防治: {role: treats, order: 2}
type_meanings: {农药: {role: drug}}
"""


def schema_of(text):
    return Schema.model_validate(yaml.safe_load(text))


def manifest_of(schema):
    return Manifest(thresholds=Thresholds(floor=0.1, best_f1=0.4, graph=0.5), network={}, labels=schema)


def test_every_bundled_label_has_an_english_name_and_no_other_has():
    meanings = bundled_meanings()
    assert {name for name, one in meanings.predicate_meanings.items() if one.english} == set(MEDICAL.predicates)
    assert {name for name, one in meanings.type_meanings.items() if one.english} == set(MEDICAL.types)
    assert (list(MEDICAL.qualifiers), meanings.conditions) == (["when", "grade", "effect"], {"when"})


def test_a_schema_inherits_each_key_that_it_does_not_give_even_once_saved(tmp_path):
    own = "predicate_meanings: {禁忌: {english: never}, 病因: {role: null, opposes: []}}"
    write_manifest(manifest_of(schema_of(f"relations: {{药物治疗: [[疾病, 药物]]}}\n{own}")), tmp_path)
    meanings = read_manifest(tmp_path).labels.meanings
    assert (meanings.predicate("禁忌").english, meanings.predicate("禁忌").role) == ("never", "forbids")
    assert meanings.predicate("病因").role is None
    assert [one.predicate for one in meanings.opposites["药物治疗"] if one.disputes] == ["禁忌", "不良反应", "高危因素"]


def test_a_model_keeps_no_copy_of_the_bundled_meanings(tmp_path):
    write_manifest(manifest_of(MEDICAL), tmp_path)
    assert list(yaml.safe_load((tmp_path / MANIFEST).read_bytes())["labels"]) == ["relations", "qualifiers"]
    assert read_manifest(tmp_path).labels.meanings == bundled_meanings()


def test_the_bundled_schema_suits_a_model_that_knows_less_but_not_one_that_shares_nothing():
    earlier = manifest_of(schema_of("relations: {药物治疗: [[疾病, 药物]]}"))
    assert (earlier.narrowed("medical").predicates, earlier.narrowed("medical").qualifiers) == (["药物治疗"], {})
    with pytest.raises(KgbuildError, match="not trained on"):
        manifest_of(schema_of(CROPS)).narrowed("medical")


def test_narrowing_keeps_the_models_qualifiers_and_meanings(tmp_path):
    (tmp_path / "less.yaml").write_text("relations: {防治: [[虫害, 农药]]}", encoding="utf-8")
    narrowed = manifest_of(schema_of(CROPS + "qualifiers: {season: {limits: true}}")).narrowed(f"{tmp_path}/less.yaml")
    assert (narrowed.predicates, list(narrowed.qualifiers)) == (["防治"], ["season"])
    assert (narrowed.meanings.predicate("防治").role, "season" in narrowed.meanings.conditions) == ("treats", True)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("predicate_meanings: {防冶: {order: 1}}", "'防冶' is given a meaning, but no relation has it"),
        ("predicate_meanings: {防治: {opposes: [为祸]}}", "'为祸' is given a meaning"),
        ("predicate_meanings: {防治: {role: cures}}", "'treats', 'forbids'"),
        ("type_meanings: {农约: {role: drug}}", "'农约' is given a meaning"),
        ("qualifiers: {农药: {}}", "has the name of a predicate or a type"),
    ],
)
def test_a_slip_in_a_schema_is_named(tmp_path, more, cause):
    (tmp_path / "own.yaml").write_text(f"relations: {{防治: [[虫害, 农药]]}}\n{more}", encoding="utf-8")
    with pytest.raises(KgbuildError, match=cause):
        load_schema("own.yaml", tmp_path)


def test_only_what_extraction_uses_calls_for_new_inference(tmp_path):
    def described(meanings):
        relations = "relations: {药物治疗: [[疾病, 药物]], 禁忌: [[药物, 疾病]]}"
        (tmp_path / "own.yaml").write_text(f"{relations}\npredicate_meanings: {meanings}", encoding="utf-8")
        (tmp_path / "pipeline.yaml").write_text("schema: own.yaml")
        return load_pipeline(str(tmp_path / "pipeline.yaml")).describe()

    assert described("{}") == described("{禁忌: {english: never, order: 0}}") != described("{禁忌: {opposes: []}}")


def test_a_users_schema_gets_conflicts_in_a_paragraph():
    text = "蚜虫：甲胺磷。甲胺磷禁用于蚜虫。"
    found = [
        Finding((0, 2), "虫害", "防治", (3, 6), "农药", 0.9, (0, 7), ()),
        Finding((7, 10), "农药", "禁施于", (13, 15), "虫害", 0.9, (7, 16), ()),
    ]
    marked = mark_assertions(outlined(text), found, load_cues("assertion"), schema_of(CROPS).meanings)
    assert [one.assertion for one in marked] == ["negated", "affirmed"]


def test_a_store_shows_a_users_schema_with_no_model(workspace):
    facts = [("蚜虫", "为害", "小麦"), ("蚜虫", "防治", "甲胺磷"), ("甲胺磷", "禁施于", "蚜虫")]
    fill_store({"a.md": [statement(*fact) for fact in facts]})
    with open_store(Path("kg")) as store:
        store.set_view(View("test", 0.5, own_meanings=schema_of(CROPS).own_meanings.declared()))
    workspace.ok("export", "--to", "csv")
    assert [edge["predicate"] for edge in workspace.edges() if edge["assertion"] == "disputed"] == ["防治"]
    assert re.findall(r"(?m)^<?-(\w+)-", workspace.ok("show", "蚜虫").out) == ["禁施于", "防治", "为害"]
    assert "banned for" in Path("kg/graph.html").read_text(encoding="utf-8")
