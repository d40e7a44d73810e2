"""Ways to run an encoder for heads that are in torch."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future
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
    """On a GPU, in fp16 and in the background, with texts of like length in one batch: they agree to within rounding.

    On a CPU, in fp32 and one text at a time, as a batch's shape would change the order of floating-point sums.
    """

    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self._on_gpu = encoder, encoder.after_space.is_cuda
        self.batch_pieces = 8192 if self._on_gpu else 1

    def start(self, texts: Sequence[Pieces]) -> list[Future[Tensor]]:
        results = [Future[Tensor]() for _ in texts]
        work = sorted(zip(texts, results, strict=True), key=lambda job: -len(job[0]))
        if self._on_gpu:
            torch_pool("encoder").submit(self._run, work)
        else:
            self._run(work)
        return results

    def _run(self, work: list[tuple[Pieces, Future[Tensor]]]) -> None:
        texts, n_done = [text for text, _ in work], 0
        try:
            while n_done < len(work):
                for states in self._next_batch(texts[n_done:]):
                    work[n_done][1].set_result(states)
                    n_done += 1
        except Exception as error:  # Whoever waits for a result must hear of it.
            for _, result in work[n_done:]:
                result.set_exception(error)

    @torch.inference_mode()
    def _next_batch(self, texts: list[Pieces]) -> list[Tensor]:
        """The vectors of as many leading texts as fit. The first is the longest."""
        while True:
            batch = texts[: max(1, self.batch_pieces // len(texts[0]))]
            try:
                with torch.autocast("cuda", torch.float16, enabled=self._on_gpu):
                    states = self._encoder(batch)
                return [row[: len(text)].to(torch.float32, copy=True) for text, row in zip(batch, states, strict=True)]
            except torch.OutOfMemoryError:
                if len(batch) == 1:
                    raise
                self.batch_pieces //= 2
