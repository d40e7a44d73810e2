"""Building a graph of ONNX operators from a network's weights."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kgbuild.nn.int8 import messages
from kgbuild.nn.int8.messages import Inputs as Inputs
from kgbuild.nn.pieces import Floats

# Otherwise ONNX Runtime reports to its makers as soon as it is loaded.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

Weights = Mapping[str, NDArray[Any]]
Value = str | int | float | list[int] | NDArray[Any]
"""The name of an input or of an operator's result, or else a constant."""

FLOAT, INTEGER = messages.TYPES["float32"], messages.TYPES["int64"]
FUSED = "com.microsoft"
# AVX2 sums two products in 16 bits, so one side must give up a bit.
_WEIGHT_LEVELS = 63


def int8_matrix(weight: Floats) -> tuple[NDArray[np.int8], Floats]:
    """From [n_out, n_in] to whole numbers [n_in, n_out] and a scale [n_out]."""
    scale = np.maximum(np.abs(weight).max(1), 1e-12) / np.float32(_WEIGHT_LEVELS)
    return np.round(weight / scale[:, None]).astype(np.int8).T, scale


class Graph:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def add(self, operator: str, *inputs: Value, **attributes: Any) -> str:
        return self.add_with_outputs(1, operator, *inputs, **attributes)[0]

    def add_with_outputs(self, count: int, operator: str, *inputs: Value, **attributes: Any) -> list[str]:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        outputs = [f"value{len(self._nodes)}.{number}" for number in range(count)]
        self._nodes.append(messages.node(operator, names, outputs, **attributes))
        return outputs

    def _constant(self, value: Value) -> str:
        array = np.asarray(value, np.float32 if isinstance(value, float) else None)
        self._constants.append(messages.constant(f"constant{len(self._constants)}", array))
        return str(self._constants[-1].name)

    def total(self, first: Value, *others: Value) -> str:
        return self.add("Sum", first, *others)

    def rows(self, table: Value, indices: Value) -> str:
        return self.add("Gather", table, indices)

    def column(self, vector: str) -> str:
        return self.add("Unsqueeze", vector, [1])

    def floats(self, integers: str) -> str:
        return self.add("Cast", integers, to=FLOAT)

    def halves(self, rows: str) -> list[str]:
        return self.add_with_outputs(2, "Split", rows, axis=1, num_outputs=2)

    def gelu(self, rows: str) -> str:
        return self.add("Gelu", rows, domain=FUSED)

    def linear(self, rows: str, layer: str) -> str:
        return self.add("Gemm", rows, self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"], transB=1)

    def normalised(self, rows: str, layer: str, epsilon: float) -> str:
        gain, bias = self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"]
        return self.add("LayerNormalization", rows, gain, bias, epsilon=epsilon)

    def running_sums(self, rows: str) -> str:
        """One row more than `rows`: row i is the sum of those before i."""
        return self.add("CumSum", self.add("Pad", rows, [1, 0, 0, 0]), 0)

    def int8_linear(self, rows: str, layer: str) -> str:
        """The runtime rounds all of `rows` on one scale, in one operator with the product."""
        levels, scale = int8_matrix(self.weights[f"{layer}.weight"])
        return self.add("DynamicQuantizeMatMul", rows, levels, scale, "", self.weights[f"{layer}.bias"], domain=FUSED)

    def session(self, inputs: Inputs, outputs: Sequence[str]) -> Any:
        """A call uses one thread, and several threads may call at once."""
        model = messages.model(self._nodes, self._constants, inputs, outputs, {"": 18, FUSED: 1})
        onnxruntime.disable_telemetry_events()  # For Windows, which ignores the variable.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The runtime would fuse the sums with the layer norms, into a kernel that is slower than its parts.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.enable_mem_pattern = False  # It would keep a plan for each length.
        return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
