import io
from pathlib import Path
from random import Random

import pytest

from kgbuild.exports import jsonl
from kgbuild.graph.projection import Graph
from kgbuild.store.store import read_store
from tests.helpers import AWKWARD_NAMES, fill_store, statement

NAMES = ["肺炎", "哮喘", "痛风", "痛風", "COPD", "copd", "阿司匹林", "𠀀病", *AWKWARD_NAMES]


def fresh():
    with read_store(Path("kg")) as store:
        jsonl.write_triples(Graph(store, store.view()), file := io.BytesIO())
    return file.getvalue()


@pytest.fixture
def updating(monkeypatch):
    """Gives the edges that are written, and not copied."""
    written, real = [], jsonl.evidence_as_json
    monkeypatch.setattr(jsonl, "_EDGES_A_SEARCH", 0)
    monkeypatch.setattr(jsonl, "_CHUNK_BYTES", 700)
    monkeypatch.setattr(jsonl, "evidence_as_json", lambda edge: written.append(edge.subject) or real(edge))
    return written


def test_an_updated_file_equals_a_fresh_one(workspace, updating):
    random, documents = Random(1), {}
    for _ in range(25):
        documents[random.choice("abcdef")] = [
            statement(subject, random.choice(["药物治疗", "禁忌"]), obj, random.choice(["affirmed"] * 3 + ["negated"]))
            for subject, obj in (random.sample(NAMES, 2) for _ in range(random.randrange(6)))
        ]
        fill_store(documents)
        if random.random() < 0.15:
            workspace.ok("export", "--to", "csv", "--min-score", "0.95")
        workspace.ok("export", "--to", "csv")
        assert Path("kg/triples.jsonl").read_bytes() == fresh()


def test_only_the_subjects_that_changed_are_written_again(workspace, updating):
    documents = {"a": [statement(name, "药物治疗", "甲药") for name in ("肺炎", "哮喘", "痛风")]}
    fill_store(documents)
    workspace.ok("export", "--to", "csv")
    updating.clear()
    fill_store(documents | {"b": [statement("痛风", "药物治疗", "别嘌醇")]})
    workspace.ok("export", "--to", "csv")
    assert updating == ["痛风", "痛风"]
    assert Path("kg/triples.jsonl").read_bytes() == fresh()
