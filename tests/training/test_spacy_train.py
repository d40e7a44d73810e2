import json
from pathlib import Path

import pytest
import spacy
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.training import Corpus
from thinc.api import Adam

from kgbuild import KgbuildError
from kgbuild.components.listener_loss import record_of
from kgbuild.core.files import bundled


def triples(doc):
    return {(r.subject.text, r.predicate, r.object.text) for r in doc._.relations}


def test_one_transformer_feeds_the_recogniser_and_the_head(project, recipe):
    project.ok("convert", "train.jsonl", "train.spacy", "--schema", "schema.yaml", "--augment")
    project.ok("convert", "valid.jsonl", "valid.spacy", "--schema", "schema.yaml")
    overrides = {
        "paths.train": "train.spacy",
        "paths.dev": "valid.spacy",
        "components.transformer.model.name": "bert",
        "components.transformer.model.transformer_config.num_hidden_layers": 1,
        "components.sef_bert_listener.learn_rate_factor": 1.0,
        "initialize.components.sef_bert_listener.relations": "schema.yaml",
        "training.max_steps": 80,
        "training.eval_frequency": 80,
        "training.optimizer.learn_rate.warmup_steps": 5,
        "training.optimizer.learn_rate.initial_rate": 0.005,
    }
    train(bundled("pipelines") / "transformer-bert.cfg", "trained", overrides=overrides)
    Path("schema.yaml").unlink()
    assert evaluate("trained/model-last", Path("valid.spacy"))["rel_f"] == 1

    nlp = spacy.load("trained/model-last")
    assert [triples(doc) for doc in nlp.pipe(["丙丁写了风雨。", "", " ", "\u200b"])] == [
        {("丙丁", "写作", "风雨")},
        *[set()] * 3,
    ]
    copy = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert triples(copy("丙丁写了风雨。")) == {("丙丁", "写作", "风雨")}
    with pytest.raises(KgbuildError, match="transformer"):
        nlp("丙丁写了风雨。", disable=["transformer"])

    project.write({"a.txt": "甲乙写了春秋。\n\n戊己写了山水。"})
    project.ok("run", "corpus", "--model", "trained/model-last")
    assert project.facts() == {("甲乙", "写作", "春秋"), ("戊己", "写作", "山水")}
    assert json.loads(project.ok("evaluate", "valid.jsonl", "--model", "trained/model-last").out)["f1"] == 1


def test_the_head_alone_cannot_be_initialised():
    nlp = spacy.blank("zh")
    nlp.add_pipe("sef_bert_listener")
    with pytest.raises(KgbuildError, match="no `transformer`"):
        nlp.initialize()


def test_converted_records_keep_offsets_types_and_nesting(project):
    stated = [("糖尿病", "并发症", "糖尿病足"), ("糖尿病", "影像学检查", "CT"), ("糖尿病", "临床表现", "多尿")]
    items = [{"subject": s, "predicate": p, "object": {"@value": o}} for s, p, o in stated]
    project.write({"a.jsonl": json.dumps({"text": "𬌗 糖尿病足可查ECT或CT", "spo_list": items})}, root=".")
    assert "1 triples are left out" in project.ok("convert", "a.jsonl", "a.spacy").err
    (doc,) = DocBin().from_disk("a.spacy").get_docs(spacy.blank("zh").vocab)
    assert [(ent.start_char, ent.text, ent.label_) for ent in doc.ents] == [(2, "糖尿病足", "疾病"), (12, "CT", "检查")]
    assert triples(doc) == set(stated[:2])
    assert project("convert", "a.jsonl", "a.jsonl").status == 2


def test_converting_keeps_the_occurrence_that_was_labelled(project):
    labels = "T1\t疾病 0 2\t肺炎\nT2\t疾病 8 10\t肺炎\nT3\t症状 11 13\t发热\nR1\t临床表现 Arg1:T1 Arg2:T3\n"
    project.write({"a.txt": "肺炎，不论是哪种肺炎，发热", "a.ann": labels}, root=".")
    project.ok("convert", "a.ann", "a.spacy")
    (doc,) = DocBin().from_disk("a.spacy").get_docs(spacy.blank("zh").vocab)
    assert [(found.subject.start_char, found.object.start_char) for found in doc._.relations] == [(0, 11)]


def test_a_partial_record_gives_neither_component_a_negative(project):
    labels = "T1\t疾病 0 2\t肾炎\nT2\t症状 4 5;7 10\t上 肢水肿\nT3\t症状 6 10\t下肢水肿\n"
    project.write({"a.txt": "肾炎可见上、下肢水肿。", "a.ann": labels}, root=".")
    project.ok("convert", "a.ann", "a.spacy")
    config = spacy.util.load_config(bundled("pipelines") / "transformer.cfg")
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    (example,) = Corpus("a.spacy")(nlp)
    assert "O" not in example.get_aligned_ner()
    nlp.initialize(lambda: [example], sgd=Adam())
    assert nlp.update([example], sgd=Adam())["sef_bert_listener"] == 0


def test_a_denied_fact_is_not_converted_to_a_stated_one(project):
    stated = {"subject": "肺炎", "predicate": "临床表现", "object": "发热"}
    facts = [stated, stated | {"object": "皮疹", "denied": True}]
    project.write({"a.jsonl": json.dumps({"headings": ["肺炎"], "body": "有发热，无皮疹。", "facts": facts})}, root=".")
    project.ok("convert", "a.jsonl", "a.spacy")
    (doc,) = DocBin().from_disk("a.spacy").get_docs(spacy.blank("zh").vocab)
    record = record_of(doc)
    assert {triple.object: triple.denied for triple in record.triples} == {"发热": False, "皮疹": True}
    assert (record.labels_denials, len(doc.ents)) == (True, 3)
