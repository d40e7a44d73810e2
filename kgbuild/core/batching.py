"""Batches that are measured by the size of their items, and not only by their number."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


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
    for item in items:
        waiting.append(executor.submit(function, item))
        if len(waiting) > n_ahead:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()
