"""A narrow student learns its teacher's vectors too, at the middle and at the top. They say far more than labels do."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager

import torch
from torch import Tensor, nn

from kgbuild.nn.network import Network
from kgbuild.nn.pieces import Pieces

_DIMENSIONS = 256
_WEIGHT = 0.6


@contextmanager
def layer_outputs(network: Network, depths: Sequence[int]) -> Iterator[list[Tensor]]:
    """The list is filled when the encoder runs, with [n_texts, n_pieces, width] for each depth. 0 is the embeddings."""
    bert, outputs = network.encoder.bert, list[Tensor]()
    layers = [bert.embeddings, *bert.encoder.layer]
    with ExitStack() as hooks:
        for depth in depths:
            hooks.enter_context(layers[depth].register_forward_hook(lambda _, __, output: outputs.append(output)))
        yield outputs


@torch.no_grad()
def vectors_by_depth(network: Network, texts: Sequence[Pieces]) -> Tensor:
    """[1 + n_layers, n_pieces, width], for the pieces of all the texts."""
    stacks = []
    for text in texts:
        with layer_outputs(network, range(1 + len(network.encoder.bert.encoder.layer))) as outputs:
            network.encoder([text])
        stacks.append(torch.cat(outputs))
    return torch.cat(stacks, 1)


def _middle_and_top(n_layers: int) -> tuple[int, int]:
    return n_layers // 2, n_layers


class Imitation(nn.Module):
    """The teacher's vectors are cut down to their principal components, which makes lessons small enough to keep."""

    def __init__(self, teacher_vectors: Tensor, student_width: int) -> None:
        super().__init__()
        n_dimensions = min(_DIMENSIONS, student_width)
        self._projections = []
        for vectors in teacher_vectors[list(_middle_and_top(len(teacher_vectors) - 1))]:
            mean, spread = vectors.mean(0), vectors.std(0).clamp(min=1e-6)
            variances, axes = torch.linalg.eigh(((vectors - mean) / spread).T.cov())
            scale = spread[:, None] * variances[-n_dimensions:].mean().sqrt()
            self._projections.append((mean, axes[:, -n_dimensions:] / scale))
        self.readers = nn.ModuleList(nn.Linear(student_width, n_dimensions) for _ in self._projections)

    def watching(self, network: Network) -> AbstractContextManager[list[Tensor]]:
        return layer_outputs(network, _middle_and_top(len(network.encoder.bert.encoder.layer)))

    def summary(self, teacher_layers: Sequence[Tensor]) -> list[Tensor]:
        layers = zip(teacher_layers, self._projections, strict=True)
        return [((vectors.float() - mean) @ axes).half() for vectors, (mean, axes) in layers]

    def loss(self, student_layers: Sequence[Tensor], wanted: Sequence[Tensor], lengths: Tensor, done: float) -> Tensor:
        """It fades as training goes on, to leave the student's room to the task itself."""
        layers = zip(self.readers, student_layers, wanted, strict=True)
        errors = torch.stack([(read(own).float() - theirs).square().mean(-1) for read, own, theirs in layers])
        real = torch.arange(errors.shape[2], device=errors.device) < lengths[:, None]
        return _WEIGHT * (1.05 - done) ** 2 * (errors * real).sum()
