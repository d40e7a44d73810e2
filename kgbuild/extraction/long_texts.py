"""Encoding a batch whose vectors might not fit in memory, as when a whole book comes as one text."""

from collections.abc import Sequence
from dataclasses import replace
from tempfile import TemporaryFile

import numpy as np
import torch

from kgbuild.core.batching import batches_of, one_ahead
from kgbuild.model.encoded import Encoded, finished
from kgbuild.model.inference import Model

BATCHES_IN_MEMORY = 10


def encode_all(model: Model, texts: Sequence[str]) -> list[Encoded]:
    """Past `BATCHES_IN_MEMORY`, the vectors lie in a temporary file, which goes when the last of them does."""
    if sum(map(len, texts)) <= BATCHES_IN_MEMORY * model.batch_chars:
        return model.encode(texts)
    passages, empty = [], finished(torch.empty(0))
    with TemporaryFile() as file:
        for batch in one_ahead(map(model.encode, batches_of(texts, len, model.batch_chars))):
            for passage in batch:
                file.write(passage.states.float().cpu().numpy().tobytes())
                passages.append(replace(passage, pending=empty))
        file.flush()
        lengths = [len(passage.pieces) for passage in passages]
        vectors = torch.from_numpy(np.memmap(file, np.float32, mode="c")).view(sum(lengths), -1).split(lengths)
    return [replace(passage, pending=finished(own)) for passage, own in zip(passages, vectors, strict=True)]
