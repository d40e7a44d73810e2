"""DepCNN, after Xu et al. 2015's depLCNN: a convolution along the dependency path."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from benchmarks.paper.examples import Example
from benchmarks.paper.paths import WORD_WIDTH, PathWords
from benchmarks.paper.small_models import WIDTH


class PathCnn(nn.Module):
    def __init__(self, bert_embeddings: Tensor, n_labels: int) -> None:
        super().__init__()
        self.words, self.filters = PathWords(bert_embeddings), nn.Conv1d(WORD_WIDTH, WIDTH, 3, padding="same")
        self.classify = nn.Sequential(nn.Dropout(0.3), nn.Linear(WIDTH, 100), nn.Tanh(), nn.Linear(100, n_labels))

    def forward(self, examples: Sequence[Example]) -> Tensor:
        words, sides = self.words(examples)
        read = torch.relu(self.filters(words.mT)).mT * (sides > 0)[..., None]
        logits: Tensor = self.classify(read.amax(1))
        return logits
