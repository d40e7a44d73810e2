"""Whether to run on a GPU. Importing torch takes seconds, so it is asked only where there is a driver for one."""

import ctypes
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import say

_PCI_DEVICES = Path("/sys/bus/pci/devices")
_NVIDIA, _DISPLAY_CLASS = "0x10de", "0x03"
_OTHER_TORCH = "a torch that suits the driver, as by `uv pip install --torch-backend auto --reinstall torch`"


def device_kind(name: str) -> Literal["cpu", "cuda"]:
    if name not in ("auto", "cpu", "cuda"):
        raise KgbuildError(f"There is no device '{name}'. Use auto, cpu or cuda.")
    if name == "cpu":
        return "cpu"
    # torch for AMD's GPUs calls them cuda too.
    has_driver = _driver_version() is not None or Path("/dev/kfd").exists()
    fault = _fault_of_torch() if has_driver or name == "cuda" or "torch" in sys.modules else _no_gpu()
    if fault and name == "cuda":
        raise KgbuildError(f"The device is cuda, but {fault}. To go on without it, give --device cpu.")
    if fault and (has_driver or _has_nvidia_card()):
        _say_once(f"Using the CPU: {fault}. With --device cpu, this is not said.")
    return "cpu" if fault else "cuda"


_say_once = cache(say)


def _driver_version() -> int | None:
    """The newest major version of CUDA that NVIDIA's driver runs."""
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return None
    version = ctypes.c_int()
    driver.cuDriverGetVersion(ctypes.byref(version))
    return version.value // 1000


def _has_nvidia_card() -> bool:
    """Linux lists a card that has no driver too."""
    cards = (vendor.parent for vendor in _PCI_DEVICES.glob("*/vendor") if vendor.read_text().strip() == _NVIDIA)
    return any((card / "class").read_text().startswith(_DISPLAY_CLASS) for card in cards)


def _no_gpu() -> str:
    if _driver_version() is None and _has_nvidia_card():
        return "the NVIDIA card has no driver here. Install NVIDIA's driver or, in Docker, add --gpus all"
    return "torch finds no CUDA GPU here"


def _fault_of_torch() -> str | None:
    """Why it cannot use a GPU, and what mends that."""
    if not find_spec("torch"):
        return "a GPU needs torch, which is not installed. Run `pip install .` in kgbuild's folder"
    import torch

    if not torch.cuda.is_available():
        if (driver := _driver_version()) and not torch.version.cuda:
            return f"this torch was built without CUDA, as the default one for Windows is. Install {_OTHER_TORCH}"
        if driver and torch.version.cuda and driver < int(torch.version.cuda.partition(".")[0]):
            return (
                f"this torch needs CUDA {torch.version.cuda}, and NVIDIA's driver runs only CUDA {driver}. "
                f"Update the driver (CUDA 13 needs version 580), or install {_OTHER_TORCH}"
            )
        return _no_gpu()
    # torch calls a GPU available even if it was built with no code for it, or if another program has filled it.
    try:
        torch.ones(1, device="cuda").add(1).item()
    except (RuntimeError, AssertionError) as error:
        cause = str(error).strip().partition("\n")[0]
        remedy = "Stop other programs that use it" if "memory" in cause else f"Install {_OTHER_TORCH}"
        return f"this torch cannot use the GPU ({cause}). {remedy}"
    return None
