"""torch's weights to and from the bytes that `stored_weights` describes."""

import torch
from safetensors.torch import save
from torch import Tensor

from kgbuild.nn.stored_weights import SCALE, StoredWeights

_SMALLEST_QUANTISED = 5_000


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


def unpack(data: bytes) -> dict[str, Tensor]:
    return {name: torch.from_numpy(weight) for name, weight in StoredWeights(data).items()}
