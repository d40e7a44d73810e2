"""Weights on disk: safetensors, with large matrices as int8 and one scale a row."""

import torch
from safetensors.torch import load, save
from torch import Tensor

_SCALE = ".scale"
_SMALLEST_QUANTISED = 50_000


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


def unpack(data: bytes) -> dict[str, Tensor]:
    stored = load(data)
    return {
        name: weight * stored[name + _SCALE] if weight.dtype == torch.int8 else weight
        for name, weight in stored.items()
        if not name.endswith(_SCALE)
    }
