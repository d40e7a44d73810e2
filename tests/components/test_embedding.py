import json
import pickle
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import spacy
from lxml import etree
from spacy import displacy
from spacy.cli.package import package
from spacy.tokens import DocBin

import kgbuild
from kgbuild.model.manifest import locate_model
from tests.components.test_spacy import EXPECTED, TEXT, triples

# Three processes would each take seconds to import torch, so one does it all.
FRESH_PROCESS = """
import json, sys, spacy
assert "kgbuild" not in sys.modules
sys.path.insert(0, "site")
texts = json.loads(sys.argv[1])
def triples(docs):
    return [sorted((r.subject.text, r.predicate, r.object.text, r.assertion) for r in doc._.relations) for doc in docs]
default, own = spacy.load("default"), spacy.load("zh_own")
print(json.dumps({
    "saved": triples(default.pipe(texts)),
    "two processes": triples(default.pipe(texts, n_process=2, batch_size=2)),
    "packaged": triples(own.pipe(texts)),
    "terms": [ent.text for ent in own("阿卡迪亚的天气").ents],
}))
"""


@pytest.mark.parametrize(
    ("labels", "config"),
    [(("疾病", "药物"), {}), (("DISEASE", "DRUG"), {}), (("D", "M"), {"label_map": {"D": "疾病", "M": "药物"}})],
)
def test_sef_bert_alone_labels_somebody_elses_entities(nlp, labels, config):
    other = spacy.blank("zh", config={"nlp": {"tokenizer": {"segmenter": "jieba"}}})
    names = {"胃溃疡": labels[0], "奥美拉唑": labels[1], "阿司匹林": labels[1]}
    other.add_pipe("entity_ruler").add_patterns([{"label": label, "pattern": name} for name, label in names.items()])
    text = f"{TEXT}常有腹痛。"
    before = other(text)
    other.add_pipe("sef_bert", config=config)
    doc = other(text)
    assert triples(doc) == EXPECTED
    assert {ent.text: ent.label_ for ent in doc.ents} == names
    assert doc.to_json() == before.to_json()


def test_relations_survive_a_docbin(nlp):
    data = DocBin(docs=[nlp(TEXT)], store_user_data=True).to_bytes()
    (doc,) = DocBin(store_user_data=True).from_bytes(data).get_docs(nlp.vocab)
    assert triples(doc) == triples(nlp(TEXT)) >= EXPECTED
    assert list(kgbuild.to_networkx([doc]).edges) == [("胃溃疡", "奥美拉唑", "药物治疗")]


def test_a_pipeline_can_be_sent_to_a_spawned_process_without_its_weights(nlp):
    data = pickle.dumps(nlp)
    assert len(data) < 5e6
    assert triples(pickle.loads(data)(TEXT)) >= EXPECTED


def test_saved_and_packaged_pipelines_work_in_a_fresh_process_without_their_sources(nlp, project):
    shutil.copytree(locate_model("medical"), "sources/model")
    project.write({"terms.csv": "name,type\n阿卡迪亚,疾病", "own.yaml": "model: model\nterms: terms.csv"}, "sources")
    nlp.to_disk("default")
    kgbuild.load("sources/own.yaml").to_disk("own")
    shutil.rmtree("sources")
    assert len(list(Path("own").rglob("*.safetensors"))) == 1
    Path("packages").mkdir()
    package(Path("own"), Path("packages"), name="own", version="1.0.0", create_sdist=False)
    built = Path("packages/zh_own-1.0.0")
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", built], check=True, capture_output=True)
    with zipfile.ZipFile(*built.glob("dist/*.whl")) as wheel:
        wheel.extractall("site")
    assert "Requires-Dist: kgbuild" in Path("site/zh_own-1.0.0.dist-info/METADATA").read_text(encoding="utf-8")
    shutil.rmtree("own")
    shutil.rmtree("packages")

    texts = [TEXT, "", "麻疹表现为发热和皮疹。", TEXT + "多休息。", "肺炎可用阿莫西林治疗。"]
    output = subprocess.run(
        [sys.executable, "-c", FRESH_PROCESS, json.dumps(texts)], stdout=subprocess.PIPE, timeout=300
    )
    expected = [sorted(map(list, triples(nlp(text)))) for text in texts]
    ways = dict.fromkeys(("saved", "two processes", "packaged"), expected)
    assert json.loads(output.stdout) == ways | {"terms": ["阿卡迪亚"]}


def test_displacy_draws_entities_and_relations(nlp):
    doc = nlp(f"<b>&{TEXT}")
    assert "奥美拉唑" in displacy.render(doc, style="ent")
    assert "药物" in displacy.render(doc, style="span", options={"spans_key": "entities"})
    drawing = kgbuild.to_displacy(doc)
    words = [word["text"] for word in drawing["words"]]
    assert "".join(words) == doc.text
    assert {(words[arc["start"]], arc["label"], words[arc["end"]], arc["dir"]) for arc in drawing["arcs"]} >= {
        ("胃溃疡", "药物治疗", "奥美拉唑", "right"),
        ("胃溃疡", "药物治疗 (negated)", "阿司匹林", "right"),
    }
    svg = etree.fromstring(displacy.render(drawing, style="dep", manual=True))
    assert "<b>&" in "".join(svg.itertext())


def test_docs_give_the_graph_that_a_run_gives(nlp, project):
    files = {"a.txt": TEXT, "b.txt": "胃溃疡\n\n一、治疗\n\n首选奥美拉唑。", "c.txt": ""}
    project.write(files)
    project.ok("run", "corpus")
    from_run = kgbuild.read_graph()
    from_docs = kgbuild.to_networkx(nlp.pipe([(text, name) for name, text in files.items()], as_tuples=True))
    assert list(from_docs.edges) == list(from_run.edges) == [("胃溃疡", "奥美拉唑", "药物治疗")]
    (found,), (expected,) = (
        [edge["evidence"] for *_, edge in graph.edges(data=True)] for graph in (from_docs, from_run)
    )
    assert found == [evidence | {"root": ""} for evidence in expected]
    assert not kgbuild.to_networkx([nlp(TEXT)], min_score=1)
    with pytest.raises(kgbuild.KgbuildError, match="sef_bert"):
        kgbuild.to_networkx([nlp.make_doc(TEXT)])
