import pytest
import torch

from kgbuild.core.errors import KgbuildError
from kgbuild.model import devices
from kgbuild.model.devices import device_kind
from kgbuild.nn.threads import n_cores


@pytest.fixture
def gpu(monkeypatch):
    """A machine with a driver, on which torch calls a GPU available."""
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(devices, "_has_driver", lambda: True)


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
    assert device_kind("auto") == "cpu"
    with pytest.raises(KgbuildError, match="no CUDA GPU"):
        device_kind("cuda")


@pytest.mark.parametrize(("asked", "expected"), [("", 4), ("0", 4), ("2", 2), ("3,1", 3), ("64", 4), ("many", 4)])
def test_threads_keep_within_the_allowed_cores_and_what_the_user_asks(monkeypatch, asked, expected):
    monkeypatch.setattr("loky.cpu_count", lambda: 4)
    monkeypatch.setenv("OMP_NUM_THREADS", asked)
    assert n_cores() == expected
