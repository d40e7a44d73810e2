"""The one extractor: texts in, findings out. Each stage takes a batch of texts, and fills in its part of their `Work`.

    cut -> encode -> find_entities -> add_terms -> list_pairs -> score_pairs -> qualify -> the decoder

Each spaCy component runs its own stage, so that others can come between. `analyse` runs them all.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, repeat
from typing import TypeVar

from kgbuild.core.batching import batches_of, map_ahead
from kgbuild.core.schema import Schema
from kgbuild.documents.excerpts import OutlinedText
from kgbuild.extraction.assertion.cues import Cues
from kgbuild.extraction.decoder import Decoder
from kgbuild.extraction.entities import offered_in, placed
from kgbuild.extraction.findings import Analysis
from kgbuild.extraction.long_texts import encode_all
from kgbuild.extraction.passages import cut_passages
from kgbuild.extraction.terms import TermMatcher
from kgbuild.extraction.work import Work
from kgbuild.model.candidates import Candidates, Mention, candidate_pairs
from kgbuild.model.decoding import LEAST_TWIN_SCORE, decode_links
from kgbuild.model.interface import Encoded, Model
from kgbuild.model.limits import MAX_PAIRS, MIN_ENTITY_SCORE, PASSAGE_CHARS
from kgbuild.model.qualifiers import qualified, qualifier_pairs
from kgbuild.nn.threads import pool

T = TypeVar("T")
R = TypeVar("R")

_MOST_TEXTS = 1000
# While one batch is between two stages, the network has the other to work on.
_BATCHES_AT_ONCE = 2
# Some seconds' work, so that the network is not idle while the caller reads a long file or stores another.
_CHARS_AHEAD = 100_000


def in_background(run: Callable[[T], R], batches: Iterable[T], n_ahead: int = 0) -> Iterator[R]:
    """In order. The next batches are run while the caller is busy with this one."""
    return map_ahead(run, batches, pool("batches", _BATCHES_AT_ONCE), max(n_ahead, _BATCHES_AT_ONCE))


@dataclass(frozen=True)
class Extractor:
    model: Model
    min_score: float = 0
    """Of a relation."""
    schema: Schema | None = None
    """Narrower than the model's own."""
    passage_chars: int = PASSAGE_CHARS
    min_entity_score: float = MIN_ENTITY_SCORE
    max_pairs: int = MAX_PAIRS
    label_map: Mapping[str, str] = field(default_factory=dict)
    """The schema's type for each label that somebody else's entities have."""
    terms: TermMatcher | None = None
    cues: Cues | None = None
    keeps_at_signs: bool = False
    """For records that are already written as `heading@text`. In a document an @ is read as a blank."""
    min_qualifier_scores: Mapping[str, float] = field(default_factory=dict)
    """By kind."""

    @property
    def decoder(self) -> Decoder:
        return Decoder((self.schema or self.model.schema).meanings, self.min_score, self.cues)

    def analyse(self, texts: Iterable[OutlinedText]) -> Iterator[Analysis]:
        """Answers in order."""
        return chain.from_iterable(map(self.decoder.analyses, self.scored(texts)))

    def scored(self, texts: Iterable[OutlinedText]) -> Iterator[list[Work]]:
        """Batches that are ready for the decoder."""
        batches = batches_of(map(Work, texts), lambda work: len(work.source.text), self.model.batch_chars, _MOST_TEXTS)
        return in_background(self._scored, batches, _CHARS_AHEAD // self.model.batch_chars)

    def _scored(self, batch: list[Work]) -> list[Work]:
        self.cut(batch)
        self.encode(batch)
        self.find_entities(batch)
        self.add_terms(batch)
        self.list_pairs(batch)
        self.score_pairs(batch)
        self.qualify(batch)
        return [replace(work, encoded=[], qualifier_spans=[], candidates=[]) for work in batch]

    def cut(self, batch: Sequence[Work]) -> None:
        for work in batch:
            work.passages = cut_passages(work.source, self.passage_chars, self.model.max_chars, self.keeps_at_signs)

    def encode(self, batch: Sequence[Work]) -> None:
        encoded = encode_all(self.model, [passage.text for work in batch for passage in work.passages])
        for work, own in _shared_out(batch, encoded):
            work.encoded = own

    def find_entities(self, batch: Sequence[Work]) -> None:
        """And the spans that may be qualifiers, which come from the same pass."""
        encoded = [one for work in batch for one in work.encoded]
        parts = [passage.own_parts() for work in batch for passage in work.passages]
        for work, own in _shared_out(batch, self.model.find_spans(encoded, parts, self.min_entity_score)):
            work.guesses, work.qualifier_spans = [one.entities for one in own], [one.qualifiers for one in own]

    def add_terms(self, batch: Sequence[Work]) -> None:
        if self.terms:
            for work in batch:
                work.entities = self.terms.added_to(work.guessed_entities(), work.source.text)

    def list_pairs(self, batch: Sequence[Work]) -> None:
        schema = self.schema or self.model.schema
        for work in batch:
            offered = work.guesses if work.entities is None else self._offered(work, work.entities)
            work.candidates = [Candidates(own, *candidate_pairs(own, schema, self.max_pairs)) for own in offered]

    def _offered(self, work: Work, entities: list[Mention]) -> Iterator[list[Mention]]:
        """A passage has its own guesses that still stand, and all that others added. So no passage sways another."""
        guesses = list(map(placed, work.passages, work.guesses))
        guessed = {(m.place, m.types, m.score) for own in guesses for m in own}
        added = [m for m in entities if (m.place, m.types, m.score) not in guessed]
        standing = {m.place for m in entities} - {m.place for m in added}
        for passage, encoded, own in zip(work.passages, work.encoded, guesses or repeat([]), strict=False):
            kept = [mention for mention in own if mention.place in standing]
            yield self._typed(encoded, [*offered_in(passage, kept), *offered_in(passage, added)])

    def _typed(self, encoded: Encoded, offered: list[Mention]) -> list[Mention]:
        mentions = [m._replace(types=self._known_types(m.types)) for m in offered if encoded.pieces.covering(*m.place)]
        # A label that the schema does not know says nothing of the type, so the model is asked.
        guessed = self.model.guess_types(encoded, [mention for mention in mentions if not mention.types])
        return sorted([mention for mention in mentions if mention.types] + guessed)

    def _known_types(self, labels: Sequence[str]) -> tuple[str, ...]:
        types = (self.label_map.get(label, label) for label in labels)
        return tuple(kind for kind in types if kind in self.model.schema.types)

    def score_pairs(self, batch: Sequence[Work]) -> None:
        encoded = [one for work in batch for one in work.encoded]
        offered = [one for work in batch for one in work.candidates]
        labels, lowest = self.model.schema, min(self.min_score, LEAST_TWIN_SCORE)
        scored = self.model.score_pairs(encoded, offered, lowest)
        links = (
            decode_links(candidates, scores, labels.predicates, self.schema or labels, lowest)
            for candidates, scores in zip(offered, scored, strict=True)
        )
        for work, own in _shared_out(batch, links):
            work.links, work.dropped_pairs = own, sum(one.n_dropped for one in work.candidates)

    def qualify(self, batch: Sequence[Work]) -> None:
        """Only passages that have both a link and a span go through the qualifier head."""
        rows = [
            (work, row) for work in batch for row, spans in enumerate(work.qualifier_spans) if spans and work.links[row]
        ]
        offered = [qualifier_pairs(work.qualifier_spans[row], work.links[row]) for work, row in rows]
        encoded = [work.encoded[row] for work, row in rows]
        scored = self.model.score_pairs(encoded, offered, LEAST_TWIN_SCORE, "qualifiers")
        schema, thresholds = self.schema or self.model.schema, self.min_qualifier_scores
        for (work, row), pairs, scores in zip(rows, offered, scored, strict=True):
            work.links[row] = qualified(work.links[row], work.qualifier_spans[row], pairs, scores, schema, thresholds)


def _shared_out(batch: Sequence[Work], by_passage: Iterable[T]) -> Iterator[tuple[Work, list[T]]]:
    items = iter(by_passage)
    return ((work, list(islice(items, len(work.passages)))) for work in batch)
