"""Running the network: one encoder pass a passage, shared by the entity finder and all pairs."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import torch
from torch import Tensor

from kgbuild.model.candidates import Floats, Mention, decode_mentions, likely_types
from kgbuild.nn.network import Network, pair_batch
from kgbuild.nn.pieces import Ints, Pieces, WordPieces
from kgbuild.schema import Schema

MIN_ENTITY_SCORE = 0.2
MAX_PAIRS = 4000

_LENGTH_STEP = 8
_BATCH_PIECES = {"cpu": 1024, "cuda": 16384}


@contextmanager
def _on_one_passage() -> Iterator[None]:
    """oneDNN keeps a kernel for every shape that it meets, and the heads' shapes differ with each passage."""
    was_enabled = torch.backends.mkldnn.enabled
    torch.backends.mkldnn.enabled = False  # type: ignore[assignment]
    try:
        with torch.inference_mode():
            yield
    finally:
        torch.backends.mkldnn.enabled = was_enabled


@dataclass(frozen=True)
class Encoded:
    text: str
    pieces: Pieces
    states: Tensor
    """[n_pieces, hidden_width]"""


@dataclass(frozen=True)
class Model:
    network: Network
    word_pieces: WordPieces
    schema: Schema

    @torch.inference_mode()
    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        """Encode texts of at most `network.max_chars`, in batches.

        Padding changes the order of floating-point sums. So a text is padded to a length that depends
        on it alone, and shares a batch only with texts of that length.
        """
        pieces = [self.word_pieces.split(text) for text in texts]
        lengths = [min(len(text) + -len(text) % _LENGTH_STEP, self.network.max_chars + 2) for text in pieces]
        encoded = {}
        for length, group in groupby(sorted(range(len(texts)), key=lengths.__getitem__), lengths.__getitem__):
            indices, size = list(group), max(1, _BATCH_PIECES[self.network.device.type] // length)
            for start in range(0, len(indices), size):
                batch = indices[start : start + size]
                states = self.network.encoder([pieces[index] for index in batch], length)
                for index, row in zip(batch, states, strict=True):
                    encoded[index] = Encoded(texts[index], pieces[index], row[: len(pieces[index])].clone())
        return [encoded[index] for index in range(len(texts))]

    @_on_one_passage()
    def span_probabilities(self, passage: Encoded) -> Floats:
        """[n_pieces, max_span_pieces, n_types], and zero for spans that leave the text."""
        head, n_pieces = self.network.entities, len(passage.pieces)
        real = head.real_spans(torch.tensor([n_pieces], device=self.network.device), n_pieces)
        probabilities: Floats = (head(passage.states[None]).softmax(-1)[..., 1:] * real[..., None])[0].cpu().numpy()
        return probabilities

    def find_mentions(self, passage: Encoded, min_score: float = MIN_ENTITY_SCORE) -> list[Mention]:
        probabilities = self.span_probabilities(passage)
        return decode_mentions(passage.text, passage.pieces, probabilities, self.schema.types, min_score)

    def guess_types(self, passage: Encoded, untyped: Sequence[Mention]) -> list[Mention]:
        """Mentions that somebody else found, with the types that the entity finder would give them."""
        probabilities = self.span_probabilities(passage) if untyped else np.zeros((0, 0, 0), dtype=np.float32)
        typed = []
        for mention in untyped:
            first, last = passage.pieces.covering(mention.start, mention.end) or (0, 0)
            span = probabilities[first, min(last - first, probabilities.shape[1] - 1)]
            typed.append(mention._replace(types=likely_types(span, self.schema.types)))
        return typed

    @_on_one_passage()
    def pair_probabilities(self, passage: Encoded, mentions: Sequence[Mention], pairs: Ints) -> Floats:
        """[n_pairs, n_predicates]. Every mention must have at least one piece."""
        if not len(pairs):
            return np.zeros((0, len(self.schema.predicates)), dtype=np.float32)
        spans = np.array([passage.pieces.covering(mention.start, mention.end) for mention in mentions])
        batch = pair_batch([passage.pieces], [spans], [pairs], self.network.device)
        probabilities: Floats = self.network.relations(passage.states[None], batch).sigmoid().cpu().numpy()
        return probabilities
