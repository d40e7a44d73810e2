"""Att-BLSTM (Zhou et al. 2016): a bidirectional LSTM whose states are pooled by attention."""

import torch
from torch import Tensor, nn

from benchmarks.paper.small_models import WIDTH, Recurrence, SmallModel


class AttentiveLstm(SmallModel):
    """It is told where the names are by distances, as the other small models are, and not by markers."""

    def __init__(self, bert_embeddings: Tensor, n_labels: int) -> None:
        super().__init__(Recurrence, bert_embeddings, n_labels)
        self.attend = nn.Linear(WIDTH, 1, bias=False)

    def pooled(self, read: Tensor, real: Tensor) -> Tensor:
        shares = self.attend(torch.tanh(read)).masked_fill(~real, -torch.inf).softmax(1)
        return torch.tanh((shares * read).sum(1))
