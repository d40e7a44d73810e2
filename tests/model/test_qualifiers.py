"""Qualifiers at inference: the rules on given scores, and then the whole way with random weights."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
import spacy
import torch
import yaml
from spacy.tokens import Doc, DocBin

import kgbuild
from kgbuild.core.schema import load_schema
from kgbuild.documents.excerpts import outlined
from kgbuild.extraction.extractor import Extractor
from kgbuild.model.candidates import Mention
from kgbuild.model.decoding import Link
from kgbuild.model.folder import load_model, save_model
from kgbuild.model.loading import open_model
from kgbuild.model.manifest import locate_model, read_manifest
from kgbuild.model.qualifiers import QualifierSpan, qualified, qualifier_pairs
from kgbuild.model.torch_model import NetworkModel
from kgbuild.nn.arrays import PairScores
from kgbuild.nn.int8.graph import Graph
from kgbuild.nn.pretrained import with_kinds
from tests.model.test_back_ends import ON_GPU

SCHEMA = load_schema("medical")
KINDS = list(SCHEMA.qualifiers)
SENTENCE = "哮喘儿童患者首选布地奈德，儿童以外的哮喘可用茶碱。"
TEXT = "肺炎\n\n一、治疗\n\n以下用于儿童。肺炎首选阿莫西林治疗。\n\n麻疹表现为发热和皮疹。"


def mention(name, after=0):
    start = SENTENCE.index(name, after)
    return Mention(start, start + len(name), name, ())


def decoded(scores, thresholds=None):
    """`scores` has, for a span, a kind and an end, the link's score. Returns the qualifiers of each drug."""
    links = [Link(mention("哮喘"), "疾病", "药物治疗", mention(drug), "药物", 0.9, 0) for drug in ("布地奈德", "茶碱")]
    spans = [QualifierSpan(span, [1.0] * len(KINDS)) for span in sorted({span for span, _, _ in scores})]
    offered = qualifier_pairs(spans, links)
    rows = {tuple(offered.mentions[end] for end in pair): row for row, pair in enumerate(offered.pairs)}
    pairs = [rows[span, mention(end)] for span, _, end in scores]
    labels = [KINDS.index(kind) + len(KINDS) * (end != "哮喘") for _, kind, end in scores]
    scored = PairScores(np.array(pairs), np.array(labels), np.array(list(scores.values())), np.zeros(len(scores)))
    found = qualified(links, spans, offered, scored, SCHEMA, thresholds or {})
    return [[(*one.types, one.name, one.score) for one in link.qualifiers] for link in found]


def linked(span, kind, score):
    return {(span, kind, "哮喘"): 1, (span, kind, "布地奈德"): score}


def test_a_qualifier_needs_both_ends_and_scores_their_product():
    child, first = mention("儿童"), mention("首选")
    scores = {(child, "when", "哮喘"): 0.9, (child, "when", "布地奈德"): 0.5, (child, "when", "茶碱"): 0.2}
    scores |= {(first, "grade", "布地奈德"): 1}
    assert decoded(scores) == [[("when", "儿童", 0.45)], []]
    assert decoded(scores, {"when": 0.15}) == [[("when", "儿童", 0.45)], [("when", "儿童", 0.18)]]


def test_of_twins_the_best_stays_and_only_another_boundary_adds_its_share():
    best = linked(mention("儿童"), "when", 0.5)
    assert decoded(best | linked(mention("儿童患者"), "when", 0.4))[0] == [("when", "儿童", 0.7)]
    assert decoded(best | linked(mention("儿童患者"), "grade", 0.4))[0] == [("when", "儿童", 0.5)]
    assert decoded(best | linked(mention("儿童", 5), "when", 0.4))[0] == [("when", "儿童", 0.5)]


