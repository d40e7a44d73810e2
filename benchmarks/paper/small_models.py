"""The CNN and RNN baselines. Each reads a text once for every question, with the distances to its two names."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from benchmarks.paper.examples import Example
from kgbuild.nn.padding import padded
from kgbuild.nn.pieces import Ints

PIECE_WIDTH, _DISTANCE_WIDTH, WIDTH, _FARTHEST = 128, 16, 256, 40
_INPUT_WIDTH = PIECE_WIDTH + 2 * _DISTANCE_WIDTH


class Convolution(nn.Module):
    """After Zeng et al. 2014."""

    def __init__(self) -> None:
        super().__init__()
        self.filters = nn.Conv1d(_INPUT_WIDTH, WIDTH, 5, padding="same")

    def forward(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        return torch.relu(self.filters(inputs.mT)).mT


class Recurrence(nn.Module):
    """A bidirectional LSTM, after Zhang and Wang 2015."""

    def __init__(self) -> None:
        super().__init__()
        self.onwards, self.backwards = (nn.LSTM(_INPUT_WIDTH, WIDTH // 2, batch_first=True) for _ in range(2))

    def forward(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        # Each text is turned round by itself, so that no padding is read. Packed sequences are far slower on a CPU.
        turned = torch.arange(len(inputs))[:, None], (lengths[:, None] - 1 - torch.arange(inputs.shape[1])).clamp(min=0)
        return torch.cat([self.onwards(inputs)[0], self.backwards(inputs[turned])[0][turned]], -1)


class SmallModel(nn.Module):
    def __init__(self, reader: Callable[[], nn.Module], bert_embeddings: Tensor, n_labels: int) -> None:
        super().__init__()
        self.pieces = nn.Embedding.from_pretrained(main_components(bert_embeddings), freeze=False)
        self.distances = nn.ModuleList(nn.Embedding(2 * _FARTHEST + 1, _DISTANCE_WIDTH) for _ in range(2))
        self.reader, self.dropout, self.classify = reader(), nn.Dropout(0.3), nn.Linear(WIDTH, n_labels)

    def forward(self, examples: Sequence[Example]) -> Tensor:
        """[n_questions, n_labels]"""
        asked = [_inputs(example, number) for example in examples for number in range(len(example.labels))]
        lengths = torch.tensor([len(columns) for columns in asked])
        ids = padded(asked, lengths.device)
        real = (torch.arange(ids.shape[1]) < lengths[:, None])[..., None]
        inputs = torch.cat([table(ids[..., n]) for n, table in enumerate([self.pieces, *self.distances])], -1)
        logits: Tensor = self.classify(self.dropout(self.pooled(self.reader(inputs * real, lengths), real)))
        return logits

    def pooled(self, read: Tensor, real: Tensor) -> Tensor:
        return read.masked_fill(~real, -torch.inf).amax(1)


def main_components(embeddings: Tensor) -> Tensor:
    """In place of word2vec's vectors."""
    centred = embeddings.detach() - embeddings.detach().mean(0)
    reduced: Tensor = centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -PIECE_WIDTH:]
    return nn.functional.pad(reduced / reduced.std(), (0, PIECE_WIDTH - reduced.shape[1]))


def _inputs(example: Example, question: int) -> Ints:
    """[n_pieces, 3]: each piece, and its signed distances to the nearest mentions of the subject and the object."""
    places, columns = np.arange(len(example.pieces))[:, None], [example.pieces.ids]
    for mentions in example.pairs[example.question == question].T:
        to_each = places - places.clip(*example.spans[mentions].T)
        nearest = to_each[places[:, 0], np.abs(to_each).argmin(1)]
        columns.append(nearest.clip(-_FARTHEST, _FARTHEST) + _FARTHEST)
    return np.stack(columns, 1)
