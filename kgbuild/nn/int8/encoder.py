"""BERT with int8 matrices and fused attention."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from kgbuild.nn.int8.graph import FLOAT, FUSED, Graph, Weights, int8_matrix
from kgbuild.nn.pieces import Floats, Pieces

_BERT = "encoder.bert"
# GELU gives next to nothing below zero, so few of a byte's levels are spent on that.
_LOWEST_GELU, _GELU_ZERO = -0.17, 12


class _Layers(Graph):
    """Values are [1, n_pieces, width]."""

    def __init__(self, shape: Mapping[str, Any], weights: Weights) -> None:
        super().__init__(weights)
        self._n_heads, self._epsilon = shape["num_attention_heads"], shape.get("layer_norm_eps", 1e-12)
        self.states = self.normalised("embedded", f"{_BERT}.embeddings.LayerNorm", self._epsilon)
        for number in range(shape["num_hidden_layers"]):
            self.states = self._layer(self.states, f"{_BERT}.encoder.layer.{number}")

    def _layer(self, inputs: str, block: str) -> str:
        mixed = self._attention(inputs, f"{block}.attention.self")
        projected = self.int8_linear(mixed, f"{block}.attention.output.dense")
        attended = self._residual(projected, inputs, f"{block}.attention.output")
        wide = self.gelu(self.int8_linear(attended, f"{block}.intermediate.dense"))
        return self._residual(self._narrowed(wide, f"{block}.output.dense"), attended, f"{block}.output")

    def _attention(self, inputs: str, block: str) -> str:
        weight, bias = (
            np.concatenate([self.weights[f"{block}.{name}.{part}"] for name in ("query", "key", "value")])
            for part in ("weight", "bias")
        )
        matrix, matrix_scale = int8_matrix(weight)
        levels, scale, zero = self.add_with_outputs(3, "DynamicQuantizeLinear", inputs)
        operands = levels, matrix, bias, scale, matrix_scale, "", zero
        return self.add("QAttention", *operands, num_heads=self._n_heads, domain=FUSED)

    def _narrowed(self, wide: str, layer: str) -> str:
        """A few pieces have huge values here, so each is rounded on a scale of its own."""
        top = self.add("ReduceMax", wide, [-1])
        scale = self.add("Max", self.add("Div", top, 255.0 - _GELU_ZERO), -_LOWEST_GELU / _GELU_ZERO)
        flat, zero = self.add("Reshape", scale, [-1]), np.array(_GELU_ZERO, np.uint8)
        levels = self.add("QuantizeLinear", wide, flat, self.add("Expand", zero, self.add("Shape", flat)), axis=1)
        matrix, matrix_scale = int8_matrix(self.weights[f"{layer}.weight"])
        product = self.add("MatMulIntegerToFloat", levels, matrix, scale, matrix_scale, zero, domain=FUSED)
        return self.add("Add", product, self.weights[f"{layer}.bias"])

    def _residual(self, projected: str, skipped: str, block: str) -> str:
        return self.normalised(self.add("Add", projected, skipped), f"{block}.LayerNorm", self._epsilon)


class Int8Encoder:
    def __init__(self, shape: Mapping[str, Any], weights: Weights) -> None:
        """`shape` has the keys of BERT's config, and `weights` are a `Network`'s."""
        width, n_layers = len(weights["encoder.after_space"]), sum(name.endswith("query.bias") for name in weights)
        is_as_stated = (width, n_layers) == (shape["hidden_size"], shape["num_hidden_layers"])
        if not is_as_stated or width % shape["num_attention_heads"]:
            raise ValueError(f"its weights have {n_layers} layers of width {width}, which its settings do not fit")
        graph = _Layers(shape, weights)
        self._session = graph.session({"embedded": (FLOAT, [1, "n_pieces", width])}, [graph.states])
        self._words, places, kinds = (
            weights[f"{_BERT}.embeddings.{table}_embeddings.weight"] for table in ("word", "position", "token_type")
        )
        self._places, self._after_space = places + kinds[0], weights["encoder.after_space"]

    def __call__(self, text: Pieces) -> Floats:
        """[n_pieces, hidden_width]"""
        embedded = self._words[text.ids] + self._places[: len(text)]
        embedded[text.after_space > 0] += self._after_space
        # A copy, as the result would otherwise pin a block of the runtime's arena.
        states: Floats = self._session.run(None, {"embedded": embedded[None]})[0][0].copy()
        return states
