"""Rows of unequal length as one tensor."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from kgbuild.nn.pieces import Ints


def padded(rows: Sequence[Ints], device: torch.device, length: int = 0) -> Tensor:
    """[n_rows, max(length, longest row), ...], filled out with zeros."""
    filler = torch.zeros(length, *rows[0].shape[1:], dtype=torch.int64)
    return pad_sequence([*map(torch.from_numpy, rows), filler], batch_first=True)[:-1].to(device)
