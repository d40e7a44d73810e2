"""The extractor's work on either side of a model that reads a batch in one step.

It holds no model, so other processes can do it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from kgbuild.core.schema import Schema
from kgbuild.documents.excerpts import OutlinedText
from kgbuild.extraction.abbreviations import definitions
from kgbuild.extraction.assertion.cues import Cues
from kgbuild.extraction.assertion.marker import mark_assertions
from kgbuild.extraction.entities import best_at_each_place, placed
from kgbuild.extraction.findings import Analysis
from kgbuild.extraction.passages import Passage, cut_passages
from kgbuild.extraction.relations import best_of_repeats, findings_in
from kgbuild.model.candidates import Candidates, Mention, Pruning, joinable_types, likely_types
from kgbuild.model.decoding import LEAST_TWIN_SCORE, Link, PairScores, decode_links
from kgbuild.model.interface import Answer, Question
from kgbuild.model.span_names import name_keys
from kgbuild.model.span_room import span_room
from kgbuild.nn.pieces import Ints, WordPieces


class Asked(NamedTuple):
    texts: Sequence[OutlinedText]
    passages: list[list[Passage]]
    """Those of each text."""
    question: Question | None
    """None if no text has a passage."""


class _Read(NamedTuple):
    mentions: list[Mention]
    links: list[Link]
    n_dropped: int


@dataclass(frozen=True, kw_only=True)
class OneStep:
    """`labels` is the model's schema. The other settings are the `Extractor`'s."""

    word_pieces: WordPieces
    labels: Schema
    schema: Schema
    passage_chars: int
    max_chars: int
    keeps_at_signs: bool
    min_entity_score: float
    max_pairs: int
    min_score: float
    cues: Cues | None

    @cached_property
    def _pruning(self) -> Pruning:
        return Pruning(joinable_types(self.schema, self.labels.types), self.max_pairs)

    def ask(self, texts: Sequence[OutlinedText]) -> Asked:
        by_text = [cut_passages(text, self.passage_chars, self.max_chars, self.keeps_at_signs) for text in texts]
        if not (passages := list(chain.from_iterable(by_text))):
            return Asked(texts, by_text, None)
        strings = [passage.text for passage in passages]
        split = self.word_pieces.split_all(strings)
        # With a character between passages, no [SEP] or [CLS] lies within a part of another.
        origins = np.cumsum([0, *(len(string) + 1 for string in strings[:-1])])
        shifts = np.repeat(origins, np.diff(split.bounds))
        starts, ends = split.pieces.starts + shifts, split.pieces.ends + shifts
        joined = "\n".join(strings)
        room = span_room(joined, starts, ends, _parts(passages, origins, starts, ends))
        keys = name_keys(joined, starts, ends)
        thresholds = self.min_entity_score, min(self.min_score, LEAST_TWIN_SCORE)
        return Asked(texts, by_text, Question(split, room, keys, self._pruning, *thresholds))

    def finish(self, asked: Asked, answer: Answer | None) -> list[Analysis]:
        read = self._by_passage(asked, asked.question, answer) if asked.question and answer else iter(())
        return [
            self._analysis(source, passages, list(islice(read, len(passages))))
            for source, passages in zip(asked.texts, asked.passages, strict=True)
        ]

    def _by_passage(self, asked: Asked, question: Question, answer: Answer) -> Iterator[_Read]:
        (pieces, bounds), (first, last, probabilities) = question.passages, answer.spans
        columns = pieces.starts[first].tolist(), pieces.ends[last].tolist(), probabilities.sum(1).tolist()
        spans = zip(*columns, likely_types(probabilities, self.labels.types), strict=True)
        span_bounds = first.searchsorted(bounds)
        label_bounds = first[answer.pairs[:, 0]].searchsorted(bounds)
        pairs = answer.pairs - np.repeat(span_bounds[:-1], np.diff(label_bounds))[:, None]
        for passage, n_spans, (low, high), n_dropped in zip(
            chain.from_iterable(asked.passages),
            np.diff(span_bounds).tolist(),
            pairwise(label_bounds.tolist()),
            answer.n_dropped.tolist(),
            strict=True,
        ):
            mentions = [
                Mention(start, end, passage.text[start:end], types, score)
                for start, end, score, types in islice(spans, n_spans)
            ]
            labels = PairScores._make(column[low:high] for column in answer.labels)
            links = decode_links(
                Candidates(mentions, pairs), labels, self.labels.predicates, self.schema, self.min_score
            )
            yield _Read(mentions, links, n_dropped)

    def _analysis(self, source: OutlinedText, passages: list[Passage], read: list[_Read]) -> Analysis:
        both, meanings = list(zip(passages, read, strict=True)), self.schema.meanings
        findings = best_of_repeats(
            finding
            for passage, own in both
            if own.links
            for finding in findings_in(source.text, passage, own.links, meanings)
        )
        entities = best_at_each_place(mention for passage, own in both for mention in placed(passage, own.mentions))
        return Analysis(
            mark_assertions(source, findings, self.cues, meanings) if self.cues else findings,
            list(definitions(source.text, entities)),
            sum(own.n_dropped for own in read),
        )


def _parts(passages: Sequence[Passage], origins: Ints, starts: Ints, ends: Ints) -> Ints:
    """For each piece, the number of the heading or body that holds it whole, or -1."""
    parts = [
        (origin + start - shift, origin + end - shift)
        for passage, origin in zip(passages, origins.tolist(), strict=True)
        for (start, end), shift in passage.parts()
    ]
    lows, highs = np.array(parts).T
    part = lows.searchsorted(starts, "right") - 1
    return np.where(ends <= highs[part], part, -1)
