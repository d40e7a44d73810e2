"""A model in torch: on a GPU, in training, and for the encoders and heads that have no int8 graph.

Passages of like length go through the network as a group. Thresholds are applied on the device, and what passes comes
back in one transfer for a whole batch.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from kgbuild.core.schema import Schema
from kgbuild.model.candidates import Candidates
from kgbuild.model.interface import Encoded, Model
from kgbuild.model.limits import MIN_QUALIFIER_SPAN_SCORE
from kgbuild.nn.arrays import NO_DENIAL_OUTPUT, NO_SCORES, PairHead, PairScores, Spans
from kgbuild.nn.network import Network, pair_batch
from kgbuild.nn.padding import padded
from kgbuild.nn.pieces import Floats, Ints, Pieces, WordPieces
from kgbuild.nn.threads import on_each_core, pool, torch_pool

T = TypeVar("T")

# On a CPU a passage goes alone, as padding would change the order of sums, and so the last digits of its scores.
GROUP_PIECES = {"cpu": 1, "cuda": 16_384}


class HeadModel(Model):
    """A SEF-BERT head. On its own it labels pairs in passages that something else has encoded."""

    def __init__(self, head: nn.Module, schema: Schema, max_chars: int) -> None:
        self._device = next(head.parameters()).device
        super().__init__(schema, max_chars, self._device.type)
        self.heads, self.group_pieces = {"relations": head}, GROUP_PIECES[self.device]

    def score_pairs(
        self, batch: Sequence[Encoded], offered: Sequence[Candidates], min_score: float, head: PairHead = "relations"
    ) -> list[PairScores]:
        n_labels = len(self.schema.predicates) if head == "relations" else 2 * len(self.schema.qualifiers)
        pairs = {row: one.in_pieces(batch[row].pieces) for row, one in enumerate(offered) if len(one.pairs)}

        def passing(rows: list[int], states: Tensor) -> Tensor:
            group = [pairs[row] for row in rows]
            spans = [np.stack([one.first, one.last], 1) for one in group]
            joined = pair_batch([batch[row].pieces for row in rows], spans, [one.rows for one in group], self._device)
            certainty = torch.from_numpy(np.concatenate([one.certainty for one in group])).to(self._device)
            outputs = self.heads[head](states, joined).sigmoid()
            scores = outputs[:, :n_labels] * (certainty[joined.subject] * certainty[joined.object])[:, None]
            pair, label = (scores >= min_score).nonzero().T
            text = joined.text[joined.subject]
            own_pair = pair - torch.searchsorted(text, text[pair])
            denial = functional.pad(outputs[pair], (0, 1), value=NO_DENIAL_OUTPUT)[:, n_labels]
            return torch.column_stack([text[pair], own_pair, label, scores[pair, label], denial])

        scored = [NO_SCORES] * len(batch)
        for row, table in self._tables({row: batch[row] for row in pairs}, passing).items():
            pair, label, score, denial = table.T
            scored[row] = PairScores(pair.astype(np.int64), label.astype(np.int64), score, denial)
        return scored

    def _tables(self, batch: Mapping[int, Encoded], run: Callable[[list[int], Tensor], Tensor]) -> dict[int, Floats]:
        """Each passage's rows of what `run` gives for its group: a table whose first column counts the passages."""

        def numbered(rows: list[int]) -> Tensor:
            states = [torch.as_tensor(batch[row].states, device=self._device) for row in rows]
            table = run(rows, pad_sequence(states, batch_first=True))
            table[:, 0] = table.new_tensor(rows)[table[:, 0].long()]
            return table

        if not batch:
            return {}
        lengths = {row: len(passage.pieces) for row, passage in batch.items()}
        table = torch.cat(torch_pool("heads").submit(self._in_groups, lengths, numbered).result()).cpu().numpy()
        table = table[np.argsort(table[:, 0], kind="stable")]
        return dict(zip(batch, np.split(table[:, 1:], table[:, 0].searchsorted(list(batch)[1:])), strict=True))

    @torch.inference_mode()
    def _in_groups(self, lengths: Mapping[int, int], run: Callable[[list[int]], T]) -> list[T]:
        """`run` gets the rows of each group. Groups are halved for as long as memory runs out."""
        waiting, results = sorted(lengths, key=lambda row: -lengths[row]), []
        while waiting:
            group = waiting[: max(1, self.group_pieces // lengths[waiting[0]])]
            try:
                results.append(run(group))
                del waiting[: len(group)]
            except torch.OutOfMemoryError:
                if len(group) == 1:
                    raise
                self.group_pieces //= 2
        return results


class NetworkModel(HeadModel):
    """kgbuild's own encoder and entity finder. An `int8_encoder` stands in for the network's."""

    def __init__(
        self,
        network: Network,
        word_pieces: WordPieces,
        schema: Schema,
        int8_encoder: Callable[[Pieces], Floats] | None = None,
    ) -> None:
        super().__init__(network.relations, schema, network.max_chars)
        self.network, self.word_pieces, self._int8_encoder = network, word_pieces, int8_encoder
        if network.qualifiers:
            self.heads["qualifiers"] = network.qualifiers

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        pieces = self.word_pieces.split_all(texts)
        if self._int8_encoder:
            return list(map(Encoded, texts, pieces, on_each_core(self._int8_encoder, pieces)))

        def encoded(rows: list[int]) -> dict[int, Encoded]:
            with torch.autocast("cuda", torch.float16, enabled=self.device == "cuda"):
                states = self.network.encoder([pieces[row] for row in rows]).float()
            return {row: Encoded(texts[row], pieces[row], states[n, : len(pieces[row])]) for n, row in enumerate(rows)}

        groups = pool("encoder").submit(self._in_groups, dict(enumerate(map(len, pieces))), encoded).result()
        by_row = {row: passage for group in groups for row, passage in group.items()}
        return [by_row[row] for row in range(len(texts))]

    def spans(self, batch: Sequence[Encoded], max_lengths: Sequence[Ints], min_score: float) -> list[Spans]:
        def passing(rows: list[int], states: Tensor) -> Tensor:
            classes, kinds = self.network.entities.types_and_kinds(states)
            classes, kinds = classes.softmax(-1), kinds.sigmoid()
            limits = padded([max_lengths[row] for row in rows], self._device)
            fits = torch.arange(classes.shape[2], device=self._device) < limits[..., None]
            is_likely = (classes[..., 0] <= 1 - min_score) | (kinds >= MIN_QUALIFIER_SPAN_SCORE).any(-1)
            text, first, extra = (fits & is_likely).nonzero().T
            return torch.column_stack(
                [text, first, first + extra, classes[text, first, extra, 1:], kinds[text, first, extra]]
            )

        n_types = len(self.schema.types)
        return [
            Spans(table[:, 0].astype(np.int64), table[:, 1].astype(np.int64), *np.split(table[:, 2:], [n_types], 1))
            for table in self._tables(dict(enumerate(batch)), passing).values()
        ]
