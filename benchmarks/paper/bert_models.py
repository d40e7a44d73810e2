"""The BERT models, which differ only in their heads. Every weight is tuned."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from benchmarks.paper.examples import Example
from kgbuild.nn.encoder import without_cudnn_attention
from kgbuild.nn.network import pair_batch
from kgbuild.nn.padding import padded
from kgbuild.nn.sef_head import PairBatch, sum_over
from kgbuild.training.arithmetic import mixed_precision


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


class BertModel(nn.Module):
    def __init__(self, bert: Any, head: Callable[[], nn.Module]) -> None:
        super().__init__()
        self.bert, self.head = deepcopy(bert), head()
        self.bert.pooler = None
        for layer in self.bert.encoder.layer:
            layer.attention.self.dropout.p = 0  # It takes a CPU long.

    def forward(self, examples: Sequence[Example]) -> Tensor:
        """[n_questions, n_labels]. Of several pairs of mentions, the best answers."""
        device, texts = self.bert.device, [example.pieces for example in examples]
        ids = padded([text.ids for text in texts], device)
        real = torch.arange(ids.shape[1], device=device) < ids.new_tensor([[len(text)] for text in texts])
        with mixed_precision(device), without_cudnn_attention():
            states = self.bert(ids, real[:, None, None, :]).last_hidden_state.float()
        pairs = pair_batch(texts, [e.spans for e in examples], [e.pairs for e in examples], device)
        logits: Tensor = self.head(states, pairs).cpu()
        firsts = np.cumsum([0, *(len(example.labels) for example in examples)])
        question = torch.from_numpy(np.concatenate([e.question + n for e, n in zip(examples, firsts, strict=False)]))
        best = logits.new_zeros(firsts[-1], logits.shape[1])
        return best.scatter_reduce(0, question[:, None].expand_as(logits), logits, "amax", include_self=False)
