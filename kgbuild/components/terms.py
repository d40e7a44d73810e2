"""`kg_terms`: entities from the user's term list."""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc

from kgbuild.components.spans import add_entities
from kgbuild.documents.lexicon import read_terms
from kgbuild.model.candidates import Mention
from kgbuild.model.manifest import locate_model, read_manifest
from kgbuild.text.spelling import folded

# The term 糖尿病 must not cost the model its 糖尿病肾病.
_SURE_GUESS = 0.6
_LATIN_WORD = re.compile("[a-z]{2}|[0-9]{2}")


class TermMatcher:
    def __init__(self, model: str, terms: str) -> None:
        listed = read_terms(Path(terms), read_manifest(locate_model(model)).labels)
        self._types = {folded(name): tuple(types) for name, types in listed.items()}
        self._prefixes = {name[:length] for name in self._types for length in range(1, len(name) + 1)}
        initials = "".join(sorted({name[:1] for name in self._types}))
        self._initial = re.compile(f"[{re.escape(initials)}]" if initials else "(?!)")

    def __call__(self, doc: Doc) -> Doc:
        add_entities(doc, list(self._matches(folded(doc.text))), displace_below=_SURE_GUESS)
        return doc

    def _matches(self, text: str) -> Iterator[Mention]:
        """The longest term at each place, never part of a Latin word: AS is not found in ASD."""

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
                yield Mention(start, longest, text[start:longest], self._types[text[start:longest]])
