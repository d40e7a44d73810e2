"""Rows of unequal length as one tensor."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from kgbuild.nn.pieces import Ints


def padded(rows: Sequence[Ints], device: torch.device) -> Tensor:
    """[n_rows, longest row, ...], filled out with zeros."""
    lengths = np.array([len(row) for row in rows])
    table = np.zeros((len(rows), lengths.max(), *rows[0].shape[1:]), np.int64)
    table[np.arange(table.shape[1]) < lengths[:, None]] = np.concatenate(rows)
    return torch.from_numpy(table).to(device)
