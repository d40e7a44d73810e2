import os
import subprocess
import sys
from copy import copy
from random import Random

import numpy as np
import pytest
import torch

from kgbuild.model import heads
from kgbuild.model.candidates import Candidates, candidate_pairs
from kgbuild.model.folder import load_model
from kgbuild.model.manifest import locate_model
from kgbuild.nn.runners import TorchRunner
from tests.helpers import REPOSITORY

ON_GPU = pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU"))
SAMPLE = "\n".join(path.read_text(encoding="utf-8") for path in sorted(REPOSITORY.glob("samples/corpus/**/*.md")))
TEXTS = [line for line in SAMPLE.splitlines() if len(line) > 10]


@pytest.fixture(scope="module")
def fp32():
    return load_model(locate_model("medical"), "cpu", int8=False)


@pytest.fixture(scope="module", params=["cpu", ON_GPU])
def default(request):
    return load_model(locate_model("medical"), request.param)


def all_scores(model, batch, offered):
    spans = [heads.likely_spans(model.network.entities, [passage], 0)[0].probabilities.ravel() for passage in batch]
    return np.concatenate([*spans, *(scored.score for scored in model.score_pairs(batch, offered, 0))])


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


def test_the_default_runner_agrees_with_torch_in_fp32(default, fp32):
    fast, exact = default.encode(TEXTS), fp32.encode(TEXTS)
    for one, other in zip(fast, exact, strict=True):
        assert (one.states.cpu() - other.states).norm() < 0.1 * other.states.norm()
    offered = candidates(fp32, exact)
    wanted, found = all_scores(fp32, exact, offered), all_scores(default, fast, offered)
    gaps = np.abs(wanted - found)[np.maximum(wanted, found) > 0.1]
    assert len(gaps) > 30
    assert np.mean(gaps) < 0.02
    assert max(gaps) < 0.15


def test_a_text_is_encoded_alike_whatever_shares_its_batch(default, fp32):
    random = Random(1)
    texts = ["".join(random.choices("肺炎发热咳嗽可用治疗，。", k=random.randrange(40))) for _ in range(20)]
    for model in (default, fp32):
        for together in model.encode(texts):
            assert torch.equal(together.states, model.encode([together.text])[0].states)


def test_batches_shrink_when_memory_runs_out(fp32):
    pieces, most_pieces = [fp32.word_pieces.split(text[:12]) for text in TEXTS], 40

    def limit(_, arguments):
        if len(arguments[0]) * arguments[1] > most_pieces:
            raise torch.OutOfMemoryError

    expected = fp32.runner.start(pieces)
    with fp32.network.encoder.register_forward_pre_hook(limit):
        for wanted, found in zip(expected, TorchRunner(fp32.network.encoder).start(pieces), strict=True):
            assert torch.allclose(wanted.result(), found.result(), atol=1e-4)
        most_pieces = 1
        with pytest.raises(torch.OutOfMemoryError):
            TorchRunner(fp32.network.encoder).start(pieces)[-1].result()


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
