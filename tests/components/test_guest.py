"""kgbuild's components leave alone what others put on a Doc, and their own data follows its text."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
import torch
from spacy.tokens import Doc, Span

from kgbuild.components.loading import shared_model
from kgbuild.documents.excerpts import outlined
from kgbuild.extraction import long_texts
from kgbuild.extraction.extractor import Extractor
from kgbuild.model.folder import load_model
from kgbuild.model.manifest import locate_model
from tests.components.test_spacy import triples

ULCER, MEASLES = "胃溃疡可用奥美拉唑治疗。", "麻疹表现为发热和皮疹。"


def places(doc, shift=0):
    return [
        (
            r.predicate,
            r.score,
            *(edge + shift for s in (r.subject, r.object, r.evidence) for edge in (s.start_char, s.end_char)),
        )
        for r in doc._.relations
    ]


def test_other_components_entities_keep_their_ids(nlp):
    doc = nlp.make_doc(ULCER)
    doc.ents = [Span(doc, 0, 3, "DISEASE", kb_id="K25", span_id="ulcer")]
    doc.spans["entities"] = [Span(doc, 9, 11, "ACT", kb_id="Q1")]
    doc = nlp(doc)
    assert (doc.ents[0].label_, doc.ents[0].kb_id_, doc.ents[0].id_) == ("DISEASE", "K25", "ulcer")
    assert {span.text: span.kb_id_ for span in doc.spans["entities"]}.items() >= {"治疗": "Q1", "奥美拉唑": ""}.items()
    assert ("胃溃疡", "药物治疗", "奥美拉唑", "affirmed") in triples(doc)


def test_a_link_on_our_own_entity_outlasts_a_later_component(nlp, tmp_path):
    (tmp_path / "terms.csv").write_text("name,type\n麻疹,疾病", encoding="utf-8")
    doc = nlp(ULCER)
    for token in doc[:3]:
        token.ent_kb_id_ = "K25"
    doc = spacy.blank("zh").add_pipe("kg_terms", config={"terms": str(tmp_path / "terms.csv")})(doc)
    assert [(ent.text, ent.kb_id_) for ent in doc.ents] == [("胃溃疡", "K25"), ("奥美拉唑", "")]


@pytest.mark.parametrize("is_parsed", [True, False])
def test_split_tokens_keep_their_parse_sentences_and_spans(nlp, is_parsed):
    words = ["胃溃疡可", "用", "奥美拉唑治疗", "。", "多", "休息"]
    structure = (
        {"heads": [2, 2, 2, 2, 5, 5], "deps": ["nsubj", "aux", "ROOT", "punct", "advmod", "ROOT"]}
        if is_parsed
        else {"sent_starts": [True, False, False, False, True, False]}
    )
    doc = Doc(nlp.vocab, words, [False] * len(words), **structure)
    doc.spans["advice"] = [Span(doc, 4, 6, "REST", kb_id="Q2")]
    doc = nlp(doc)
    assert [ent.text for ent in doc.ents][:2] == ["胃溃疡", "奥美拉唑"]
    assert [sentence.text for sentence in doc.sents] == [ULCER, "多休息"]
    assert [(span.text, span.kb_id_) for span in doc.spans["advice"]] == [("多休息", "Q2")]
    assert doc.has_annotation("DEP") == is_parsed
    if is_parsed:
        assert [f"{token} {token.dep_} {token.head}" for token in doc] == [
            *(
                "胃溃疡 nsubj 奥美拉唑",
                "可 flat 胃溃疡",
                "用 aux 奥美拉唑",
                "奥美拉唑 ROOT 奥美拉唑",
                "治疗 flat 奥美拉唑",
            ),
            *("。 punct 奥美拉唑", "多 advmod 休息", "休息 ROOT 休息"),
        ]


@pytest.mark.filterwarnings("error")
def test_joined_docs_keep_their_relations(nlp):
    one, other = nlp(ULCER), nlp(MEASLES)
    joined = Doc.from_docs([one, other, one])
    expected = places(one) + places(other, len(ULCER) + 1) + places(one, len(ULCER + MEASLES) + 2)
    assert places(joined) == expected != []


def test_a_part_of_a_doc_has_the_relations_that_lie_in_it(nlp):
    doc = nlp(f"{ULCER}\n\n{MEASLES}")
    ulcer, measles = (sentence.as_doc(copy_user_data=True) for sentence in doc.sents)
    assert (places(ulcer), places(measles)) == (places(nlp(ULCER)), places(nlp(MEASLES)))
    assert doc[3:9].as_doc(copy_user_data=True)._.relations == []
    assert [relation.evidence.text for relation in doc[:9].as_doc(copy_user_data=True)._.relations] == [ULCER[:9]]
    assert triples(Doc.from_docs([measles, ulcer])) == triples(doc)
    assert places(nlp(measles)) == places(nlp(MEASLES))


def test_calls_from_several_threads_change_no_setting_of_torch(nlp):
    def settings():
        return torch.backends.mkldnn.enabled, torch.get_num_threads()

    before, expected, seen = settings(), places(nlp(MEASLES)), set()
    in_torch = Extractor(load_model(locate_model("medical"), "cpu"), 0.5)
    in_torch.model.heads["relations"].register_forward_pre_hook(lambda *_: seen.add(torch.backends.mkldnn.enabled))
    with ThreadPoolExecutor(4) as threads:
        assert [places(doc) for doc in threads.map(nlp, [MEASLES] * 20)] == [expected] * 20
        assert all(threads.map(lambda text: next(in_torch.analyse([outlined(text)])).findings, [MEASLES] * 20))
    assert seen == {before[0]}
    with ThreadPoolExecutor(1) as new_thread:
        assert settings() == new_thread.submit(settings).result() == before


@pytest.mark.parametrize("batches_in_memory", [10, 0])
def test_each_passage_is_encoded_once(nlp, monkeypatch, batches_in_memory):
    text = "\n\n".join(f"第{number}例：{ULCER}{MEASLES}" for number in range(30))
    expected, model, encoded = places(nlp(text)), shared_model("medical", "auto"), []
    encode = model.encode
    monkeypatch.setattr(model, "encode", lambda texts: encoded.extend(texts) or encode(texts))
    monkeypatch.setattr(model, "batch_chars", 100)
    monkeypatch.setattr(long_texts, "BATCHES_IN_MEMORY", batches_in_memory)
    assert places(nlp(text)) == expected
    assert len(encoded) == len(set(encoded)) == 30


def test_each_component_can_be_called_by_itself(nlp):
    doc = nlp.make_doc(ULCER)
    for _, component in nlp.pipeline:
        doc = Doc(nlp.vocab).from_bytes(component(doc).to_bytes())
    assert places(doc) == places(nlp(ULCER)) != []
