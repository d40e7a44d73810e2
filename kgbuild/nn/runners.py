"""Ways to run an encoder for heads that are in torch."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from itertools import groupby
from typing import Protocol

import torch
from torch import Tensor
from transformers import BertConfig

from kgbuild.nn.encoder import Encoder
from kgbuild.nn.pieces import Pieces
from kgbuild.nn.threads import n_cores, pool, torch_pool


class Runner(Protocol):
    def start(self, texts: Sequence[Pieces]) -> list[Future[Tensor]]:
        """Each text's fp32 vectors, [n_pieces, hidden_width]. The work may go on in the background."""
        ...


class Int8Runner:
    """One text a core. Unlike one batch on all cores, that needs no padding, and no core waits for another."""

    def __init__(self, config: BertConfig, weights: Mapping[str, Tensor]) -> None:
        from kgbuild.nn.int8.encoder import Int8Encoder  # A GPU needs no ONNX Runtime.

        arrays = {name: weights[name].detach().numpy() for name in weights if name.startswith("encoder.")}
        self._encoder, self._n_threads = Int8Encoder(config.to_dict(), arrays), n_cores()

    def start(self, texts: Sequence[Pieces]) -> list[Future[Tensor]]:
        return [pool("encoder", self._n_threads).submit(self._encode, text) for text in texts]

    def _encode(self, text: Pieces) -> Tensor:
        return torch.from_numpy(self._encoder(text))


class TorchRunner:
    """Batches of one length under a budget of pieces: fp32 on a CPU, and fp16 in the background on a GPU.

    Padding changes the order of floating-point sums, so a text is padded to a length that depends on it alone.
    That is exact on a CPU. A GPU chooses its kernels by the whole batch's shape, and agrees to within rounding.
    """

    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self._on_gpu = encoder, encoder.after_space.is_cuda
        self._length_step, self._batch_pieces = (32, 8192) if self._on_gpu else (8, 1024)

    def start(self, texts: Sequence[Pieces]) -> list[Future[Tensor]]:
        results = [Future[Tensor]() for _ in texts]
        work = sorted(zip(texts, results, strict=True), key=lambda job: len(job[0]))
        if self._on_gpu:
            torch_pool("encoder").submit(self._run, work)
        else:
            self._run(work)
        return results

    def _run(self, work: list[tuple[Pieces, Future[Tensor]]]) -> None:
        try:
            for length, group in groupby(work, lambda job: self._padded_length(job[0])):
                waiting = list(group)
                while waiting:
                    for states in self._next_batch([text for text, _ in waiting], length):
                        waiting.pop(0)[1].set_result(states)
        except Exception as error:  # Whoever waits for a result must hear of it.
            for _, result in work:
                if not result.done():
                    result.set_exception(error)

    def _padded_length(self, text: Pieces) -> int:
        return min(len(text) + -len(text) % self._length_step, self._encoder.max_pieces)

    @torch.inference_mode()
    def _next_batch(self, texts: list[Pieces], length: int) -> list[Tensor]:
        """The vectors of as many leading texts as fit."""
        while True:
            size = max(1, self._batch_pieces // length)
            batch = texts[:size]
            try:
                with torch.autocast("cuda", torch.float16, enabled=self._on_gpu):
                    states = self._encoder(batch, length)
                return [row[: len(text)].to(torch.float32, copy=True) for text, row in zip(batch, states, strict=True)]
            except torch.OutOfMemoryError:
                if size == 1:
                    raise
                self._batch_pieces //= 2
