"""The encoder as an ONNX Runtime graph with int8 matrices, for one text at a time.

Each piece's activations are rounded on a scale of their own. The runtime's dynamic quantisation has one scale for the
whole input, which BERT's few huge activations make three times as inexact.
"""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

import torch
from onnx import NodeProto, TensorProto, helper, numpy_helper
from torch import Tensor
from transformers import BertConfig

from kgbuild.nn.int8_training import seven_bits
from kgbuild.nn.pieces import Pieces

# Otherwise ONNX Runtime reports to its makers as soon as it is loaded.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

_BERT, _FUSED = "encoder.bert", "com.microsoft"
_LOWEST_GELU = -0.17


class _Rounded(NamedTuple):
    levels: str
    scale: str
    zero: Tensor


class _Graph:
    """Values are [1, n_pieces, width], and go by their names."""

    def __init__(self, config: BertConfig, weights: Mapping[str, Tensor]) -> None:
        self._config, self._weights = config, weights
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | Tensor, **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, value: Tensor) -> str:
        self.constants.append(numpy_helper.from_array(value.detach().numpy(), f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def rounded(self, inputs: str, after_gelu: bool = False) -> _Rounded:
        """GELU gives next to nothing below zero, so there few levels are spent on that."""
        zero = 12 if after_gelu else 128
        top = self.add("ReduceMax", inputs if after_gelu else self.add("Abs", inputs), axes=[2])
        least = torch.tensor(-_LOWEST_GELU / zero if after_gelu else 1e-9)
        scale = self.add("Max", self.add("Div", top, torch.tensor(255.0 - zero)), least)
        flat = self.add("Reshape", scale, torch.tensor([-1]))
        zeros = self.add("Expand", torch.tensor(zero, dtype=torch.uint8), self.add("Shape", flat))
        levels = self.add("QuantizeLinear", inputs, flat, zeros, axis=1)
        return _Rounded(levels, scale, torch.tensor(zero, dtype=torch.uint8))

    def product(self, inputs: _Rounded, layer: str) -> str:
        """Without the bias, which the next operator adds."""
        levels, scale = seven_bits(self._weights[f"{layer}.weight"])
        return self.add(
            "MatMulIntegerToFloat", inputs.levels, levels.T, inputs.scale, scale[:, 0], inputs.zero, domain=_FUSED
        )

    def normalised(self, inputs: str, layer: str) -> str:
        gain, bias = self._weights[f"{layer}.weight"], self._weights[f"{layer}.bias"]
        return self.add("LayerNormalization", inputs, gain, bias, epsilon=self._config.layer_norm_eps)

    def attention(self, inputs: str, block: str) -> str:
        rounded, layers = self.rounded(inputs), [f"{block}.{name}" for name in ("query", "key", "value")]
        projected = [self.product(rounded, layer) for layer in layers]
        bias = torch.cat([self._weights[f"{layer}.bias"] for layer in layers])
        return self.add(
            "MultiHeadAttention", *projected, bias, num_heads=self._config.num_attention_heads, domain=_FUSED
        )

    def residual(self, inputs: _Rounded, skipped: str, block: str) -> str:
        projected = self.add("Add", self.product(inputs, f"{block}.dense"), self._weights[f"{block}.dense.bias"])
        return self.normalised(self.add("Add", projected, skipped), f"{block}.LayerNorm")

    def layer(self, inputs: str, block: str) -> str:
        mixed = self.attention(inputs, f"{block}.attention.self")
        attended = self.residual(self.rounded(mixed), inputs, f"{block}.attention.output")
        widened = self.product(self.rounded(attended), f"{block}.intermediate.dense")
        wide = self.add("BiasGelu", widened, self._weights[f"{block}.intermediate.dense.bias"], domain=_FUSED)
        return self.residual(self.rounded(wide, after_gelu=True), attended, f"{block}.output")


def _serialised(config: BertConfig, weights: Mapping[str, Tensor]) -> bytes:
    graph = _Graph(config, weights)
    states = graph.normalised("embedded", f"{_BERT}.embeddings.LayerNorm")
    for number in range(config.num_hidden_layers):
        states = graph.layer(states, f"{_BERT}.encoder.layer.{number}")
    shape: list[int | str] = [1, "n_pieces", config.hidden_size]
    inputs, outputs = ([helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)] for name in ("embedded", states))
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        ir_version=8,
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
    )
    serialised: bytes = model.SerializeToString()
    return serialised


class Int8Encoder:
    """Each call uses one thread, and several threads may call at once."""

    def __init__(self, config: BertConfig, weights: Mapping[str, Tensor]) -> None:
        """`weights` are a `Network`'s."""
        onnxruntime.disable_telemetry_events()  # For Windows, which ignores the variable.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The runtime would fuse the sums with the layer norms, into a kernel that is slower than its parts.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.enable_mem_pattern = False  # It would keep a plan for each length.
        self._session = onnxruntime.InferenceSession(_serialised(config, weights), options, ["CPUExecutionProvider"])
        self._words, places, kinds = (
            weights[f"{_BERT}.embeddings.{table}_embeddings.weight"].numpy()
            for table in ("word", "position", "token_type")
        )
        self._places, self._after_space = places + kinds[0], weights["encoder.after_space"].numpy()

    def __call__(self, text: Pieces) -> Tensor:
        """[n_pieces, hidden_width]"""
        embedded = self._words[text.ids] + self._places[: len(text)]
        embedded[text.after_space > 0] += self._after_space
        # A copy, as the result would otherwise pin a block of the runtime's arena.
        return torch.from_numpy(self._session.run(None, {"embedded": embedded[None]})[0][0].copy())
