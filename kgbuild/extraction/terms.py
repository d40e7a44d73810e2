"""Entities from the user's term list."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import filterfalse
from pathlib import Path

from kgbuild.core.schema import Schema
from kgbuild.extraction.entities import best_at_each_place
from kgbuild.model.candidates import Mention
from kgbuild.text.spelling import folded, simplified
from kgbuild.user_tables.lexicon import read_terms

# The term 糖尿病 must not cost the model its 糖尿病肾病.
_SURE_GUESS = 0.6
_LATIN_WORD = re.compile("[a-z]{2}|[0-9]{2}")


class TermMatcher:
    def __init__(self, file: Path, schema: Schema, encoding: str | None = None) -> None:
        listed = read_terms(file, schema, encoding)
        self._types = {folded(name): tuple(types) for name, types in listed.items()}
        self._prefixes = {name[:length] for name in self._types for length in range(1, len(name) + 1)}
        initials = "".join(sorted({name[:1] for name in self._types}))
        self._initial = re.compile(f"[{re.escape(initials)}]" if initials else "(?!)")

    def added_to(self, guesses: list[Mention], text: str) -> list[Mention]:
        """The text's terms, and the model's guesses that do not give way to one.

        A guess gives way if it is unsure and overlaps a term, if it is a part of a term of its own type, or if it ran a
        term together with other items of a list.
        """
        terms = list(self._matches(text))
        terms_at = defaultdict[int, list[Mention]](list)
        for term in terms:
            for offset in range(*term.place):
                terms_at[offset].append(term)

        def gives_way(guess: Mention) -> bool:
            met = {term for offset in range(*guess.place) for term in terms_at[offset]}
            return any(guess.score < _SURE_GUESS or _is_part_or_list(guess, term) for term in met)

        return best_at_each_place([*filterfalse(gives_way, guesses), *terms])

    def _matches(self, written: str) -> Iterator[Mention]:
        """The longest term at each place, never part of a Latin word: AS is not found in ASD."""
        text = folded(written)

        def is_edge(offset: int) -> bool:
            return offset == 0 or not _LATIN_WORD.match(text, offset - 1)

        covered = 0
        for start in map(re.Match.start, self._initial.finditer(text)):
            end, longest = start + 1, 0
            while end <= len(text) and text[start:end] in self._prefixes:
                if text[start:end] in self._types and is_edge(start) and is_edge(end):
                    longest = end
                end += 1
            if longest > covered:
                covered = longest
                yield Mention(start, longest, simplified(written[start:longest]), self._types[text[start:longest]])


def _is_part_or_list(guess: Mention, term: Mention) -> bool:
    if not guess.types or guess.types[0] not in term.types:
        return False
    items = ((guess.start + item.start(), guess.start + item.end()) for item in re.finditer("[^、]+", guess.name))
    return (term.start <= guess.start and guess.end <= term.end) or term.place in items
