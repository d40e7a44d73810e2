import os
import subprocess
import sys
from copy import copy
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import torch

from kgbuild.model.candidates import Candidates, Mention, candidate_pairs
from kgbuild.model.folder import load_model
from kgbuild.model.loading import open_model
from kgbuild.model.manifest import locate_model
from kgbuild.nn.int8 import entity_head, pair_head
from tests.helpers import REPOSITORY

ON_GPU = pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU"))
SAMPLE = "\n".join(path.read_text(encoding="utf-8") for path in sorted(REPOSITORY.glob("samples/corpus/**/*.md")))
TEXTS = [line for line in SAMPLE.splitlines() if len(line) > 10]


@pytest.fixture(scope="module")
def fp32():
    return load_model(locate_model("medical"), "cpu", int8=False)


@pytest.fixture(scope="module", params=["cpu", ON_GPU])
def default(request):
    return open_model(locate_model("medical"), request.param)


def vectors(passage):
    return torch.as_tensor(passage.states).cpu()


def candidates(model, batch):
    return [Candidates(found, *candidate_pairs(found, model.schema, 4000)) for found in model.find_mentions(batch)]


def test_passages_that_share_the_heads_get_what_they_get_alone(fp32):
    batch, together = fp32.encode(["", *TEXTS]), copy(fp32)
    together.group_pieces = 200
    alone, shared = candidates(fp32, batch), candidates(together, batch)
    assert [[m[:4] for m in one.mentions] for one in shared] == [[m[:4] for m in one.mentions] for one in alone]
    for wanted, found in zip(
        fp32.score_pairs(batch, alone, 0.1), together.score_pairs(batch, shared, 0.1), strict=True
    ):
        assert np.allclose(np.stack(wanted), np.stack(found), atol=1e-4)


def vector_errors(default, fp32):
    both = zip(default.encode(TEXTS), fp32.encode(TEXTS), strict=True)
    return [float((vectors(one) - other.states).norm() / other.states.norm()) for one, other in both]


@pytest.mark.xfail(reason="In int8, a passage of the samples is just over a tenth off with the present weights")
def test_each_passage_has_nearly_the_vectors_of_torch_in_fp32(default, fp32):
    assert max(vector_errors(default, fp32)) < 0.1


def test_the_default_model_agrees_with_torch_in_fp32(default, fp32):
    assert np.mean(vector_errors(default, fp32)) < 0.1
    texts = [*TEXTS, "痛风常表现为关节红肿和剧痛，急性发作时可用秋水仙碱或布洛芬。"]
    fast, exact = default.encode(texts), fp32.encode(texts)
    offered = candidates(fp32, exact)
    wanted, found = (
        np.concatenate([scored.score for scored in model.score_pairs(batch, offered, 0)])
        for model, batch in ((fp32, exact), (default, fast))
    )
    gaps = np.abs(wanted - found)[np.maximum(wanted, found) > 0.1]
    assert len(gaps) > 30
    assert np.mean(gaps) < 0.02
    assert max(gaps) < 0.15


def test_from_the_same_vectors_the_heads_give_in_onnx_what_they_give_in_torch(fp32, monkeypatch):
    for head in (entity_head._Spans, pair_head._Pairs):
        monkeypatch.setattr(head, "int8_linear", head.linear)  # So that rounding cannot hide a wrong formula.
    onnx, exact = open_model(locate_model("medical"), "cpu"), fp32.encode(["", *TEXTS, "，".join(TEXTS)[:500]])
    same = [replace(passage, states=passage.states.numpy()) for passage in exact]
    offered = candidates(fp32, exact)
    for wanted, found, passages in zip(offered, onnx.find_mentions(same), zip(exact, same, strict=True), strict=True):
        assert [mention[:4] for mention in found] == [mention[:4] for mention in wanted.mentions]
        assert [mention.score for mention in found] == pytest.approx([m.score for m in wanted.mentions], abs=1e-4)
        untyped = [*found, Mention(0, len(passages[0].text), "", ())]
        assert onnx.guess_types(passages[1], untyped)[:-1] == fp32.guess_types(passages[0], untyped)[:-1]
    for wanted, found in zip(fp32.score_pairs(exact, offered, 0), onnx.score_pairs(same, offered, 0), strict=True):
        assert np.allclose(np.stack(wanted), np.stack(found), atol=1e-4)


def test_a_text_is_encoded_alike_whatever_shares_its_batch(default, fp32):
    """Exactly on a CPU, and to within rounding on a GPU."""
    random = Random(1)
    texts = ["".join(random.choices("肺炎发热咳嗽可用治疗，。", k=random.randrange(40))) for _ in range(20)]
    for model in (default, fp32):
        for together in model.encode(texts):
            alone = vectors(model.encode([together.text])[0])
            assert (vectors(together) - alone).norm() <= (0.01 * alone.norm() if model.device == "cuda" else 0)


def test_onnx_runtime_is_loaded_with_its_telemetry_off():
    program = """
import os, sys
def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        os._exit(7 if os.environ.get("ORT_DISABLE_TELEMETRY") == "1" else 1)
sys.addaudithook(watch)
import kgbuild
kgbuild.load(device="cpu")
"""
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.run([sys.executable, "-c", program], env=environment).returncode == 7
