"""Weights on disk: safetensors, with large matrices as int8 and one scale a row. Reading them needs no torch."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load

SCALE = ".scale"


class StoredWeights(Mapping[str, NDArray[Any]]):
    """Each weight in fp32, made only when it is asked for: an int8 runtime never holds them all."""

    def __init__(self, data: bytes) -> None:
        self._stored = load(data)

    def __getitem__(self, name: str) -> NDArray[Any]:
        weight = self._stored[name]
        return weight * self._stored[name + SCALE] if weight.dtype == np.int8 else weight

    def __iter__(self) -> Iterator[str]:
        return (name for name in self._stored if not name.endswith(SCALE))

    def __len__(self) -> int:
        return sum(1 for _ in self)
