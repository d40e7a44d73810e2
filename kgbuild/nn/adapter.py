"""Low-rank adapters (Hu et al. 2021): BERT's matrices are frozen, and a small correction to each is trained.

The frozen matrices are rounded to seven bits, in training and in use, so that a CPU can train through them in int8.
"""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.nn.int8_training import Int8Product, seven_bits

_DOWN, _UP = ".down", ".up"
_GAIN = 2.0


def _rounded(weight: Tensor) -> Tensor:
    return torch.mul(*seven_bits(weight.detach()))


class AdaptedLinear(nn.Module):
    def __init__(self, linear: nn.Linear, rank: int, int8: bool) -> None:
        super().__init__()
        self.weight, self.bias = nn.Parameter(_rounded(linear.weight), requires_grad=False), linear.bias
        self.down = nn.Parameter(torch.empty(rank, linear.in_features).uniform_(-1, 1) / linear.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(linear.out_features, rank))
        self._int8 = Int8Product(self.weight) if int8 else None

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2)
        frozen = self._int8(rows, self.bias) if self._int8 else functional.linear(rows, self.weight, self.bias)
        adapted = frozen.addmm_(
            functional.linear(rows, self.down).to(frozen.dtype), self.up.T.to(frozen.dtype), alpha=_GAIN
        )
        return adapted.view(*inputs.shape[:-1], len(self.up))


def add_adapters(bert: nn.Module, rank: int, int8: bool) -> None:
    """Freeze every matrix of `bert`, and adapt those of its layers. Biases and layer norms are still trained."""
    for module in list(bert.modules()):
        for name, child in module.named_children():
            if isinstance(child, nn.Linear) and child.bias is not None:
                setattr(module, name, AdaptedLinear(child, rank, int8))
            elif isinstance(child, nn.Embedding):
                child.requires_grad_(False)


def rank_of(trained: Mapping[str, Tensor]) -> int:
    return next(len(trained[name]) for name in trained if name.endswith(_DOWN))


def merged(published: Mapping[str, Tensor], trained: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """The weights of a network with no adapters that computes the same."""
    weights = {**published, **trained}
    for layer in [name.removesuffix(_DOWN) for name in trained if name.endswith(_DOWN)]:
        up, down = weights.pop(layer + _UP), weights.pop(layer + _DOWN)
        weights[f"{layer}.weight"] = torch.addmm(_rounded(weights[f"{layer}.weight"]), up, down, alpha=_GAIN)
    return weights
