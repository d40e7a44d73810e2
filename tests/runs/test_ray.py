import shutil
import socket
import subprocess
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from kgbuild.extraction.pipeline import load_pipeline
from kgbuild.runs.cluster import _Worker, worker_kind

# Nothing but loopback, and no process outlives the first.
ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--mount-proc", "--kill-child"]


def test_a_cluster_gives_the_local_facts_though_a_worker_is_killed(project):
    if not shutil.which("unshare") or subprocess.run([*ISOLATED, "true"], capture_output=True).returncode:
        pytest.skip("Ray is started only in a network namespace, and none can be made here")
    diseases, drugs = ["肺炎", "猩红热", "中耳炎", "尿路感染", "丹毒"], ["青霉素", "阿莫西林", "红霉素", "头孢曲松"]
    project.write(
        {
            f"{number}.txt": f"{disease}可用{drug}治疗，疗程{days}天，禁用阿司匹林。患者常有发热和乏力，应当注意休息。"
            * 2
            for number, (disease, drug, days) in enumerate(product(diseases, drugs, range(5, 11)))
        }
        | {"empty.txt": ""}
    )
    project.ok("run", "corpus", "--device", "cpu")
    subprocess.run([*ISOLATED, sys.executable, Path(__file__).with_name("ray_cluster.py")], check=True, timeout=600)
    assert len(project.facts()) >= 20
    for file in ("triples.jsonl", "denied.jsonl"):
        assert project.edges("spread", file) == project.edges("kg", file)
    project.ok("run", "corpus", "--out", "spread")
    assert project.counts("spread") == {"reused": 121}


@pytest.mark.parametrize("address", ["local", "", "ray://127.0.0.1:10001", "127.0.0.1:99999"])
def test_kgbuild_never_starts_a_cluster(project, address):
    project.write({"a.txt": "肺炎可用阿莫西林治疗。"})
    assert project("run", "corpus", "--ray", address).failed_with("HOST:PORT")


def test_an_address_where_nothing_listens(project):
    project.write({"a.txt": "肺炎可用阿莫西林治疗。"})
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        assert project("run", "corpus", "--ray", address).failed_with("Cannot join", address)


def test_auto_gives_a_spacy_trained_model_no_gpu(tmp_path):
    (tmp_path / "sef_bert_listener").mkdir()
    for name in ("config.cfg", "sef_bert_listener/model.yaml"):
        (tmp_path / name).touch()
    own = load_pipeline()
    trained = replace(own, model=str(tmp_path))
    assert (worker_kind(own, "auto", 2), worker_kind(own, "auto", 0)) == ("cuda", "cpu")
    assert (worker_kind(trained, "auto", 2), worker_kind(trained, "cuda", 2)) == ("cpu", "cuda")


def test_a_worker_with_another_model_refuses():
    pipeline = load_pipeline()
    answer = _Worker(pipeline, pipeline.describe() | {"model": "another"}, "cpu")({"parcel": b""})["answer"]
    assert b"its model is not the same" in answer
