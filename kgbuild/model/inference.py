"""Running a model: one encoder pass a passage, shared by the entity finder and all pairs."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from kgbuild.core.schema import Schema
from kgbuild.model.candidates import Floats, Mention, decode_mentions, likely_types
from kgbuild.model.limits import MIN_ENTITY_SCORE
from kgbuild.nn.network import Network, pair_batch
from kgbuild.nn.pieces import Ints, Pieces, WordPieces
from kgbuild.nn.runners import Runner, TorchRunner


@contextmanager
def _on_one_passage() -> Iterator[None]:
    """On one thread, as the encoder has the others. Without oneDNN, which keeps a kernel for each shape it meets."""
    was_enabled, n_threads = torch.backends.mkldnn.enabled, torch.get_num_threads()
    torch.backends.mkldnn.enabled = False  # type: ignore[assignment]
    torch.set_num_threads(1)
    try:
        with torch.inference_mode():
            yield
    finally:
        torch.backends.mkldnn.enabled = was_enabled
        torch.set_num_threads(n_threads)


@dataclass(frozen=True)
class Encoded:
    text: str
    pieces: Pieces
    pending: Future[Tensor]

    @property
    def states(self) -> Tensor:
        """[n_pieces, hidden_width]. Waits for the encoder."""
        return self.pending.result()


@_on_one_passage()
def pair_probabilities(head: nn.Module, passage: Encoded, mentions: Sequence[Mention], pairs: Ints) -> Floats:
    """[n_pairs, n_predicates], for at least one pair. Every mention must have at least one piece."""
    spans = np.array([passage.pieces.covering(mention.start, mention.end) for mention in mentions])
    batch = pair_batch([passage.pieces], [spans], [pairs], passage.states.device)
    probabilities: Floats = head(passage.states[None], batch).sigmoid().cpu().numpy()
    return probabilities


class Model(ABC):
    """A SEF-BERT head, with whatever gives it vectors and entities."""

    def __init__(self, head: nn.Module, schema: Schema, max_chars: int) -> None:
        self.head, self.schema, self.max_chars = head, schema, max_chars

    @abstractmethod
    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        """Start encoding texts of at most `max_chars`."""

    @abstractmethod
    def find_mentions(self, passage: Encoded, min_score: float = MIN_ENTITY_SCORE) -> list[Mention]: ...

    @abstractmethod
    def guess_types(self, passage: Encoded, untyped: Sequence[Mention]) -> list[Mention]:
        """Mentions that somebody else found, with the types that they may have."""

    def pair_probabilities(self, passage: Encoded, mentions: Sequence[Mention], pairs: Ints) -> Floats:
        """[n_pairs, n_predicates]"""
        if not len(pairs):
            return np.zeros((0, len(self.schema.predicates)), dtype=np.float32)
        return pair_probabilities(self.head, passage, mentions, pairs)


class NetworkModel(Model):
    """kgbuild's own encoder and entity finder."""

    def __init__(self, network: Network, word_pieces: WordPieces, schema: Schema, runner: Runner | None = None) -> None:
        super().__init__(network.relations, schema, network.max_chars)
        self.network, self.word_pieces = network, word_pieces
        self.runner = runner or TorchRunner(network.encoder)

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        pieces = [self.word_pieces.split(text) for text in texts]
        return list(map(Encoded, texts, pieces, self.runner.start(pieces)))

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
        probabilities = self.span_probabilities(passage) if untyped else np.zeros((0, 0, 0), dtype=np.float32)
        typed = []
        for mention in untyped:
            first, last = passage.pieces.covering(mention.start, mention.end) or (0, 0)
            span = probabilities[first, min(last - first, probabilities.shape[1] - 1)]
            typed.append(mention._replace(types=likely_types(span, self.schema.types)))
        return typed
