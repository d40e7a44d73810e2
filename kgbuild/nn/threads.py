"""kgbuild's own threads. Limits are set on them alone, so that the process's torch settings stay the user's."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

import loky

T = TypeVar("T")


def n_cores() -> int:
    """Those that the process may use, within a container's quota and within `OMP_NUM_THREADS`."""
    available, asked = _available(), os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return int(min(available, int(asked) or available) if asked.isdecimal() else available)


@cache
def _available() -> int:
    """Asked for each batch, and the answer takes reading several files."""
    return int(loky.cpu_count())


def on_each_core(function: Callable[..., T], *arguments: Iterable[Any]) -> list[T]:
    """As `map`, for a function that spends its time outside Python."""
    return list(pool("cores", n_cores()).map(function, *arguments))


def pool(name: str, n_threads: int = 1) -> ThreadPoolExecutor:
    return _pool(name, n_threads, None, os.getpid())


def torch_pool(name: str) -> ThreadPoolExecutor:
    """A thread in which torch uses one core. Its sums then have one order, however many cores there are."""
    return _pool(name, 1, _keep_to_one_core, os.getpid())


@cache
def _pool(name: str, n_threads: int, prepare: Callable[[], None] | None, process: int) -> ThreadPoolExecutor:
    """A forked process inherits no threads, and needs a pool of its own."""
    return ThreadPoolExecutor(n_threads, f"kgbuild-{name}", prepare)


def _keep_to_one_core() -> None:
    import torch
    from threadpoolctl import threadpool_limits

    torch.get_num_threads()  # torch sets up a thread on its first call, which would undo the limit.
    threadpool_limits(1, user_api="openmp")
