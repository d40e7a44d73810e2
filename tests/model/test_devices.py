import pytest
import torch

from kgbuild.core.errors import KgbuildError
from kgbuild.model import devices
from kgbuild.model.devices import device_kind
from kgbuild.nn.encoder import without_cudnn_attention
from kgbuild.nn.threads import n_cores


@pytest.fixture
def gpu(monkeypatch):
    """A machine with a driver, on which torch calls a GPU available."""
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(devices, "_driver_version", lambda: 12)


def test_auto_takes_a_gpu_that_works(gpu, monkeypatch):
    monkeypatch.setattr(torch, "ones", lambda size, device: torch.zeros(size))
    assert (device_kind("auto"), device_kind("cuda"), device_kind("cpu")) == ("cuda", "cuda", "cpu")


def test_a_gpu_that_torch_cannot_use_is_passed_over_with_a_message(gpu, monkeypatch, capsys):
    def fail(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available\nCompile with other options")

    monkeypatch.setattr(torch, "ones", fail)
    assert device_kind("auto") == device_kind("auto") == "cpu"
    assert capsys.readouterr().err.count("no kernel image") == 1
    with pytest.raises(KgbuildError, match=r"no kernel image.*--device cpu"):
        device_kind("cuda")


def test_cuda_needs_a_gpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(devices, "_driver_version", lambda: None)
    monkeypatch.setattr(devices, "_has_nvidia_card", lambda: False)
    assert device_kind("auto") == "cpu"
    with pytest.raises(KgbuildError, match="no CUDA GPU"):
        device_kind("cuda")


@pytest.mark.parametrize(
    ("driver", "built_for", "words"),
    [(13, None, "built without CUDA"), (12, "13.0", "runs only CUDA 12. Update"), (None, "13.0", "has no driver")],
)
def test_a_card_that_cannot_be_used_is_named_with_its_remedy(monkeypatch, tmp_path, capsys, driver, built_for, words):
    (tmp_path / "card").mkdir()
    (tmp_path / "card/vendor").write_text("0x10de\n")
    (tmp_path / "card/class").write_text("0x030200\n")
    monkeypatch.setattr(devices, "_PCI_DEVICES", tmp_path)
    monkeypatch.setattr(devices, "_driver_version", lambda: driver)
    monkeypatch.setattr(torch.version, "cuda", built_for)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert device_kind("auto") == "cpu"
    assert words in capsys.readouterr().err
    with pytest.raises(KgbuildError, match=words):
        device_kind("cuda")


def test_cudnn_attention_is_off_only_while_the_encoder_runs():
    with without_cudnn_attention():
        assert not torch.backends.cuda.cudnn_sdp_enabled()
    assert torch.backends.cuda.cudnn_sdp_enabled()


@pytest.mark.parametrize(("asked", "expected"), [("", 4), ("0", 4), ("2", 2), ("3,1", 3), ("64", 4), ("many", 4)])
def test_threads_keep_within_the_allowed_cores_and_what_the_user_asks(monkeypatch, asked, expected):
    monkeypatch.setattr("kgbuild.nn.threads._available", lambda: 4)
    monkeypatch.setenv("OMP_NUM_THREADS", asked)
    assert n_cores() == expected
