"""What the extractor asks of a model, however that is run."""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import NamedTuple, Protocol

from kgbuild.core.schema import Schema
from kgbuild.model.candidates import Candidates, Mention, Pruning, Spans
from kgbuild.model.decoding import PairScores
from kgbuild.model.encoded import Encoded
from kgbuild.model.limits import BATCH_CHARS, MIN_ENTITY_SCORE
from kgbuild.nn.pieces import Ints, JoinedPieces, WordPieces


class Question(NamedTuple):
    """A batch of passages, as arrays."""

    passages: JoinedPieces
    room: Ints
    """For each piece, its `span_room`."""
    name_keys: Ints
    """For each piece, what `span_names` needs."""
    pruning: Pruning
    min_entity_score: float
    min_score: float


class Answer(NamedTuple):
    """What passed the thresholds, in the order of the passages."""

    spans: Spans
    """Positions are rows of the question's pieces."""
    pairs: Ints
    """[n_labels, 2]: for each row of `labels`, the rows of its subject and its object among `spans`."""
    labels: PairScores
    n_dropped: Ints
    """For each passage, how many more pairs it had than the limit."""


class Reader(Protocol):
    """From pieces to labelled pairs in one step, for when nothing has to come between."""

    word_pieces: WordPieces

    def read(self, question: Question) -> Future[Answer]: ...


class Model:
    """Its stages, one by one. One encoder pass a passage serves the entity finder and all pairs."""

    def __init__(self, schema: Schema, max_chars: int, device: str) -> None:
        self.schema, self.max_chars, self.device, self.batch_chars = schema, max_chars, device, BATCH_CHARS[device]

    @property
    def reader(self) -> Reader | None:
        return None

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        """Start encoding texts of at most `max_chars`. The work may go on in the background."""
        raise NotImplementedError

    def find_mentions(self, batch: Sequence[Encoded], min_score: float = MIN_ENTITY_SCORE) -> list[list[Mention]]:
        raise NotImplementedError

    def guess_types(self, passage: Encoded, untyped: Sequence[Mention]) -> list[Mention]:
        """Mentions that somebody else found, with the types that they may have."""
        return [mention._replace(types=tuple(self.schema.types)) for mention in untyped]

    def score_pairs(
        self, batch: Sequence[Encoded], offered: Sequence[Candidates], min_score: float
    ) -> list[PairScores]:
        """Every mention must have at least one piece."""
        raise NotImplementedError
