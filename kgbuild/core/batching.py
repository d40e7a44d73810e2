"""Batches that are measured by the size of their items, and not only by their number."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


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


def one_ahead(items: Iterable[T]) -> Iterator[T]:
    """Each item only once the next has been made, so that work which making it starts can go on meanwhile."""
    ready: list[T] = []
    for item in items:
        yield from ready
        ready = [item]
    yield from ready
