"""torch's weights to and from the bytes that `stored_weights` describes."""

from collections.abc import Iterator, Mapping

import torch
from safetensors.torch import save
from torch import Tensor

from kgbuild.nn.stored_weights import SCALE, StoredWeights

_SMALLEST_QUANTISED = 10_000


def pack(weights: dict[str, Tensor]) -> bytes:
    stored = {}
    for name, weight in weights.items():
        weight = weight.detach().cpu().contiguous()
        if weight.dim() == 2 and weight.numel() >= _SMALLEST_QUANTISED:
            scale = weight.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
            stored[name + SCALE] = scale
            weight = (weight / scale).round().to(torch.int8)
        stored[name] = weight
    return save(stored)


class Unpacked(Mapping[str, Tensor]):
    def __init__(self, data: bytes) -> None:
        self._stored = StoredWeights(data)

    def __getitem__(self, name: str) -> Tensor:
        return torch.from_numpy(self._stored[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)
