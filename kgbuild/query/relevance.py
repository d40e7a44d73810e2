"""How much of a question a quote or a passage holds, and which passages may hold the most."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from kgbuild.core.meanings import Meanings
from kgbuild.query.passages import Hit, PassageIndex, any_of
from kgbuild.query.question import Question
from kgbuild.text.search_terms import search_terms
from kgbuild.text.spelling import folded

_NAME_WEIGHT, _IN_HEADING, _PART_OF_NAME = 2.0, 0.85, 0.7
_MOST_SCORED, _MOST_COMMON, _N_CANDIDATES = 4_000, 3, 40


class _Wanted(NamedTuple):
    """A name in all its spellings, or one other term."""

    pattern: re.Pattern[str]
    parts: list[str]
    """A name's terms. A text that has some of them may have it in other words."""
    expression: str
    frequency: float
    weight: float

    def share_in(self, text: str) -> float:
        if self.pattern.search(text):
            return 1
        return _PART_OF_NAME * (sum(map(text.__contains__, self.parts)) / len(self.parts)) ** 2 if self.parts else 0


class Relevance:
    def __init__(self, index: PassageIndex, question: Question, meanings: Meanings) -> None:
        self._index = index
        names = [self._wanted(name.spellings, is_name=True) for name in question.names]
        terms = (self._wanted([term], is_name=False) for term in question.terms)
        self._all = [*names, *(one for one in terms if one.frequency)]
        self._total = sum(one.weight for one in self._all) or 1
        heaviest = max((one.weight for one in names), default=1)
        self.name_weights = [one.weight / heaviest for one in names]
        """Up to 1, for the rarest."""
        surest = [name for name, weight in question.predicates.items() if weight == 1]
        self._cue_words = [folded(word) for name in surest for word in (name, *meanings.predicate(name).asked_by)]

    def _wanted(self, spellings: list[str], is_name: bool) -> _Wanted:
        expression = any_of(spellings)
        frequency = self._index.frequency(expression) if expression else 0
        # RA must not be found in "therapy".
        pattern = "|".join(
            f"(?<![a-z]){re.escape(one)}(?![a-z])" if one.isascii() else re.escape(one) for one in spellings
        )
        parts = search_terms(spellings[0]) if is_name and not spellings[0].isascii() else []
        weight = self._index.rarity(max(frequency, 1)) * (_NAME_WEIGHT if is_name else 1)
        return _Wanted(re.compile(pattern), parts, expression, frequency, abs(weight))

    def of(self, text: str, headings: Iterable[str]) -> float:
        """From 0 to 1. A rare word counts for more than a common one."""
        text, above = folded(text), folded(" ".join(headings))
        held = (one.weight * max(one.share_in(text), _IN_HEADING * one.share_in(above)) for one in self._all)
        return sum(held) / self._total

    def names_the_topic(self, text: str) -> bool:
        """Whether it has a word for the kind of fact that is asked for, such as 不良反应 where 副作用 is."""
        return any(len(word) > 1 and word in text for word in self._cue_words)

    def candidates(self) -> list[Hit]:
        """The best by BM25 for the rarer words. Scoring every passage that has a common one would take too long."""
        rare, common, n_matches = [], [], 0.0
        for one in sorted((one for one in self._all if one.frequency), key=lambda one: one.frequency):
            n_matches += one.frequency
            (rare if n_matches <= _MOST_SCORED else common).append(one.expression)
        hits = self._index.best(" OR ".join(rare), _N_CANDIDATES) if rare else []
        # BM25 favours short passages, and may pass over a longer one that has all the names.
        names = [one.expression for one in self._all[: len(self.name_weights)] if one.frequency]
        topic = any_of(word for word in self._cue_words if len(word) > 1)
        for required in (common[:_MOST_COMMON], [*names[:_MOST_COMMON], topic] if names and topic else []):
            hits += self._index.some(" AND ".join(required), _N_CANDIDATES // 2) if required else []
        return list({(hit.reading, hit.start): hit for hit in hits}.values())
