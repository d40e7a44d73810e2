"""BERT with int8 matrices and fused attention."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from kgbuild.nn.int8.graph import FLOAT, FUSED, Graph, Rounded, Weights
from kgbuild.nn.pieces import Floats, Pieces

_BERT = "encoder.bert"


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
        attended = self._residual(self.rounded(mixed), inputs, f"{block}.attention.output")
        widened = self.product(self.rounded(attended), self.weights[f"{block}.intermediate.dense.weight"])
        wide = self.add("BiasGelu", widened, self.weights[f"{block}.intermediate.dense.bias"], domain=FUSED)
        return self._residual(self.rounded(wide, after_gelu=True), attended, f"{block}.output")

    def _attention(self, inputs: str, block: str) -> str:
        rounded, layers = self.rounded(inputs), [f"{block}.{name}" for name in ("query", "key", "value")]
        projected = [self.product(rounded, self.weights[f"{layer}.weight"]) for layer in layers]
        bias = np.concatenate([self.weights[f"{layer}.bias"] for layer in layers])
        return self.add("MultiHeadAttention", *projected, bias, num_heads=self._n_heads, domain=FUSED)

    def _residual(self, inputs: Rounded, skipped: str, block: str) -> str:
        projected = self.product(inputs, self.weights[f"{block}.dense.weight"])
        summed = self.add("Add", self.add("Add", projected, self.weights[f"{block}.dense.bias"]), skipped)
        return self.normalised(summed, f"{block}.LayerNorm", self._epsilon)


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
