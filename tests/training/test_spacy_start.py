"""pipelines/transformer.cfg, which starts from a bundled model."""

import shutil

import numpy as np
import pytest
import spacy
import torch
from spacy.cli.train import train
from spacy.training import Example
from thinc.api import Adam

from kgbuild import KgbuildError
from kgbuild.components.starting import starting_model
from kgbuild.core.files import bundled
from kgbuild.text.spelling import simplified

CONFIG = bundled("pipelines") / "transformer.cfg"


def started(**overrides):
    """With the entities of a few rules in place of the untrained recogniser's."""
    config = spacy.util.load_config(CONFIG, {"paths.start": "medical-fast"} | overrides, interpolate=True)
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.remove_pipe("ner")
    ruler = nlp.add_pipe("entity_ruler", after="transformer")
    nlp.initialize()
    names = {"肺炎": "疾病", "阿莫西林": "药物", "发热": "症状"}
    ruler.add_patterns([{"label": kind, "pattern": [{"TEXT": c} for c in name]} for name, kind in names.items()])
    return nlp


def triples(doc):
    return {(r.subject.text, r.predicate, r.object.text) for r in doc._.relations}


def test_the_transformer_gives_the_vectors_of_the_model():
    nlp, model = started(), starting_model("medical-fast")
    copy = nlp.get_pipe("transformer").model.copy()
    texts = ["【臨床】 “肺炎” 可查ＭＲＩ HbA1c,5℃ [SEP]𬌗😀", "肺\u200b炎\n发热"]
    docs = list(nlp.pipe(texts))
    for text, doc, copied in zip(texts, docs, copy.predict(docs).doc_data, strict=True):
        (wanted,) = model.network.encoder([model.word_pieces.split(simplified(text))]).detach().numpy()
        for output in (doc._.trf_data, copied):
            np.testing.assert_allclose(output.model_output.last_hidden_state[0, : len(wanted)], wanted, atol=1e-4)


def test_the_head_knows_its_predicates_in_any_order(workspace):
    workspace.write(
        {"schema.yaml": "relations: {新: [[药物, 症状]], 药物治疗: [[疾病, 药物]], 临床表现: [[疾病, 症状]]}"}, "."
    )
    nlp = started(**{"initialize.components.sef_bert_listener.relations": "schema.yaml"})
    text = "肺炎常有发热，可用阿莫西林治疗。"
    assert triples(nlp(text)) == {("肺炎", "临床表现", "发热"), ("肺炎", "药物治疗", "阿莫西林")}
    assert ("肺炎", "药物治疗", "阿莫西林") in triples(nlp("天气很好。" * 130 + "\n\n" + text))


def test_only_the_upper_layers_learn_and_at_their_own_rate():
    nlp = started(**{"components.transformer.model.learn_rate_factor": 0.1})
    bert, text = nlp.get_pipe("transformer").model.transformer, "肺炎常有发热。"
    before = {name: weight.clone() for name, weight in bert.state_dict().items()}
    optimizer = Adam(0.001, L2=0, use_averages=False)
    nlp.update([Example(nlp.make_doc(text), nlp(text))], sgd=optimizer)
    # spaCy applies a transformer's gradient at the start of the next update.
    nlp.get_pipe("transformer").finish_update(optimizer)
    steps = {name: (weight - before[name]).abs().max() for name, weight in bert.state_dict().items()}
    moved = {".".join(name.split(".")[:3]) for name, step in steps.items() if step}
    assert moved == {"encoder.layer.4", "encoder.layer.5"}
    # Adam's first step is its learning rate.
    assert torch.stack([*steps.values()]).max() == pytest.approx(0.0001, rel=0.05)


def test_a_new_schema_is_learnt_and_the_saved_pipeline_needs_no_model(project, recipe):
    shutil.copytree(bundled("models") / "medical-fast", "mine")
    project.ok("convert", "train.jsonl", "train.spacy", "--schema", "schema.yaml")
    overrides = {
        "paths.train": "train.spacy",
        "paths.dev": "train.spacy",
        "paths.start": "mine",
        "initialize.components.sef_bert_listener.relations": "schema.yaml",
        "training.max_steps": 60,
        "training.eval_frequency": 60,
        "training.batcher.size": 50,
        "training.optimizer.learn_rate.warmup_steps": 2,
    }
    train(CONFIG, "trained", overrides=overrides)
    shutil.rmtree("mine")
    project.write({"a.txt": "甲乙写了春秋。\n\n戊己写了山水。"})
    project.ok("run", "corpus", "--model", "trained/model-last")
    assert project.facts() == {("甲乙", "写作", "春秋"), ("戊己", "写作", "山水")}
    with pytest.raises(KgbuildError, match="is a spaCy pipeline"):
        started(**{"paths.start": "trained/model-last"})


def test_a_head_of_another_width_is_refused():
    with pytest.raises(KgbuildError, match="cannot start from medical: "):
        started(**{"initialize.components.sef_bert_listener.start_from": "medical"})


def test_one_layer_must_learn():
    nlp = started(**{"components.transformer.model.frozen_layers": 6})
    with pytest.raises(KgbuildError, match="Give 0 to 5"):
        nlp.update([Example(nlp.make_doc("肺炎"), nlp("肺炎"))], sgd=Adam())


def test_a_name_that_only_the_recogniser_found_is_a_negative():
    nlp, text = started(), "肺炎常有发热。"
    losses = [
        nlp.update([Example(nlp.make_doc(text), nlp.make_doc(text))], sgd=False, annotates=annotates)
        for annotates in ([], ["entity_ruler"])
    ]
    assert losses[0]["sef_bert_listener"] == 0
    assert losses[1]["sef_bert_listener"] > 1
