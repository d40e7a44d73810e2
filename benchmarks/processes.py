"""Measuring in a process of its own, so that imports and peak memory belong to one contender."""

import multiprocessing
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

_UNITS_A_MEGABYTE = 1e6 if sys.platform == "darwin" else 1e6 / 1024


class Cost(NamedTuple):
    processor_seconds: float
    seconds: float
    megabytes: float


def in_new_process(function: Callable[..., T], *arguments: Any) -> T:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _UNITS_A_MEGABYTE


def cost_of(command: list[str], folder: Path) -> Cost | None:
    """None if it fails."""
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    return None if status else Cost(usage.ru_utime + usage.ru_stime, seconds, usage.ru_maxrss / _UNITS_A_MEGABYTE)
