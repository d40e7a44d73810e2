"""What `nn.entity_head.EntityHead` computes, for only the spans that can be names, and with its threshold."""

import numpy as np

from kgbuild.nn.arrays import Spans
from kgbuild.nn.int8.graph import FLOAT, INTEGER, Graph, Inputs, Weights
from kgbuild.nn.pieces import Floats, Ints


class _Spans(Graph):
    def __init__(self, weights: Weights) -> None:
        super().__init__(weights)
        by_length = weights["entities.span_length"]
        fitting = self.add("NonZero", self.add("Less", np.arange(len(by_length)), self.column("max_lengths")))
        first, extra = self.rows(fitting, 0), self.rows(fitting, 1)
        last = self.add("Add", first, extra)
        opening, closing, running = self._by_piece()
        summed = self.add("Sub", self.rows(running, self.add("Add", last, 1)), self.rows(running, first))
        mean = self.add("Div", summed, self.column(self.add("Add", self.floats(extra), 1.0)))
        hidden = self.total(self.rows(opening, first), self.rows(closing, last), mean, self.rows(by_length, extra))
        self.outputs = self._passing(first, last, self.gelu(hidden))

    def _passing(self, first: str, last: str, hidden: str) -> list[str]:
        classes = self.add("Softmax", self.linear(hidden, "entities.classify"))
        is_likely = self.add("LessOrEqual", self.add("Gather", classes, 0, axis=1), "most_doubt")
        tables = [first, last, classes]
        if "entities.qualify.weight" in self.weights:
            tables.append(kinds := self.add("Sigmoid", self.linear(hidden, "entities.qualify")))
            best_kind = self.add("ReduceMax", kinds, [1], keepdims=0)
            is_likely = self.add("Or", is_likely, self.add("GreaterOrEqual", best_kind, "min_kind_score"))
        passed = self.rows(self.add("NonZero", is_likely), 0)
        return [self.rows(table, passed) for table in tables]

    def _by_piece(self) -> tuple[str, str, str]:
        padded = self.add("Pad", "states", [1, 0, 1, 0])
        neighbours = self.add(
            "Concat", self.add("Slice", padded, [0], [-1], [0]), self.add("Slice", padded, [1], [2**31], [0]), axis=1
        )
        opening = self.add("Slice", self.int8_linear(neighbours, "entities.opening"), [0], [-1], [0])
        closing = self.add("Slice", self.int8_linear(neighbours, "entities.closing"), [1], [2**31], [0])
        return opening, closing, self.running_sums(self.int8_linear("states", "entities.inside"))


class EntityGraph:
    def __init__(self, hidden_width: int, weights: Weights) -> None:
        graph = _Spans(weights)
        inputs: Inputs = {
            "states": (FLOAT, ["n_pieces", hidden_width]),
            "max_lengths": (INTEGER, ["n_pieces"]),
            "most_doubt": (FLOAT, []),
            "min_kind_score": (FLOAT, []),
        }
        self._session = graph.session(inputs, graph.outputs)

    def __call__(self, states: Floats, max_lengths: Ints, min_score: float, min_kind_score: float) -> Spans:
        """`max_lengths` is how many pieces a span may have that starts at each piece."""
        inputs = {"states": states, "max_lengths": max_lengths, "most_doubt": np.array(1 - min_score, np.float32)}
        inputs["min_kind_score"] = np.array(min_kind_score, np.float32)
        first, last, classes, *kinds = map(np.copy, self._session.run(None, inputs))
        return Spans(first, last, classes[:, 1:], kinds[0] if kinds else classes[:, :0])
