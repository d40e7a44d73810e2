import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import networkx as nx
import pytest
import torch

from kgbuild.model.manifest import locate_model
from tests.helpers import REPOSITORY

PNEUMONIA = "肺炎可用阿莫西林治疗。"


def test_the_samples_give_a_graph(project):
    result = project.ok("run", REPOSITORY / "samples/corpus")
    edges = project.edges()
    assert {("支气管哮喘", "药物治疗", "沙丁胺醇"), ("高血压", "药物治疗", "氨氯地平")} <= project.facts()
    assert nx.read_graphml("kg/graph.graphml").number_of_edges() == len(edges) == project.summary()["edges"]
    assert all(words in result.err for words in ("7 inferred", f"{len(edges)} edges", "临床表现", "Output in kg"))
    assert result.out == ""


def test_every_span_cuts_its_text_out_of_the_source(project):
    random = Random(0)
    noise = [
        "𬌗",
        "😀",
        "👩‍⚕️",
        "  ",
        "\u3000",
        "\r\n",
        "\n\n",
        "\u200b",
        "\x1b",
        "[SEP]",
        "ＣＴ",
        "**",
        "&amp;",
        "\n# 痛风\n",
    ]
    facts = [PNEUMONIA, "麻疹表现为**发热**和皮疹。", "可用秋水仙碱。", "贫血患者常有乏\u200b力，无發熱。"]
    texts = {f"{n}.{'md' if n % 2 else 'txt'}": "".join(random.choices(noise + facts * 2, k=10)) for n in range(16)}
    project.write({name: text.encode(random.choice(["utf-8", "utf-8-sig"])) for name, text in texts.items()})
    project.ok("run", "corpus", "--min-score", 0.1)
    evidence = [piece for edge in project.edges() + project.edges(file="denied.jsonl") for piece in edge["evidence"]]
    assert len(evidence) > 50
    for piece in evidence:
        for text, span in (("text", "text_span"), ("subject_text", "subject_span"), ("object_text", "object_span")):
            assert texts[piece["doc"]][slice(*piece[span])] == piece[text]


def test_what_is_corpus_and_what_is_not(project):
    project.write(
        {"甲/乙/肺炎.TXT": PNEUMONIA, ".hidden/a.txt": PNEUMONIA, "~$lock.docx": "x", "图.png": "x", "empty.md": ""}
    )
    os.symlink(project.folder / "corpus", "corpus/甲/loop")
    for out in ("corpus/first", "corpus/second"):
        project.ok("run", "corpus", "corpus/甲", "--out", out, "--to", "csv")
        assert (project.counts(out), project.summary(out)["unsupported"]) == ({"inferred": 2}, 1)
    assert [(piece["root"], piece["doc"]) for piece in project.edges(out)[0]["evidence"]] == [("..", "甲/乙/肺炎.TXT")]


def test_an_unreadable_file_is_named_and_the_rest_is_done(project):
    project.write({"good.txt": PNEUMONIA, "bad.txt": bytes(range(256)), os.fsdecode(b"\xb7\xce.txt"): PNEUMONIA})
    os.symlink("nowhere", "corpus/link.md")
    os.mkfifo("corpus/pipe.txt")
    result = project("run", "corpus")
    assert (result.status, project.counts()) == (1, {"inferred": 1, "failed": 4})
    assert "bad.txt: it is binary" in result.err
    assert project.facts() == {("肺炎", "药物治疗", "阿莫西林")}


def test_a_missing_or_empty_corpus_is_refused_before_anything_is_written(project):
    assert project("run", "corpus").failed_with("corpus does not exist")
    project.write({"图.png": "x"})
    assert project("run", "corpus").failed_with("Nothing to read in corpus")
    assert project("run", "corpus/图.png").failed_with("unsupported")
    assert project("run", "corpus", "--out", "corpus").failed_with("both corpus and output")
    assert not Path("kg").exists()


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("segmenter: [", ["not valid YAML"]),
        ("segmentor: char", ["segmentor"]),
        ("passage_chars: 9000", ["passage_chars"]),
        ("model: nowhere", ["no model 'nowhere'", "medical"]),
        ("model: corpus", ["is not a model"]),
        ("schema: foreign.yaml", ["does not fit the schema", "写作"]),
        ("schema: unsafe.yaml", ["backtick"]),
        ("terms: gone.csv", ["gone.csv"]),
    ],
)
def test_an_invalid_pipeline_file(project, settings, words):
    project.write({"a.txt": PNEUMONIA})
    schemas = {"foreign.yaml": "relations: {写作: [[人, 书]]}", "unsafe.yaml": "relations: {a`b: [[人, 书]]}"}
    project.write({"mine.yaml": settings, **schemas}, root=".")
    assert project("run", "corpus", "--pipeline", "mine.yaml").failed_with(*words)


def test_a_schema_can_narrow_the_model_and_a_cap_is_counted(project):
    project.write({"a.txt": "肺炎表现为发热和咳嗽，可用阿莫西林治疗。"})
    project.write(
        {"a.yaml": "schema: s.yaml", "s.yaml": "relations: {药物治疗: [[疾病, 药物]]}", "b.yaml": "max_pairs: 1"},
        root=".",
    )
    project.ok("run", "corpus", "--pipeline", "a.yaml")
    assert project.facts() == {("肺炎", "药物治疗", "阿莫西林")}
    project.ok("run", "corpus", "--pipeline", "b.yaml")
    assert project.summary()["dropped_pairs"] >= 2


def with_format(manifest, version):
    edited, count = re.subn(rb"format_version: \d+", b"format_version: %d" % version, manifest)
    assert count == 1
    return edited


def test_a_model_of_format_1_still_runs(project):
    project.write({"a.txt": PNEUMONIA})
    path = Path(shutil.copytree(locate_model("medical"), "mine"), "model.yaml")
    path.write_bytes(with_format(path.read_bytes(), 1))
    project.ok("run", "corpus", "--model", "mine")
    assert ("肺炎", "药物治疗", "阿莫西林") in project.facts()


@pytest.mark.parametrize(
    ("file", "edit", "words"),
    [
        (
            "model.yaml",
            lambda data: data.replace(b"relations:\n", "relations:\n    新关系: [[疾病, 疾病]]\n".encode()),
            "does not fit its schema",
        ),
        ("model.yaml", lambda data: with_format(data, 99), "Upgrade"),
        ("weights.safetensors", lambda data: data[:1000], "damaged"),
    ],
)
def test_a_bad_model(project, file, edit, words):
    project.write({"a.txt": PNEUMONIA})
    path = Path(shutil.copytree(locate_model("medical"), "mine"), file)
    path.write_bytes(edit(path.read_bytes()))
    assert project("run", "corpus", "--model", "mine").failed_with(words)


def test_cuda_without_a_gpu(project, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    project.write({"a.txt": PNEUMONIA})
    assert project("run", "corpus", "--device", "cuda").failed_with("no CUDA GPU")


@pytest.mark.parametrize(
    "arguments", [["run"], ["run", ".", "--to", "x"], ["run", ".", "--min-score", "nan"], ["export"]]
)
def test_wrong_usage_is_status_2(project, arguments):
    assert project(*arguments).status == 2


@pytest.mark.parametrize("arguments", [["--help"], ["run", "corpus"], ["export", "--to", "csv"], ["status"]])
def test_no_model_is_loaded_where_nothing_is_inferred(project, arguments):
    project.write({"a.txt": PNEUMONIA})
    project.ok("run", "corpus")
    command = [sys.executable, "-X", "importtime", "-m", "kgbuild", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint({"torch", "spacy", "transformers"})
