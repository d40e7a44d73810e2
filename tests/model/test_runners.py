import os
import subprocess
import sys
from random import Random

import numpy as np
import pytest
import torch

from kgbuild.model.candidates import candidate_pairs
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


def test_the_default_runner_agrees_with_torch_in_fp32(default, fp32):
    gaps = []
    for fast, exact in zip(default.encode(TEXTS), fp32.encode(TEXTS), strict=True):
        assert (fast.states.cpu() - exact.states).norm() < 0.1 * exact.states.norm()
        mentions = fp32.find_mentions(exact)
        pairs, _ = candidate_pairs(mentions, fp32.schema, 4000)
        for wanted, found in (
            (fp32.span_probabilities(exact), default.span_probabilities(fast)),
            (fp32.pair_probabilities(exact, mentions, pairs), default.pair_probabilities(fast, mentions, pairs)),
        ):
            gaps += np.abs(wanted - found)[np.maximum(wanted, found) > 0.1].tolist()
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
