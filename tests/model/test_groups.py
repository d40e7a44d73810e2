"""Passages that go through torch as a group, as on a GPU, must give what they give one at a time."""

from dataclasses import replace

import pytest
import torch

from kgbuild.documents.excerpts import outlined
from kgbuild.extraction.extractor import Extractor
from kgbuild.model.folder import load_model
from kgbuild.model.manifest import locate_model
from tests.helpers import REPOSITORY
from tests.model.test_back_ends import ON_GPU

FILES = sorted([*REPOSITORY.glob("samples/corpus/**/*.*"), *REPOSITORY.glob("tests/golden/documents/*")])
TEXTS = [outlined(text) for text in ["", "！", *(file.read_text(encoding="utf-8") for file in FILES), "肺炎发热" * 90]]


def scores(analyses):
    """Of each finding, and of each of its qualifiers."""
    found = [(n, finding) for n, one in enumerate(analyses) for finding in one.findings]
    facts = {(n, finding._replace(score=0, qualifiers=())): finding.score for n, finding in found}
    return facts | {(n, finding[:5], one[:2]): one.score for n, finding in found for one in finding.qualifiers}


@pytest.fixture(scope="module")
def fp32():
    return load_model(locate_model("medical-fast"), "cpu", int8=False)


def batched(device):
    model = load_model(locate_model("medical-fast"), device, int8=False)
    model.group_pieces, model.batch_chars = 600, 100_000
    return model


@pytest.mark.parametrize("max_pairs", [4000, 10])
def test_whole_batches_in_torch_agree_with_single_passages(fp32, max_pairs):
    extractor = Extractor(fp32, 0.1, max_pairs=max_pairs)
    wanted, found = list(extractor.analyse(TEXTS)), list(replace(extractor, model=batched("cpu")).analyse(TEXTS))
    assert scores(found) == pytest.approx(scores(wanted), abs=3e-4)
    assert [one[1:] for one in found] == [one[1:] for one in wanted]
    assert any(one.dropped_pairs for one in found) == (max_pairs == 10)


@pytest.mark.parametrize("device", [ON_GPU])
def test_a_gpu_agrees_with_the_cpu_to_within_rounding(fp32, device):
    wanted, found = (scores(Extractor(model, 0.1).analyse(TEXTS)) for model in (fp32, batched(device)))
    close = [key for key in wanted if found.get(key) == pytest.approx(wanted[key], abs=0.02)]
    assert len(close) > 0.95 * max(len(wanted), len(found))


@pytest.mark.parametrize("device", ["cpu", ON_GPU])
def test_a_batch_comes_back_in_one_transfer_a_head(device, monkeypatch):
    model, sent = batched(device), []
    for name in ("cpu", "tolist", "item"):
        real = getattr(torch.Tensor, name)
        monkeypatch.setattr(torch.Tensor, name, lambda tensor, real=real: sent.append(tensor.numel()) or real(tensor))
    n_findings = len(scores(Extractor(model, 0.1).analyse(TEXTS)))
    assert len(sent) == 1 + len(model.heads)
    spans, relations, qualifiers = sent
    assert n_findings < spans + relations < 50 * n_findings
    assert qualifiers < spans + relations


def test_a_batch_with_no_entity_or_no_pair_gives_nothing():
    extractor = Extractor(batched("cpu"), 0.1)
    for text in ("！", "肺炎"):
        assert [one.findings for one in extractor.analyse([outlined(text)])] == [[]]


def test_groups_shrink_when_memory_runs_out():
    model, most_pieces = batched("cpu"), 400
    wanted = scores(Extractor(model, 0.1).analyse(TEXTS))

    def limit(_, arguments):
        if arguments[0].shape[:2].numel() > most_pieces:
            raise torch.OutOfMemoryError

    model.network.entities.inside.register_forward_pre_hook(limit)
    assert scores(Extractor(model, 0.1).analyse(TEXTS)) == pytest.approx(wanted, abs=3e-4)
    most_pieces = 1
    with pytest.raises(torch.OutOfMemoryError):
        list(Extractor(model, 0.1).analyse(TEXTS))
