"""A pipeline and a DocBin that kgbuild 0.2 saved. The pipeline has its own terms, schema and cue file."""

import shutil

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import kgbuild
from tests.components.test_spacy import triples
from tests.helpers import REPOSITORY

RELEASED = REPOSITORY / "tests/released"
SYMPTOMS = {("麻疹", "临床表现", name, "affirmed") for name in ("发热", "皮疹")}


@pytest.fixture
def docs():
    return list(DocBin().from_disk(RELEASED / "docs.spacy").get_docs(spacy.blank("zh").vocab))


def test_a_saved_pipeline_loads_with_its_own_files(nlp):
    saved = spacy.load(RELEASED / "pipeline")
    assert triples(saved("肺炎表现为发热，可用阿莫西林治疗，不推荐使用红霉素。")) == {
        ("肺炎", "药物治疗", "阿莫西林", "affirmed"),
        ("肺炎", "药物治疗", "红霉素", "negated"),
    }
    assert [ent.text for ent in saved("阿卡迪亚的天气").ents] == ["阿卡迪亚"]


def test_a_saved_pipeline_that_names_a_model_which_is_gone_gets_its_successor(nlp, tmp_path):
    config = shutil.copytree(RELEASED / "pipeline", tmp_path / "saved") / "config.cfg"
    config.write_text(config.read_text("utf-8").replace('model = "medical"', 'model = "medical-base"'), "utf-8")
    with pytest.warns(UserWarning, match="medical-base"):
        saved = spacy.load(config.parent)
    assert triples(saved("肺炎可用阿莫西林治疗。")) == {("肺炎", "药物治疗", "阿莫西林", "affirmed")}


def test_saved_docs_keep_their_relations_scores_and_sections(docs):
    assert [(r.object.text, r.score, r.assertion) for r in docs[0]._.relations] == [
        ("奥美拉唑", 0.9099, "affirmed"),
        ("阿司匹林", 0.7436, "negated"),
    ]
    (evidence,) = kgbuild.to_networkx(docs)["麻疹"]["发热"]["临床表现"]["evidence"]
    assert (evidence["section"], evidence["text"]) == (["麻疹", "临床表现"], "常有发热和皮疹。")
    assert triples(Doc.from_docs(docs)) >= SYMPTOMS


def test_a_saved_doc_can_be_labelled_again(nlp, docs):
    assert triples(nlp.get_pipe("sef_bert")(docs[1])) == SYMPTOMS


def test_a_part_cut_from_a_saved_doc_that_was_never_read_says_so(docs):
    with pytest.raises(kgbuild.KgbuildError, match="whole Doc"):
        _ = docs[1][4:].as_doc(copy_user_data=True)._.relations
