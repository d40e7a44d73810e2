import pytest

import kgbuild
from kgbuild.components.annotations import Annotations

TEXT = "𬌗😀  胃溃疡可用奥美拉唑治疗，用阿司匹林无效。"
EXPECTED = {("胃溃疡", "药物治疗", "奥美拉唑", "affirmed"), ("胃溃疡", "药物治疗", "阿司匹林", "negated")}


def triples(doc):
    return {(r.subject.text, r.predicate, r.object.text, r.assertion) for r in doc._.relations}


def test_a_doc_has_entities_sentences_and_relations(nlp):
    doc = nlp(f"{TEXT}每次2.5mg；连用四周。")
    assert triples(doc) >= EXPECTED
    assert {("胃溃疡", "疾病"), ("奥美拉唑", "药物")} <= {(ent.text, ent.label_) for ent in doc.ents}
    assert set(doc.ents) <= set(doc.spans["entities"])
    assert [sentence.text for sentence in doc.sents] == [TEXT, "每次2.5mg；", "连用四周。"]


@pytest.mark.parametrize("text", ["", " ", "\n\n", "。", "\u200b", "肺"])
def test_texts_with_nothing_in_them(nlp, text):
    assert nlp(text)._.relations == []


def test_nothing_is_truncated(nlp):
    assert ("胃溃疡", "药物治疗", "奥美拉唑", "affirmed") in triples(
        nlp("会议将于明天上午举行" * 80 + "胃溃疡可用奥美拉唑治疗")
    )


def test_pipe_keeps_order_and_gives_what_single_calls_give(nlp):
    texts = [TEXT, "", "麻疹表现为发热和皮疹。", TEXT + "多休息。"]
    assert [Annotations(doc).findings() for doc in nlp.pipe(texts)] == [
        Annotations(nlp(text)).findings() for text in texts
    ]


def test_a_word_segmenter_changes_no_boundary(nlp, tmp_path):
    (tmp_path / "words.yaml").write_text("segmenter: jieba")
    text = f"{TEXT}肺结核患者常有咳嗽咳痰，应当及时前往医院。"
    by_word, by_character = kgbuild.load(tmp_path / "words.yaml")(text), nlp(text)
    assert "医院" in [token.text for token in by_word]
    assert [(s.start_char, s.end_char, s.label_) for s in by_word.spans["entities"]] == [
        (s.start_char, s.end_char, s.label_) for s in by_character.spans["entities"]
    ]
    assert triples(by_word) == triples(by_character)
    assert [s.text for s in by_word.sents] == [s.text for s in by_character.sents]
