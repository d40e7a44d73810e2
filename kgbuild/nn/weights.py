"""Weights on disk: safetensors, with large matrices as int8 and one scale a row."""

from collections.abc import Iterator, Mapping

import torch
from safetensors.torch import load, save
from torch import Tensor

_SCALE = ".scale"
_SMALLEST_QUANTISED = 10_000


def pack(weights: dict[str, Tensor]) -> bytes:
    stored = {}
    for name, weight in weights.items():
        weight = weight.detach().cpu().contiguous()
        if weight.dim() == 2 and weight.numel() >= _SMALLEST_QUANTISED:
            scale = weight.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
            stored[name + _SCALE] = scale
            weight = (weight / scale).round().to(torch.int8)
        stored[name] = weight
    return save(stored)


class Unpacked(Mapping[str, Tensor]):
    """Each weight in fp32, made only when it is asked for: an int8 runtime never holds them all."""

    def __init__(self, data: bytes) -> None:
        self._stored = load(data)

    def __getitem__(self, name: str) -> Tensor:
        weight = self._stored[name]
        return weight * self._stored[name + _SCALE] if weight.dtype == torch.int8 else weight

    def __iter__(self) -> Iterator[str]:
        return (name for name in self._stored if not name.endswith(_SCALE))

    def __len__(self) -> int:
        return sum(1 for _ in self)
