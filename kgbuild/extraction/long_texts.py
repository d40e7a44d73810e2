"""Encoding a batch whose vectors might not fit in memory, as when a whole book comes as one text."""

from collections.abc import Sequence
from dataclasses import replace
from tempfile import TemporaryFile

import numpy as np

from kgbuild.core.batching import batches_of
from kgbuild.model.interface import Encoded, Model

BATCHES_IN_MEMORY = 10


def encode_all(model: Model, texts: Sequence[str]) -> list[Encoded]:
    """Past `BATCHES_IN_MEMORY`, the vectors lie in a temporary file, which goes when the last of them does."""
    if sum(map(len, texts)) <= BATCHES_IN_MEMORY * model.batch_chars:
        return model.encode(texts)
    passages = []
    with TemporaryFile() as file:
        for batch in batches_of(texts, len, model.batch_chars):
            for passage in model.encode(batch):
                file.write(np.asarray(passage.states if model.device == "cpu" else passage.states.cpu()).tobytes())
                passages.append(replace(passage, states=None))
        file.flush()
        lengths = [len(passage.pieces) for passage in passages]
        vectors = np.split(np.memmap(file, np.float32, mode="c").reshape(sum(lengths), -1), np.cumsum(lengths[:-1]))
    return [replace(passage, states=own) for passage, own in zip(passages, vectors, strict=True)]
