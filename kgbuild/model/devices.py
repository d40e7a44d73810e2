"""Whether to run on a GPU. Importing torch takes seconds, so it is asked only where there is a driver for one."""

import ctypes
import sys
from functools import cache
from pathlib import Path
from typing import Literal

from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import say


def device_kind(name: str) -> Literal["cpu", "cuda"]:
    if name not in ("auto", "cpu", "cuda"):
        raise KgbuildError(f"There is no device '{name}'. Use auto, cpu or cuda.")
    if name == "cpu" or (name == "auto" and "torch" not in sys.modules and not _has_driver()):
        return "cpu"
    import torch

    fault = _fault_of_gpu() if torch.cuda.is_available() else "torch finds no CUDA GPU here"
    if fault and name == "cuda":
        raise KgbuildError(f"The device is cuda, but {fault}. Use --device cpu or --device auto.")
    if fault and _has_driver():
        _say_once(f"Using the CPU: {fault}.")
    return "cpu" if fault else "cuda"


_say_once = cache(say)


def _has_driver() -> bool:
    """torch for AMD's GPUs calls them cuda too."""
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return Path("/dev/kfd").exists()
    return True


def _fault_of_gpu() -> str | None:
    """torch calls a GPU available even if it was built with no code for it, or if another program has filled it."""
    import torch

    try:
        torch.ones(1, device="cuda").add(1).item()
    except (RuntimeError, AssertionError) as error:
        return f"this torch cannot use the GPU ({str(error).strip().partition(chr(10))[0]})"
    return None
