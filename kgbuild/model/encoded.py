"""A passage after the encoder."""

from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from kgbuild.nn.pieces import Pieces

States = Any
"""[n_pieces, hidden_width] in fp32: a tensor from a model in torch, and otherwise a numpy array."""


@dataclass(frozen=True)
class Encoded:
    text: str
    pieces: Pieces
    pending: Future[States]

    @property
    def states(self) -> States:
        """Waits for the encoder."""
        return self.pending.result()


def finished(states: States) -> Future[States]:
    """For vectors that are already there."""
    future = Future[States]()
    future.set_result(states)
    return future