@pytest.mark.parametrize(
    ("span", "kind"), [(mention("哮喘儿童"), "when"), (mention("哮喘", 5), "when"), (mention("首选"), "effect")]
)
def test_no_qualifier_is_a_name_of_its_fact_or_of_a_kind_that_the_predicate_lacks(span, kind):
    assert decoded(linked(span, kind, 1)) == [[], []]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A model that finds real facts, and takes many spans for their qualifiers."""
    source, folder = locate_model("medical-fast"), tmp_path_factory.mktemp("qualifying")
    model = load_model(source, "cpu", int8=False)
    torch.manual_seed(0)
    network = with_kinds(model.network, [None] * len(KINDS))
    for layer, bias in ((network.entities.qualify, -3), (network.qualifiers.classify, 0)):
        torch.nn.init.normal_(layer.weight, std=0.05)
        torch.nn.init.constant_(layer.bias, bias)
    schema = type(SCHEMA)(relations=model.schema.relations, qualifiers=SCHEMA.qualifiers)
    thresholds = read_manifest(source).thresholds.model_copy(update={"qualifiers": dict.fromkeys(KINDS, 0.1)})
    save_model(NetworkModel(network, model.word_pieces, schema), thresholds, folder)
    return folder


@pytest.fixture(scope="module")
def nlp(folder):
    return kgbuild.load(model=folder, device="cpu")


def on_doc(doc):
    return {(r.object.text, q.label_, q.text, q.start_char) for r in doc._.relations for q in r.qualifiers}


def scores(extractor):
    (analysis,) = replace(extractor, min_qualifier_scores=dict.fromkeys(KINDS, 0.1)).analyse([outlined(TEXT)])
    return {(*found[:4], *one[:2]): one.score for found in analysis.findings for one in found.qualifiers}


def test_onnx_and_torch_in_groups_find_the_same(folder, monkeypatch):
    monkeypatch.setattr(Graph, "int8_linear", Graph.linear)  # So that rounding cannot hide a wrong formula.
    exact = load_model(folder, "cpu", int8=False)
    wanted, exact.group_pieces = scores(Extractor(exact, 0.3)), 1000
    assert len(wanted) > 3
    assert scores(Extractor(exact, 0.3)) == pytest.approx(wanted, abs=1e-3)
    monkeypatch.setattr("kgbuild.model.int8_model.Int8Encoder", lambda *_: None)
    onnx = open_model(folder, "cpu")
    onnx.encode = lambda texts: [replace(one, states=one.states.numpy()) for one in exact.encode(texts)]
    assert scores(Extractor(onnx, 0.3)) == pytest.approx(wanted, abs=1e-3)


@pytest.mark.parametrize("device", [ON_GPU])
def test_a_gpu_finds_those_of_the_cpu(folder, device):
    wanted, found = (scores(Extractor(load_model(folder, one, int8=False), 0.3)) for one in ("cpu", device))
    assert len(wanted.keys() & found.keys()) > 0.8 * len(wanted.keys() | found.keys())


def test_they_do_not_depend_on_the_threshold_for_facts(folder):
    model = open_model(folder, "cpu")
    strict = scores(Extractor(model, 0.6))
    assert strict
    assert strict.items() <= scores(Extractor(model, 0)).items()


def test_a_run_stores_what_a_doc_has(workspace, folder, nlp):
    workspace.write({"a.txt": TEXT})
    workspace.ok("run", "corpus", "--model", folder, "--min-score", read_manifest(folder).thresholds.best_f1)
    edges = map(json.loads, (workspace.folder / "kg/triples.jsonl").read_text(encoding="utf-8").splitlines())
    stored = [(piece, one) for edge in edges for piece in edge["evidence"] for one in piece.get("qualifiers", ())]
    assert {(piece["object_text"], one["kind"], one["text"], one["span"][0]) for piece, one in stored} == on_doc(
        nlp(TEXT)
    )
    for piece, one in stored:
        assert TEXT[slice(*one["span"])] == one["text"]
        is_quoted = piece["text_span"][0] <= one["span"][0] and one["span"][1] <= piece["text_span"][1]
        assert is_quoted or any(one["text"] in title for title in piece["section"])
    assert stored


def test_they_survive_saving_and_joining_and_are_drawn(nlp):
    doc = nlp(TEXT)
    (saved,) = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    assert on_doc(saved) == on_doc(doc) != set()
    assert on_doc(Doc.from_docs([nlp("。"), doc])) == {(*rest, start + 2) for *rest, start in on_doc(doc)}
    labels = " ".join(arc["label"] for arc in kgbuild.to_displacy(doc)["arcs"])
    assert all(f"{kind}: {text}" in labels for _, kind, text, _ in on_doc(doc))


def test_a_part_of_a_doc_never_has_a_fact_without_its_qualifiers(nlp):
    doc = nlp(TEXT)
    wanted = {r.object.text: len(r.qualifiers) for r in doc._.relations}
    for start in range(len(doc)):
        for relation in doc[start:].as_doc(copy_user_data=True)._.relations:
            assert len(relation.qualifiers) == wanted[relation.object.text]


def test_sef_bert_alone_finds_them_too(folder):
    other = spacy.blank("zh")
    other.add_pipe("entity_ruler").add_patterns(
        [{"label": "疾病", "pattern": "肺炎"}, {"label": "药物", "pattern": "阿莫西林"}]
    )
    other.add_pipe("sef_bert", config={"model": str(folder), "device": "cpu"})
    assert on_doc(other(TEXT))


def test_a_model_with_other_kinds_than_its_schema_is_called_damaged(folder, tmp_path):
    manifest = shutil.copytree(folder, tmp_path / "model") / "model.yaml"
    fields = yaml.safe_load(manifest.read_bytes())
    del fields["labels"]["qualifiers"]["grade"]
    manifest.write_text(yaml.safe_dump(fields, sort_keys=False))
    with pytest.raises(kgbuild.KgbuildError, match="3 kinds"):
        open_model(manifest.parent, "cpu")
