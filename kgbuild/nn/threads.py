"""kgbuild's own threads. Limits are set on them alone, so that the process's torch settings stay the user's."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import torch
from threadpoolctl import threadpool_limits


def pool(name: str, n_threads: int = 1) -> ThreadPoolExecutor:
    """Threads in which torch uses one core each. Its sums then have one order, however many cores there are."""
    return _pool(name, n_threads, os.getpid())


@cache
def _pool(name: str, n_threads: int, process: int) -> ThreadPoolExecutor:
    """A forked process inherits no threads, and needs a pool of its own."""
    return ThreadPoolExecutor(n_threads, f"kgbuild-{name}", _keep_to_one_core)


def _keep_to_one_core() -> None:
    torch.get_num_threads()  # torch sets up a thread on its first call, which would undo the limit.
    threadpool_limits(1, user_api="openmp")
