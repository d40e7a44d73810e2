"""Entities from the user's term list."""

import re
from collections.abc import Iterator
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
        claimed = {offset for term in terms for offset in range(term.start, term.end)}
        typed = {(term.start, term.end, kind) for term in terms for kind in term.types}
        wholes = {(offset, kind): term for term in terms for kind in term.types for offset in range(*term.place)}

        def is_a_part(guess: Mention) -> bool:
            term = wholes.get((guess.start, guess.types[0])) if guess.types else None
            return term is not None and guess.end <= term.end

        kept = [
            guess
            for guess in guesses
            if (guess.score >= _SURE_GUESS or claimed.isdisjoint(range(guess.start, guess.end)))
            and typed.isdisjoint(_list_items(guess))
            and not is_a_part(guess)
        ]
        return best_at_each_place([*kept, *terms])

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


def _list_items(mention: Mention) -> list[tuple[int, int, str]]:
    items = re.finditer("[^、]+", mention.name) if "、" in mention.name else ()
    return [(mention.start + item.start(), mention.start + item.end(), mention.types[0]) for item in items]
