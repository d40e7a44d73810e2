"""In its lowest layers, a model may read the outer headings without the text, so that passages can share them."""

import shutil
from random import Random

import numpy as np
import pytest
import yaml

from kgbuild.model.folder import load_model
from kgbuild.model.loading import open_model
from kgbuild.model.manifest import locate_model
from tests.model.test_back_ends import ON_GPU, vectors

TEXTS = [
    "肺炎@治疗@抗生素@首选阿莫西林。",
    "肺炎@治疗@抗生素@过敏者可用红霉素，疗程七天。",
    "肺炎@治疗@对症@吸氧",
    "肺炎@治 疗@对症@吸氧",
    "哮喘@治疗@对症@吸氧",
    "哮喘@治疗",
    "哮喘",
    "@@@",
    "",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = shutil.copytree(locate_model("medical-fast"), tmp_path_factory.mktemp("heading") / "model")
    manifest = yaml.safe_load((folder / "model.yaml").read_bytes())
    manifest["network"]["bert"]["heading_layers"] = 4
    (folder / "model.yaml").write_text(yaml.safe_dump(manifest, sort_keys=False))
    return folder


@pytest.fixture(scope="module")
def int8(folder):
    return open_model(folder, "cpu")


@pytest.fixture(scope="module")
def fp32(folder):
    return load_model(folder, "cpu", int8=False)


def test_shared_headings_change_no_digit(int8):
    alone = {text: int8.encode([text])[0].states for text in TEXTS}
    for passage in int8.encode([*TEXTS, *Random(0).choices(TEXTS, k=40)]):
        np.testing.assert_array_equal(passage.states, alone[passage.text])


def test_outer_headings_are_computed_once(int8, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    session, lengths = int8._encoder._lower, []
    run = session.run
    monkeypatch.setattr(session, "run", lambda _, given: lengths.append(given["states"].shape[1]) or run(None, given))
    int8.encode(TEXTS[:3])
    assert lengths == [4, 3, 12, 19, 6]


@pytest.mark.parametrize("device", ["cpu", ON_GPU])
def test_int8_agrees_with_torch_in_groups(folder, int8, device):
    """Rounding moves the vectors of so short a text by about a tenth, and a wrong mask by three tenths."""
    grouped = load_model(folder, device, int8=False)
    grouped.group_pieces = 1000
    for one, other in zip(int8.encode(TEXTS), grouped.encode(TEXTS), strict=True):
        assert (vectors(one) - vectors(other)).norm() < 0.17 * vectors(other).norm()


def test_in_torch_the_outer_headings_see_the_text_only_above_those_layers(fp32):
    outputs = []
    for layer in fp32.network.encoder.bert.encoder.layer[3:5]:
        layer.register_forward_hook(lambda _, __, states: outputs.append(states[0].numpy()))
    for text in TEXTS[:2]:
        fp32.encode([text])
    (fourth, fifth), (other_fourth, other_fifth) = outputs[:2], outputs[2:]
    assert np.allclose(fourth[:7], other_fourth[:7], atol=1e-4)
    assert not np.allclose(fourth[7], other_fourth[7], atol=1e-2)
    assert not np.allclose(fifth[:7], other_fifth[:7], atol=1e-2)
