"""Putting items together: by a key, in runs of neighbours, or in batches that are measured by their size."""

import sys
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def grouped(items: Iterable[T], key: Callable[[T], R]) -> defaultdict[R, list[T]]:
    groups = defaultdict[R, list[T]](list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def runs_of(items: Iterable[T], goes_on: Callable[[list[T], T], object]) -> list[list[T]]:
    """An item joins the run before it if `goes_on(run, item)`, and otherwise starts one."""
    runs: list[list[T]] = []
    for item in items:
        if runs and goes_on(runs[-1], item):
            runs[-1].append(item)
        else:
            runs.append([item])
    return runs


def batches_of(
    items: Iterable[T], size_of: Callable[[T], int], full_size: int, most_items: int = sys.maxsize
) -> Iterator[list[T]]:
    """A batch ends with the item that brings it to `full_size`, or to `most_items`. None is empty."""
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= full_size or len(batch) >= most_items:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def map_ahead(function: Callable[[T], R], items: Iterable[T], executor: Executor, n_ahead: int) -> Iterator[R]:
    """As `executor.map`, which would read all the items first. This reads only `n_ahead` past the one that is due."""
    waiting = deque[Future[R]]()
    try:
        for item in items:
            waiting.append(executor.submit(function, item))
            if len(waiting) > n_ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
