"""Looking up the stored statements that a verdict may be about."""

import hashlib
import json
import sqlite3
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from kgbuild.core.batching import grouped
from kgbuild.core.qualifiers import conditions_of, way_of
from kgbuild.core.statements import Assertion, Source
from kgbuild.extraction.shared_words import full_names
from kgbuild.store.view import View
from kgbuild.text.name_keys import name_key
from kgbuild.text.sentences import split_sentences
from kgbuild.text.spelling import identity


class Triple(NamedTuple):
    """An edge, by the keys of its names."""

    subject: str
    predicate: str
    object: str

    def keyed(self, view: View) -> "Triple":
        """The edge that the alias table makes of it."""
        return Triple(view.key(self.subject), self.predicate, view.key(self.object))


class Stated(NamedTuple):
    """A row of the table `statements`."""

    rowid: int
    reading: int
    subject: str
    predicate: str
    object: str
    full_subject: str
    full_object: str
    subject_type: str
    object_type: str
    score: float
    assertion: Assertion
    source_json: str

    @property
    def source(self) -> Source:
        source: Source = json.loads(self.source_json)
        return source

    @property
    def is_negated(self) -> bool:
        return self.assertion == "negated"

    @property
    def names(self) -> Triple:
        """Without any alias."""
        return Triple(name_key(self.full_subject), self.predicate, name_key(self.full_object))

    @property
    def wording(self) -> str:
        """A digest of the sentence and what was read in it. An edit elsewhere in the document leaves it as it is."""
        return _wording(self.is_negated, self.subject, self.predicate, self.object, self.source_json)


class Place(NamedTuple):
    """A document. It is known by its name through an edit, and by the digest of its text through a move."""

    root: str = ""
    file: str = ""
    doc: str = ""
    digest: str = ""


_COLUMNS = f"statements.rowid, {', '.join(Stated._fields[1:-1])}, source"
_OF_TRIPLE = f"""
    SELECT {_COLUMNS} FROM names AS s
    CROSS JOIN names AS o CROSS JOIN statements ON full_subject = s.spelling AND full_object = o.spelling
    WHERE s.key = ? AND predicate = ? AND o.key = ? AND reading IN (SELECT reading FROM documents)
    ORDER BY assertion, score DESC, subject_type, object_type, source
"""
_DOCUMENTS = "SELECT reading, root, file, doc, digest FROM documents JOIN readings ON reading = id"
_SHORT_NAMES = """
    SELECT subject, full_subject FROM statements WHERE subject != full_subject
    UNION SELECT object, full_object FROM statements WHERE object != full_object
"""


class Statements:
    """It remembers its answers, so make a new one when the store has changed. Needs the table `names`."""

    def __init__(self, db: sqlite3.Connection, view: View) -> None:
        self.db, self.view = db, view
        self.of, self.in_reading = cache(self._of), cache(self._in_reading)
        self.places_of, self.readings_at = cache(self._places_of), cache(self._readings_at)
        self.by_reading, self.documents_named = cache(self._by_reading), cache(self._documents_named)
        self.by_wording = cache(self._by_wording)
        self.text_of = lru_cache(maxsize=4)(self._text_of)
        self._short_names = cache(self._read_short_names)

    def _of(self, triple: Triple) -> list[Stated]:
        """Whatever their score. The firmest and best come first."""
        return sorted(map(Stated._make, self.db.execute(_OF_TRIPLE, triple)), key=lambda one: one.is_negated)

    def _by_reading(self, triple: Triple) -> dict[int, list[Stated]]:
        return grouped(self.of(triple), lambda one: one.reading)

    def _in_reading(self, reading: int) -> list[Stated]:
        return list(
            map(Stated._make, self.db.execute(f"SELECT {_COLUMNS} FROM statements WHERE reading = ?", [reading]))
        )

    def _by_wording(self, reading: int, predicate: str) -> dict[str, list[Stated]]:
        return grouped((one for one in self.in_reading(reading) if one.predicate == predicate), lambda one: one.wording)

    def _text_of(self, reading: int) -> str:
        return str(self.db.execute("SELECT text FROM readings WHERE id = ?", [reading]).fetchone()[0])

    def _places_of(self, reading: int) -> list[Place]:
        """Copies of a document share a reading."""
        return [Place(*place) for _, *place in self.db.execute(f"{_DOCUMENTS} WHERE reading = ?", [reading])]

    def _documents_named(self, doc: str) -> list[tuple[int, Place]]:
        """Each with its reading. Several roots may have one."""
        return [(reading, Place(*place)) for reading, *place in self.db.execute(f"{_DOCUMENTS} WHERE doc = ?", [doc])]

    def _readings_at(self, place: Place) -> dict[int, list[Place]]:
        """Where that document is now: under its name, or wherever its text is."""
        query = f"{_DOCUMENTS} WHERE root = ? AND file = ? AND doc = ? UNION {_DOCUMENTS} WHERE digest = ?"
        return {reading: self.places_of(reading) for reading, *_ in self.db.execute(query, place)}

    def against(self, triple: Triple) -> list[Triple]:
        return list(map(Triple._make, self.view.meanings.against(*triple)))

    def objection(self, stated: Stated, for_all: bool = False) -> str:
        """A digest of what it says against a fact, however much of the text around its sentence the model quoted.

        Its conditions count, as a ban for some is not one for all. With `for_all`, it is taken as if it had none.
        """
        source, meanings = stated.source, self.view.meanings
        words = source["subject_text"], stated.predicate, source["object_text"], _stating_sentence(source)
        conditions = () if for_all else conditions_of(way_of(source, meanings), meanings)
        return short_digest(stated.is_negated, *map(identity, words), *sorted(conditions))

    def parts_of(self, names: Triple) -> list[Stated]:
        """What was read from these very words, where they are names that share a word, as in 肝、肾功能不全."""

        def is_from(words: str, part: str, written: str) -> bool:
            return part == words or name_key(written) == name_key(words)

        return [
            one
            for part in map(Triple._make, product(_names_in(names.subject), [names.predicate], _names_in(names.object)))
            if part != names
            for one in self.of(part.keyed(self.view))
            if is_from(names.subject, part.subject, one.source["subject_text"])
            and is_from(names.object, part.object, one.source["object_text"])
        ]

    def full_names(self, name: str) -> list[str]:
        """What documents define it to be short for."""
        return list(self._short_names().get(identity(name), {}).values())

    def _read_short_names(self) -> dict[str, dict[str, str]]:
        found: dict[str, dict[str, str]] = {}
        for short, full in self.db.execute(_SHORT_NAMES):
            found.setdefault(identity(short), {}).setdefault(self.view.key(full), full)
        return found


def _stating_sentence(source: Source) -> str:
    """The sentence of the quote that has the later of the two names."""
    text, later = source["text"], max(source["subject_span"][0], source["object_span"][0]) - source["text_span"][0]
    return next((text[start:end] for start, end in split_sentences(text, 0, len(text)) if start <= later < end), text)


def _names_in(words: str) -> list[str]:
    found = full_names(words, (0, len(words)))
    return found.names if found else [words]


# The verdicts are weighed again at each change of the store, and mostly on the same statements.
@lru_cache(maxsize=30_000)
def _wording(is_negated: bool, subject: str, predicate: str, obj: str, source_json: str) -> str:
    return short_digest(is_negated, *map(identity, (subject, predicate, obj, json.loads(source_json)["text"])))


def short_digest(*parts: object) -> str:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=8).hexdigest()
