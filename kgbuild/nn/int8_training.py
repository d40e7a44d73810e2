"""Training through a frozen matrix in int8, which an x86 processor multiplies twice as fast as fp32."""

from typing import Any

import torch
from torch import Tensor

# AVX2 sums two products in 16 bits, so one side must give up a bit.
_WEIGHT_LEVELS, _INPUT_LEVELS, _ZERO = 63, 127, 128
_ROW_STEP = 16


def seven_bits(weight: Tensor) -> tuple[Tensor, Tensor]:
    """Whole numbers [n_out, n_in] and a scale [n_out, 1], whose product is close to `weight`."""
    scale = weight.abs().amax(1, keepdim=True).clamp(min=1e-12) / _WEIGHT_LEVELS
    return (weight / scale).round().to(torch.int8), scale


class _Matrix:
    def __init__(self, weight: Tensor) -> None:
        levels, scale = seven_bits(weight.contiguous())
        self._packed = torch.ops.onednn.qlinear_prepack(levels, None)
        self._scale, self._zeros = scale[:, 0], torch.zeros(len(weight), dtype=torch.int64)
        self._sums = (levels * scale).sum(1)

    def times(self, rows: Tensor) -> Tensor:
        """`rows @ weight.T`, with each row rounded to 255 steps of its own range."""
        low, high = rows.amin(1, keepdim=True), rows.amax(1, keepdim=True)
        middle, step = (high + low) / 2, (high - low).clamp(min=1e-20) / (2 * _INPUT_LEVELS)
        # oneDNN builds and keeps a kernel for each shape.
        levels = torch.empty(len(rows) + -len(rows) % _ROW_STEP, rows.shape[1], dtype=torch.uint8)
        levels[: len(rows)] = (rows * step.reciprocal()).add_(_ZERO + 0.5 - middle / step)
        product: Tensor = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, _ZERO, self._packed, self._scale, self._zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return product[: len(rows)].mul_(step).addcmul_(middle, self._sums).detach()


class _Linear(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor, bias: Tensor, matrix: _Matrix, transposed: _Matrix) -> Tensor:
        ctx.transposed = transposed
        return matrix.times(rows) + bias

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None, None]:
        return ctx.transposed.times(gradient), gradient.sum(0), None, None


class Int8Product:
    def __init__(self, weight: Tensor) -> None:
        self._both_ways = _Matrix(weight.detach()), _Matrix(weight.detach().T)

    def __call__(self, rows: Tensor, bias: Tensor) -> Tensor:
        outputs: Tensor = _Linear.apply(rows, bias, *self._both_ways)
        return outputs
