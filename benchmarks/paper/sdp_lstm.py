"""SDP-LSTM (Xu et al. 2015): an LSTM up each side of the dependency path, from a name to the common ancestor.

The paper has an LSTM for each of its channels, and WordNet among them. Here one reads a word with its tags.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from benchmarks.paper.examples import Example
from benchmarks.paper.paths import DOWN, UP, WORD_WIDTH, PathWords
from benchmarks.paper.small_models import WIDTH


class PathLstm(nn.Module):
    def __init__(self, bert_embeddings: Tensor, n_labels: int) -> None:
        super().__init__()
        self.words = PathWords(bert_embeddings)
        self.left, self.right = (nn.LSTM(WORD_WIDTH, WIDTH // 2, batch_first=True) for _ in range(2))
        self.classify = nn.Sequential(nn.Dropout(0.3), nn.Linear(WIDTH, 100), nn.Tanh(), nn.Linear(100, n_labels))

    def forward(self, examples: Sequence[Example]) -> Tensor:
        words, sides = self.words(examples)
        real = sides > 0
        turned = torch.arange(len(words))[:, None], (real.sum(1, keepdim=True) - 1 - torch.arange(words.shape[1]))
        halves = (
            (self.left(words)[0], real & (sides != DOWN)),
            (self.right(words[turned])[0], real & (sides[turned] != UP)),
        )
        pooled = [states.masked_fill(~kept[..., None], -1).amax(1) for states, kept in halves]
        logits: Tensor = self.classify(torch.cat(pooled, -1))
        return logits
