"""The quotes that people give to facts: finding one in its document, and marking the names and qualifiers in it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kgbuild.core.json_text import LINE_END
from kgbuild.core.qualifiers import words_of
from kgbuild.core.statements import Assertion, Qualifier, Range, Source
from kgbuild.store.stated import Place, Statements
from kgbuild.store.verdicts import MarkedQuote
from kgbuild.text.spelling import folded, identity


class Quote(NamedTuple):
    """A marked quote, where it stands now."""

    reading: int
    place: Place
    assertion: Assertion
    source: Source


class Words(NamedTuple):
    """What to mark. A name can have several spellings, and the first that is found is taken."""

    subject: Sequence[str]
    object: Sequence[str]
    qualifiers: Sequence[tuple[str, str]] = ()
    """Each kind with its text."""


def quotes_now(statements: Statements, marked: MarkedQuote) -> Iterator[Quote]:
    """None if its document is gone, or no longer has the sentence."""
    old = marked.source
    words = Words([old["subject_text"]], [old["object_text"]], qualifier_words(old))
    for reading, places in statements.readings_at(marked.place).items():
        is_unchanged = places[0].digest == marked.place.digest
        if source := old if is_unchanged else find_quote(statements, reading, old["text"], words):
            for now, before in zip(source.get("qualifiers", ()), old.get("qualifiers", ()), strict=True):
                if "words" in before:
                    now["words"] = before["words"]
            yield from (Quote(reading, place, marked.assertion, source) for place in places)


def qualifier_words(source: Source) -> list[tuple[str, str]]:
    """With any markup, as they are looked for in the document's own text."""
    return [(one["kind"], one["text"]) for one in source.get("qualifiers", ())]


def find_quote(statements: Statements, reading: int, text: str, words: Words) -> Source | None:
    """A statement that quotes the same sentence knows its headings and page. One with these names is the likeliest."""
    names, wanted = set(map(identity, (*words.subject, *words.object))), identity(text)
    hint = max(text.split(), key=len, default="")[:8].strip('"\\')
    quoting = [
        (len(names & {identity(one.subject), identity(one.object)}), source)
        for one in statements.in_reading(reading)
        if (hint in one.source_json or not hint.isalnum()) and wanted in identity((source := one.source)["text"])
    ]
    if quoting:
        return marked(statements, reading, max(quoting, key=lambda pair: pair[0])[1], words)
    document = statements.text_of(reading)
    if not (span := _search(text, document)):
        return None
    nowhere = span[0], span[0]
    bare = Source(
        section=[], page=None, text=document[span[0] : span[1]], text_span=span,
        subject_text="", subject_span=nowhere, object_text="", object_span=nowhere,
    )  # fmt: skip
    return marked(statements, reading, bare, words)


def marked(statements: Statements, reading: int, source: Source, words: Words) -> Source:
    """Words that are neither in the quote nor in the headings above it get an empty span."""
    start = source["text_span"][0]

    def find(spellings: Iterable[str]) -> tuple[str, Range] | None:
        known = [
            (source["subject_text"], source["subject_span"]),
            (source["object_text"], source["object_span"]),
        ]
        for spelling in filter(None, spellings):
            if same := [one for one in known if identity(one[0]) == identity(spelling)]:
                return same[0]
            if span := _search(spelling, source["text"]):
                return source["text"][span[0] : span[1]], (start + span[0], start + span[1])
            if any(_search(spelling, heading) for heading in source["section"]):
                above = statements.text_of(reading)[:start]
                if span := _search(spelling, above, last=True):
                    return above[span[0] : span[1]], span
        return None

    def qualifier(kind: str, text: str) -> Qualifier:
        for one in source.get("qualifiers", ()):
            if identity(text) in (identity(one["text"]), identity(words_of(one))):
                return {**one, "kind": kind}
        found, span = find([text]) or (text, (start, start))
        new = Qualifier(kind=kind, text=found, span=span)
        return {**new, "words": text} if LINE_END.search(found) else new

    result = source.copy()
    result["subject_text"], result["subject_span"] = find(words.subject) or ("", (start, start))
    result["object_text"], result["object_span"] = find(words.object) or ("", (start, start))
    if words.qualifiers or "qualifiers" in source:
        result["qualifiers"] = [qualifier(kind, text) for kind, text in words.qualifiers]
    return result


def _search(words: str, text: str, last: bool = False) -> Range | None:
    """Whatever their width, letter case, script and spacing."""
    if not (characters := "".join(folded(words).split())):
        return None
    spans = [match.span() for match in re.finditer(r"\s*".join(map(re.escape, characters)), _folded(text))]
    return spans[-1 if last else 0] if spans else None


_folded = lru_cache(maxsize=4)(folded)
