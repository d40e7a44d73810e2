"""BERT with int8 matrices and fused attention. `nn.encoder` explains `heading_layers`."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from kgbuild.nn.int8.graph import FLOAT, FUSED, Graph, Weights, int8_matrix
from kgbuild.nn.pieces import Floats, Pieces
from kgbuild.nn.threads import n_cores, on_each_core

_BERT = "encoder.bert"
# GELU gives next to nothing below zero, so few of a byte's levels are spent on that.
_LOWEST_GELU, _GELU_ZERO = -0.17, 12
# A core takes this many passages in a row, which mostly have the same headings.
_MOST_IN_A_ROW = 32


class _Layers(Graph):
    """Values are [1, n_pieces, width]."""

    def __init__(self, shape: Mapping[str, Any], weights: Weights, layers: range, has_past: bool = False) -> None:
        """With `has_past`, each layer takes the keys and values of earlier pieces, and gives them back with its own."""
        super().__init__(weights)
        self._n_heads, self._epsilon = shape["num_attention_heads"], shape.get("layer_norm_eps", 1e-12)
        self._has_past = has_past
        self.inputs: dict[str, tuple[int, list[int | str]]] = {"states": (FLOAT, [1, "n_pieces", shape["hidden_size"]])}
        self._presents: list[str] = []
        states = "states" if layers.start else self.normalised("states", f"{_BERT}.embeddings.LayerNorm", self._epsilon)
        for number in layers:
            states = self._layer(states, f"{_BERT}.encoder.layer.{number}")
        self.outputs = [states, *self._presents]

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
        if not self._has_past:
            return self.add("QAttention", *operands, num_heads=self._n_heads, domain=FUSED)
        past = f"past{len(self._presents)}"
        self.inputs[past] = FLOAT, [2, 1, self._n_heads, "n_earlier", "head_width"]
        mixed, present = self.add_with_outputs(
            2, "QAttention", *operands, "", past, num_heads=self._n_heads, domain=FUSED
        )
        self._presents.append(present)
        return mixed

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


class _Part(NamedTuple):
    """A heading, or the rest of a passage, after the heading layers."""

    embedded: Floats
    states: Floats
    keys_and_values: list[Floats]
    """For each layer, its own and those of the parts before it."""


class Int8Encoder:
    def __init__(self, shape: Mapping[str, Any], weights: Weights) -> None:
        """`shape` has the keys of BERT's config, and `weights` are a `Network`'s."""
        width, n_layers = len(weights["encoder.after_space"]), sum(name.endswith("query.bias") for name in weights)
        is_as_stated = (width, n_layers) == (shape["hidden_size"], shape["num_hidden_layers"])
        if not is_as_stated or width % shape["num_attention_heads"]:
            raise ValueError(f"its weights have {n_layers} layers of width {width}, which its settings do not fit")
        n_lower, n_heads = min(shape.get("heading_layers", 0), n_layers - 1), shape["num_attention_heads"]
        lower = _Layers(shape, weights, range(n_lower), has_past=True)
        upper = _Layers(shape, weights, range(n_lower, n_layers))
        self._lower: Any = lower.session(lower.inputs, lower.outputs) if n_lower else None
        self._upper = upper.session(upper.inputs, upper.outputs)
        self._no_past = [np.zeros((2, 1, n_heads, 0, width // n_heads), np.float32)] * n_lower
        self._words, places, kinds = (
            weights[f"{_BERT}.embeddings.{table}_embeddings.weight"] for table in ("word", "position", "token_type")
        )
        self._places, self._after_space = places + kinds[0], weights["encoder.after_space"]

    def __call__(self, texts: Sequence[Pieces]) -> list[Floats]:
        """[n_pieces, hidden_width] for each, on all cores."""
        size = min(ceil(len(texts) / n_cores()), _MOST_IN_A_ROW) if self._lower and texts else 1
        rows = on_each_core(self._in_a_row, [texts[start : start + size] for start in range(0, len(texts), size)])
        return [states for row in rows for states in row]

    def _in_a_row(self, texts: Sequence[Pieces]) -> list[Floats]:
        encoded, parts = [], list[_Part]()
        for text in texts:
            states = self._words[text.ids] + self._places[: len(text)]
            states[text.after_space > 0] += self._after_space
            if self._lower:
                parts = self._parts(states, text.outer_heading_ends(), parts)
                states = np.concatenate([part.states for part in parts])
            # A copy, as the result would otherwise pin a block of the runtime's arena.
            encoded.append(self._upper.run(None, {"states": states[None]})[0][0].copy())
        return encoded

    def _parts(self, embedded: Floats, heading_ends: list[int], last: list[_Part]) -> list[_Part]:
        """What this passage starts with as the `last` one did is not computed again.

        Each part is a call of its own even where none is reused, so that its rounding never depends on the batch.
        """
        parts: list[_Part] = []
        for depth, own in enumerate(np.split(embedded, heading_ends)):
            if depth < len(last) and np.array_equal(own, last[depth].embedded):
                parts.append(last[depth])
                continue
            last, past = [], parts[-1].keys_and_values if parts else self._no_past
            inputs = {f"past{number}": earlier for number, earlier in enumerate(past)}
            states, *present = self._lower.run(None, inputs | {"states": own[None]})
            parts.append(_Part(own, states[0], present))
        return parts
