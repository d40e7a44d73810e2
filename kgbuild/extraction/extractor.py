"""The one extractor: texts in, findings out. Each stage takes a batch of texts, and fills in its part of their `Work`.

    cut -> encode -> find_entities -> add_terms -> list_pairs -> label_pairs -> mark_assertions

Each spaCy component runs its own stage, so that others can come between. `analyse` runs them all. Where it can, it lets
the model take everything from `encode` to `label_pairs` in one step, which gives the same findings faster.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, repeat
from typing import TypeVar

from kgbuild.core.batching import batches_of, one_ahead
from kgbuild.core.meanings import Meanings
from kgbuild.core.schema import Schema
from kgbuild.documents.excerpts import OutlinedText
from kgbuild.extraction.abbreviations import definitions
from kgbuild.extraction.assertion.cues import Cues
from kgbuild.extraction.assertion.marker import mark_assertions
from kgbuild.extraction.entities import best_at_each_place, offered_in, placed
from kgbuild.extraction.findings import Analysis, Finding
from kgbuild.extraction.long_texts import encode_all
from kgbuild.extraction.one_step import OneStep
from kgbuild.extraction.passages import Passage, cut_passages
from kgbuild.extraction.relations import best_of_repeats, findings_in
from kgbuild.extraction.terms import TermMatcher
from kgbuild.model.candidates import Candidates, Mention, candidate_pairs
from kgbuild.model.decoding import LEAST_TWIN_SCORE, decode_links
from kgbuild.model.encoded import Encoded
from kgbuild.model.interface import Model
from kgbuild.model.limits import MAX_PAIRS, MIN_ENTITY_SCORE, PASSAGE_CHARS

T = TypeVar("T")

_MOST_TEXTS = 1000


@dataclass
class Work:
    """One text on its way through the stages. `encoded`, `guesses` and `candidates` have an item a passage."""

    source: OutlinedText
    passages: list[Passage] = field(default_factory=list)
    encoded: list[Encoded] = field(default_factory=list)
    guesses: list[list[Mention]] = field(default_factory=list)
    """What the model found in each passage. Like `entities`, in order and with offsets into the text."""
    entities: list[Mention] = field(default_factory=list)
    """The best guess at each place, with what a term list or another component added or took away."""
    candidates: list[Candidates] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @property
    def dropped_pairs(self) -> int:
        return sum(offered.n_dropped for offered in self.candidates)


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

    def analyse(self, texts: Iterable[OutlinedText]) -> Iterator[Analysis]:
        """Answers in order. The network works on one batch while the other stages finish the one before."""
        if (reader := self.model.reader) and (one_step := self.one_step()):
            asked = map(one_step.ask, self.batches(texts))
            started = ((batch, reader.read(batch.question) if batch.question else None) for batch in asked)
            for batch, answer in one_ahead(started):
                yield from one_step.finish(batch, answer.result() if answer else None)
            return
        for works in one_ahead(self._started(list(map(Work, batch))) for batch in self.batches(texts)):
            self.find_entities(works)
            self.add_terms(works)
            self.list_pairs(works)
            self.label_pairs(works)
            self.mark_assertions(works)
            for work in works:
                yield Analysis(work.findings, list(definitions(work.source.text, work.entities)), work.dropped_pairs)

    @property
    def meanings(self) -> Meanings:
        return (self.schema or self.model.schema).meanings

    def batches(self, texts: Iterable[OutlinedText]) -> Iterator[list[OutlinedText]]:
        return batches_of(texts, lambda source: len(source.text), self.model.batch_chars, _MOST_TEXTS)

    def one_step(self) -> OneStep | None:
        """None if the model cannot read in one step, or if terms must come between its entities and its pairs."""
        model = self.model
        if not model.reader or self.terms:
            return None
        return OneStep(
            word_pieces=model.reader.word_pieces,
            labels=model.schema,
            schema=self.schema or model.schema,
            passage_chars=self.passage_chars,
            max_chars=model.max_chars,
            keeps_at_signs=self.keeps_at_signs,
            min_entity_score=self.min_entity_score,
            max_pairs=self.max_pairs,
            min_score=self.min_score,
            cues=self.cues,
        )

    def _started(self, batch: list[Work]) -> list[Work]:
        self.cut(batch)
        self.encode(batch)
        return batch

    def cut(self, batch: Sequence[Work]) -> None:
        for work in batch:
            work.passages = cut_passages(work.source, self.passage_chars, self.model.max_chars, self.keeps_at_signs)

    def encode(self, batch: Sequence[Work]) -> None:
        encoded = encode_all(self.model, [passage.text for work in batch for passage in work.passages])
        for work, own in _shared_out(batch, encoded):
            work.encoded = own

    def find_entities(self, batch: Sequence[Work]) -> None:
        found = self.model.find_mentions([one for work in batch for one in work.encoded], self.min_entity_score)
        for work, own in _shared_out(batch, found):
            work.guesses = list(map(placed, work.passages, own))
            work.entities = best_at_each_place(chain.from_iterable(work.guesses))

    def add_terms(self, batch: Sequence[Work]) -> None:
        if self.terms:
            for work in batch:
                work.entities = self.terms.added_to(work.entities, work.source.text)

    def list_pairs(self, batch: Sequence[Work]) -> None:
        """A passage has its own guesses that still stand, and all that others added. So no passage sways another."""
        for work in batch:
            guessed = {(m.start, m.end, m.types, m.score) for own in work.guesses for m in own}
            added = [m for m in work.entities if (m.start, m.end, m.types, m.score) not in guessed]
            standing = {m[:2] for m in work.entities} - {m[:2] for m in added}
            work.candidates = [
                self._candidates(
                    encoded, [*offered_in(passage, [m for m in own if m[:2] in standing]), *offered_in(passage, added)]
                )
                for passage, encoded, own in zip(work.passages, work.encoded, work.guesses or repeat([]), strict=False)
            ]

    def _candidates(self, encoded: Encoded, offered: list[Mention]) -> Candidates:
        mentions = [
            mention._replace(types=self._known_types(mention.types))
            for mention in offered
            if encoded.pieces.covering(mention.start, mention.end)
        ]
        # A label that the schema does not know says nothing of the type, so the model is asked.
        guessed = self.model.guess_types(encoded, [mention for mention in mentions if not mention.types])
        mentions = sorted([mention for mention in mentions if mention.types] + guessed)
        return Candidates(mentions, *candidate_pairs(mentions, self.schema or self.model.schema, self.max_pairs))

    def _known_types(self, labels: Sequence[str]) -> tuple[str, ...]:
        types = (self.label_map.get(label, label) for label in labels)
        return tuple(kind for kind in types if kind in self.model.schema.types)

    def label_pairs(self, batch: Sequence[Work]) -> None:
        encoded = [one for work in batch for one in work.encoded]
        offered = [one for work in batch for one in work.candidates]
        scored = self.model.score_pairs(encoded, offered, min(self.min_score, LEAST_TWIN_SCORE))
        labels = self.model.schema
        links = (
            decode_links(candidates, scores, labels.predicates, self.schema or labels, self.min_score)
            for candidates, scores in zip(offered, scored, strict=True)
        )
        for work, own in _shared_out(batch, links):
            work.findings = best_of_repeats(
                finding
                for passage, found in zip(work.passages, own, strict=True)
                for finding in findings_in(work.source.text, passage, found, self.meanings)
            )

    def mark_assertions(self, batch: Sequence[Work]) -> None:
        if self.cues:
            for work in batch:
                work.findings = mark_assertions(work.source, work.findings, self.cues, self.meanings)


def _shared_out(batch: Sequence[Work], by_passage: Iterable[T]) -> Iterator[tuple[Work, list[T]]]:
    items = iter(by_passage)
    return ((work, list(islice(items, len(work.passages)))) for work in batch)
