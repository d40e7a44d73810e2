"""SEF-BERT's relation head as published (Duan et al., doi:10.19304/J.ISSN1000-7180.2021.0996)."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional


@dataclass(frozen=True)
class PairBatch:
    """Mentions, and the ordered pairs of them to label. Positions count pieces; `last` is inclusive."""

    text: Tensor
    """[n_mentions]: the row of the hidden states that each mention lies in."""
    first: Tensor
    last: Tensor
    subject: Tensor
    """[n_pairs]: indices of mentions, like `object`."""
    object: Tensor
    breaks: Tensor
    """[n_texts, n_pieces, N_BREAK_KINDS], as in `Pieces`."""


def sum_over(vectors: Tensor, text: Tensor, start: Tensor, end: Tensor) -> Tensor:
    """Sums of `vectors[text, start:end]`, one a row; zero where the range is empty."""
    running = functional.pad(vectors.float().cumsum(1), (0, 0, 1, 0))
    return running[text, torch.maximum(start, end)] - running[text, start]


def fuse(states: Tensor, pairs: PairBatch) -> tuple[Tensor, Tensor]:
    """Each mention's `e` (the sum of its vectors) and `tanh(e * h0)`, with `h0` the vector of [CLS]."""
    entities = sum_over(states, pairs.text, pairs.first, pairs.last + 1)
    return entities, torch.tanh(entities * states[pairs.text, 0])


class PublishedHead(nn.Module):
    """One linear layer over `concat(tanh(h0), tanh(e1 * h0), tanh(e2 * h0))`."""

    def __init__(self, hidden_width: int, n_predicates: int) -> None:
        super().__init__()
        self.classify = nn.Linear(3 * hidden_width, n_predicates)

    def forward(self, states: Tensor, pairs: PairBatch) -> Tensor:
        """[n_texts, n_pieces, hidden_width] -> logits [n_pairs, n_predicates]."""
        _, fused = fuse(states, pairs)
        sentence = torch.tanh(states[pairs.text[pairs.subject], 0])
        logits: Tensor = self.classify(torch.cat([sentence, fused[pairs.subject], fused[pairs.object]], -1))
        return logits
