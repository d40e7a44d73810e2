"""The three BERT models, which differ only in their heads.

BERT's lower layers are frozen, so one pass through them serves every epoch of every model.
"""

from collections.abc import Callable, Sequence
from copy import copy, deepcopy
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from benchmarks.paper.examples import Example
from kgbuild.core.terminal import progress
from kgbuild.nn.adapter import add_adapters
from kgbuild.nn.int8.encoder import Int8Encoder
from kgbuild.nn.network import pair_batch
from kgbuild.nn.sef_head import PairBatch, sum_over
from kgbuild.nn.threads import on_each_core
from kgbuild.training.arithmetic import mixed_precision, trains_in_int8

_CPU = torch.device("cpu")
_AT_ONCE = 200


class PlainHead(nn.Module):
    """The published head without its fusion: one linear layer over [CLS] and the two entities' mean vectors."""

    def __init__(self, hidden_width: int, n_predicates: int) -> None:
        super().__init__()
        self.classify = nn.Linear(3 * hidden_width, n_predicates)

    def forward(self, states: Tensor, pairs: PairBatch) -> Tensor:
        means = sum_over(states, pairs.text, pairs.first, pairs.last + 1) / (pairs.last + 1 - pairs.first)[:, None]
        sentence = states[pairs.text[pairs.subject], 0]
        logits: Tensor = self.classify(torch.cat([sentence, means[pairs.subject], means[pairs.object]], -1))
        return logits


def frozen_states(bert: Any, n_layers: int, examples: Sequence[Example]) -> dict[Example, Tensor]:
    """What the first `n_layers` give for each example, in fp16."""
    config = copy(bert.config)
    config.num_hidden_layers = n_layers
    later = tuple(f"encoder.layer.{number}." for number in range(n_layers, bert.config.num_hidden_layers))
    weights = {f"encoder.bert.{name}": value for name, value in bert.state_dict().items() if not name.startswith(later)}
    weights["encoder.after_space"] = torch.zeros(config.hidden_size)
    encoder = Int8Encoder(config.to_dict(), {name: weight.numpy() for name, weight in weights.items()})
    states: list[Tensor] = []
    with progress("Frozen layers", len(examples)) as advance:
        for start in range(0, len(examples), _AT_ONCE):
            done = on_each_core(encoder, [example.pieces for example in examples[start : start + _AT_ONCE]])
            states += (torch.from_numpy(vectors).half() for vectors in done)
            advance(len(done))
    return dict(zip(examples, states, strict=True))


class BertModel(nn.Module):
    def __init__(
        self, bert: Any, n_frozen: int, frozen: dict[Example, Tensor], rank: int, head: Callable[[], nn.Module]
    ) -> None:
        super().__init__()
        # Without dropout, which takes a CPU long and which so short a training does not need.
        self._frozen, self.layers = frozen, deepcopy(bert.encoder.layer[n_frozen:])
        for module in self.layers.modules():
            if isinstance(module, nn.Dropout):
                module.p = 0
        add_adapters(self.layers, rank, trains_in_int8(_CPU))
        self.head = head()

    def forward(self, examples: Sequence[Example]) -> Tensor:
        """[n_questions, n_labels]. Of several pairs of mentions, the best answers."""
        states = pad_sequence([self._frozen[example] for example in examples], batch_first=True).float()
        real = torch.arange(states.shape[1]) < torch.tensor([len(example.pieces) for example in examples])[:, None]
        with mixed_precision(_CPU):
            for layer in self.layers:
                states = layer(states, real[:, None, None, :])
        pairs = pair_batch([e.pieces for e in examples], [e.spans for e in examples], [e.pairs for e in examples], _CPU)
        logits: Tensor = self.head(states, pairs)
        firsts = np.cumsum([0, *(len(example.labels) for example in examples)])
        question = torch.from_numpy(np.concatenate([e.question + n for e, n in zip(examples, firsts, strict=False)]))
        best = logits.new_zeros(firsts[-1], logits.shape[1])
        return best.scatter_reduce(0, question[:, None].expand_as(logits), logits, "amax", include_self=False)
