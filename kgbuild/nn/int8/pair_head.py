"""What `nn.extended_head.ExtendedHead` computes, with its threshold."""

import numpy as np

from kgbuild.nn.arrays import NO_DENIAL_OUTPUT, PairHead, Pairs, PairScores
from kgbuild.nn.int8.graph import FLOAT, INTEGER, Graph, Inputs, Weights
from kgbuild.nn.pair_layout import GAP_BUCKETS, MOST_BREAKS, ROLE_WIDTH
from kgbuild.nn.pieces import N_BREAK_KINDS, Floats, Ints

_NORM_EPSILON = 1e-5


class _Pairs(Graph):
    def __init__(self, weights: Weights, head: PairHead) -> None:
        super().__init__(weights)
        self._head = head
        self._gap_start = self.add("Add", self.add("Min", *self._at_both_ends("last")), 1)
        gap_end = self.add("Max", *self._at_both_ends("first"))
        self._gap_end, gap = self.add("Max", gap_end, self._gap_start), self.add("Sub", gap_end, self._gap_start)
        between = self.add(
            "Div",
            self._over_gap(self.int8_linear("states", f"{self._head}.between")),
            self.column(self.floats(self.add("Max", gap, 1))),
        )
        summed = self.total(*self._mentions(), between, *self._layout(gap))
        alone = self.gelu(self.normalised(summed, f"{self._head}.norm", _NORM_EPSILON))
        mixed = self.gelu(self.total(self.int8_linear(alone, f"{self._head}.mix"), *self._rivals(alone)))
        self.outputs = self._passing(self.add("Add", alone, mixed))

    def _at_both_ends(self, by_mention: str) -> tuple[str, str]:
        return self.rows(by_mention, "subject"), self.rows(by_mention, "object")

    def _over_gap(self, by_piece: str) -> str:
        running = self.running_sums(by_piece)
        return self.add("Sub", self.rows(running, self._gap_end), self.rows(running, self._gap_start))

    def _mentions(self) -> list[str]:
        running, stop, sentence = self.running_sums("states"), self.add("Add", "last", 1), self.rows("states", [0])
        summed = self.add("Sub", self.rows(running, stop), self.rows(running, "first"))
        fused = self.add("Tanh", self.add("Mul", summed, sentence))
        mean = self.add("Div", summed, self.column(self.floats(self.add("Sub", stop, "first"))))
        mentions = self.add("Concat", fused, mean, self.rows("states", "first"), self.rows("states", "last"), axis=1)
        subjects, objects = (self.int8_linear(mentions, f"{self._head}.{role}") for role in ("subject", "object"))
        squashed = self.rows(self.add("Tanh", subjects), "subject"), self.rows(self.add("Tanh", objects), "object")
        in_context = self.add("Add", subjects, self.linear(self.add("Tanh", sentence), f"{self._head}.sentence"))
        product = self.int8_linear(self.add("Mul", *squashed), f"{self._head}.product")
        return [self.rows(in_context, "subject"), self.rows(objects, "object"), product]

    def _layout(self, gap: str) -> list[str]:
        """The three counts of breaks index one table of their summed vectors."""
        backwards = self.add("Cast", self.add("Greater", *self._at_both_ends("first")), to=INTEGER)
        lowest, highest = GAP_BUCKETS[0], GAP_BUCKETS[-1] + 1
        buckets = np.searchsorted(GAP_BUCKETS, np.arange(lowest, highest + 1))
        bucket = self.rows(2 * buckets, self.add("Sub", self.add("Clip", gap, lowest, highest), lowest))
        counts = np.array(list(np.ndindex(*[MOST_BREAKS + 1] * N_BREAK_KINDS)))
        counted = counts + np.arange(N_BREAK_KINDS) * (MOST_BREAKS + 1)
        table = self.weights[f"{self._head}.breaks.weight"][2 * counted[:, None] + np.arange(2)[:, None]].sum(2)
        place_values = 2 * (MOST_BREAKS + 1) ** np.arange(N_BREAK_KINDS)[::-1]
        row = self.add("MatMul", self.add("Min", self._over_gap("breaks"), MOST_BREAKS), place_values)
        return [
            self.rows(self.weights[f"{self._head}.gap.weight"], self.add("Add", bucket, backwards)),
            self.rows(table.reshape(2 * len(counts), -1), self.add("Add", row, backwards)),
        ]

    def _rivals(self, alone: str) -> list[str]:
        """Softplus rises, so it can wait until each mention has its maximum."""
        led, ended = self.halves(self.int8_linear(alone, f"{self._head}.roles"))
        as_subject, as_object = self._strongest(led, "subject"), self._strongest(ended, "object")
        empty = self._by_row_of("breaks", 0.0)
        placed = self.add("ScatterND", empty, self.column("first"), as_subject, reduction="add")
        between = self.add("Log", self.add("Add", self.add("Relu", self._over_gap(placed)), 1.0))
        roles = self.add("Concat", as_subject, as_object, axis=1)
        of_subject, of_object, of_between = np.split(
            self.weights[f"{self._head}.rivals.weight"], [2 * ROLE_WIDTH, 4 * ROLE_WIDTH], axis=1
        )
        return [
            self.rows(
                self.add("Gemm", roles, of_subject, self.weights[f"{self._head}.rivals.bias"], transB=1), "subject"
            ),
            self.rows(self.add("Gemm", roles, of_object, transB=1), "object"),
            self.add("Gemm", between, of_between, transB=1),
        ]

    def _strongest(self, signals: str, mention: str) -> str:
        empty = self._by_row_of("first", -1e4)
        return self.add("Softplus", self.add("ScatterND", empty, self.column(mention), signals, reduction="max"))

    def _by_row_of(self, table: str, value: float) -> str:
        return self.add("Expand", value, self.add("Concat", self.add("Shape", table, end=1), [ROLE_WIDTH], axis=0))

    def _passing(self, hidden: str) -> list[str]:
        weight = self.column(self.add("Mul", *self._at_both_ends("certainty")))
        scores = self.add("Mul", self.add("Sigmoid", self.linear(hidden, f"{self._head}.classify")), weight)
        passed = self.add("Transpose", self.add("NonZero", self.add("GreaterOrEqual", scores, "min_score")))
        if f"{self._head}.denial.weight" in self.weights:
            denial = self.add("Sigmoid", self.linear(hidden, f"{self._head}.denial"))
        else:
            denial = self.add("Add", self.add("Mul", weight, 0.0), NO_DENIAL_OUTPUT)
        return [passed, self.add("GatherND", scores, passed), denial]


class PairGraph:
    def __init__(self, hidden_width: int, weights: Weights, head: PairHead) -> None:
        graph = _Pairs(weights, head)
        inputs: Inputs = {
            "states": (FLOAT, ["n_pieces", hidden_width]),
            "breaks": (INTEGER, ["n_pieces", N_BREAK_KINDS]),
            **dict.fromkeys(("first", "last"), (INTEGER, ["n_mentions"])),
            "certainty": (FLOAT, ["n_mentions"]),
            **dict.fromkeys(("subject", "object"), (INTEGER, ["n_pairs"])),
            "min_score": (FLOAT, []),
        }
        self._session = graph.session(inputs, graph.outputs)

    def __call__(self, states: Floats, breaks: Ints, pairs: Pairs, min_score: float) -> PairScores:
        inputs = {"states": states, "breaks": breaks, "first": pairs.first, "last": pairs.last}
        inputs |= {"certainty": pairs.certainty, "subject": pairs.rows[:, 0], "object": pairs.rows[:, 1]}
        passed, scores, denials = self._session.run(None, inputs | {"min_score": np.array(min_score, np.float32)})
        pair, label = passed.T.copy()
        return PairScores(pair, label, scores.copy(), denials[pair, 0])
