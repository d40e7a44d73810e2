"""How much of a question a quote or a passage holds, and which passages may hold the most."""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from kgbuild.query.passages import Hit, PassageIndex, any_of
from kgbuild.query.question import Question
from kgbuild.text.search_terms import search_terms
from kgbuild.text.spelling import folded

_NAME_WEIGHT = 2
# What a word counts for where it stands only in a heading, or only in part.
_IN_HEADING, _PART_OF_NAME = 0.85, 0.7
_MOST_SCORED, _MOST_REQUIRED, _N_CANDIDATES = 4_000, 3, 40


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
    def __init__(self, index: PassageIndex, question: Question) -> None:
        self._index = index
        self._names = [self._wanted(name.spellings, is_name=True) for name in question.names]
        terms = (self._wanted([term, *map(folded, meant)], is_name=False) for term, meant in question.terms.items())
        self._all = [*self._names, *(one for one in terms if one.frequency)]
        self._total = sum(one.weight for one in self._all) or 1
        heaviest = max((one.weight for one in self._names), default=1)
        self.name_weights = [one.weight / heaviest for one in self._names]
        """Up to 1, for the rarest."""

    def _wanted(self, spellings: list[str], is_name: bool) -> _Wanted:
        expression = any_of(spellings)
        frequency = self._index.frequency(expression) if expression else 0
        # RA must not be found in "therapy".
        patterns = (f"(?<![a-z]){re.escape(one)}(?![a-z])" if one.isascii() else re.escape(one) for one in spellings)
        parts = search_terms(spellings[0]) if is_name and not spellings[0].isascii() else []
        weight = self._index.rarity(frequency) * (_NAME_WEIGHT if is_name else 1)
        return _Wanted(re.compile("|".join(patterns)), parts, expression, frequency, weight)

    def of(self, text: str, headings: Iterable[str]) -> float:
        """From 0 to 1. A rare word counts for more than a common one."""
        text, above = folded(text), folded(" ".join(headings))
        held = (one.weight * max(one.share_in(text), _IN_HEADING * one.share_in(above)) for one in self._all)
        return sum(held) / self._total

    def is_beside_the_point(self, *texts: str) -> bool:
        """Whether the question has names, and they hold nothing of any."""
        text = folded(" ".join(texts))
        return bool(self._names) and not any(name.share_in(text) for name in self._names)

    def candidates(self) -> list[Hit]:
        """The best by BM25 for the rarer words. Scoring every passage that has a common one would take too long."""
        rarest_first = sorted((one for one in self._all if one.frequency), key=lambda one: one.frequency)
        totals = accumulate(one.frequency for one in rarest_first)
        n_rare = sum(total <= _MOST_SCORED for total in totals)
        rare, common = ([one.expression for one in some] for some in (rarest_first[:n_rare], rarest_first[n_rare:]))
        hits = self._index.best(" OR ".join(rare), _N_CANDIDATES) if rare else []
        # A passage with all the names is a candidate even if they are common, or it is too long for BM25's liking.
        names = [one.expression for one in self._names if one.frequency][:_MOST_REQUIRED]
        others = [one.expression for one in rarest_first if one not in self._names][:_MOST_REQUIRED]
        searches = [[*names, f"({' OR '.join(others)})"] if names and others else names, common[:_MOST_REQUIRED]]
        for required in filter(None, searches):
            hits += self._index.some(" AND ".join(required), _N_CANDIDATES // 2)
        return list({(hit.reading, hit.start): hit for hit in hits}.values())
