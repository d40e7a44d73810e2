"""A passage after the encoder."""

from concurrent.futures import Future
from dataclasses import dataclass

from torch import Tensor

from kgbuild.nn.pieces import Pieces


@dataclass(frozen=True)
class Encoded:
    text: str
    pieces: Pieces
    pending: Future[Tensor]

    @property
    def states(self) -> Tensor:
        """[n_pieces, hidden_width]. Waits for the encoder."""
        return self.pending.result()


def finished(states: Tensor) -> Future[Tensor]:
    """For vectors that are already there."""
    future = Future[Tensor]()
    future.set_result(states)
    return future
