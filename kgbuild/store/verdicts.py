"""What people decided. Verdicts are only ever appended, so the table is also their history."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from kgbuild.core.json_text import to_json
from kgbuild.core.qualifiers import worded_triple
from kgbuild.core.statements import Assertion, Review, Source
from kgbuild.store.sightings import Sighting
from kgbuild.store.stated import Place, Triple
from kgbuild.store.tables import insert_into

FACT, DENIAL = "fact", "denial"
ACCEPT, REJECT, CONFIRM, DISMISS = "accept", "reject", "confirm", "dismiss"
CLEAR, CLEAR_FACT, CLEAR_DENIAL = "clear", "clear fact", "clear denial"
SIDES = {
    ACCEPT: (FACT,),
    REJECT: (FACT,),
    CONFIRM: (DENIAL,),
    DISMISS: (DENIAL,),
    CLEAR: (FACT, DENIAL),
    CLEAR_FACT: (FACT,),
    CLEAR_DENIAL: (DENIAL,),
}
"""A triple has one verdict on the fact and one on its denials. A new verdict replaces those of its sides."""


class MarkedQuote(NamedTuple):
    """A quote that a person gave a fact, by adding or correcting it."""

    place: Place
    assertion: Assertion
    source: Source


@dataclass
class Verdict:
    subject: str
    predicate: str
    object: str
    verdict: str
    note: str = ""
    reviewer: str = ""
    time: str = ""
    """When it was stored."""
    subject_type: str = ""
    """The types, `assertion` and `qualifiers` are for an accepted edge while no document gives it."""
    object_type: str = ""
    subject_aliases: list[str] = field(default_factory=list)
    """The keys that the alias table then merged with the subject."""
    object_aliases: list[str] = field(default_factory=list)
    assertion: Assertion = "affirmed"
    qualifiers: list[dict[str, list[str]]] = field(default_factory=list)
    counterpart: list[str] = field(default_factory=list)
    """A correction rejects one triple and accepts another, and each names the other here."""
    decided: str = ""
    """When the reviewer gave it, if the file says."""
    file: int = 0
    """In `verdict_files`."""
    id: int = 0
    sightings: list[Sighting] = field(default_factory=list, repr=False)
    quotes: list[MarkedQuote] = field(default_factory=list, repr=False)

    @property
    def triple(self) -> Triple:
        """As it was typed."""
        return Triple(self.subject, self.predicate, self.object)

    @property
    def is_clear(self) -> bool:
        return self.verdict.startswith(CLEAR)

    @property
    def review(self) -> Review:
        return Review(verdict=self.verdict, note=self.note, reviewer=self.reviewer)

    def __str__(self) -> str:
        return worded_triple(*self.triple)


class VerdictFile(NamedTuple):
    """One that was applied."""

    digest: str
    path: str
    rows: Collection[str]
    """A digest of each."""


_COLUMNS = tuple(one.name for one in fields(Verdict) if one.repr)
_JSON_COLUMNS = ("subject_aliases", "object_aliases", "qualifiers", "counterpart")
_SIGHTING = ("verdict", *Sighting._fields[:-1], *Place._fields)
_QUOTE = ("verdict", "assertion", "source", *Place._fields)


def add_verdicts(db: sqlite3.Connection, file: VerdictFile, verdicts: Iterable[Verdict]) -> None:
    """All or none. They cannot be inferred again, so they are on the disk itself when this returns."""
    db.execute("PRAGMA synchronous = FULL")
    with db:
        added = db.execute(insert_into("verdict_files", file._fields), (*file[:2], to_json(list(file.rows))))
        for verdict in verdicts:
            row = vars(verdict) | {"file": added.lastrowid, "id": None}
            values = [to_json(row[name]) if name in _JSON_COLUMNS else row[name] for name in _COLUMNS]
            verdict.id = db.execute(insert_into("verdicts", _COLUMNS), values).lastrowid or 0
            save_bindings(db, verdict)


def save_bindings(db: sqlite3.Connection, verdict: Verdict) -> None:
    """Its sightings and quotes, which follow their documents. Call it within a transaction."""
    for table in ("sightings", "marked_quotes"):
        db.execute(f"DELETE FROM {table} WHERE verdict = ?", [verdict.id])
    sightings = ((verdict.id, *one[:-1], *one.place) for one in verdict.sightings)
    db.executemany(insert_into("sightings", _SIGHTING), sightings)
    quotes = ((verdict.id, one.assertion, to_json(one.source), *one.place) for one in verdict.quotes)
    db.executemany(insert_into("marked_quotes", _QUOTE), quotes)


def verdict_history(db: sqlite3.Connection) -> Iterator[Verdict]:
    """The oldest first."""
    sightings, quotes = defaultdict[int, list[Sighting]](list), defaultdict[int, list[MarkedQuote]](list)
    for number, subject, predicate, obj, is_opposition, wording, *place in _rows(db, "sightings", _SIGHTING):
        sightings[number].append(Sighting(subject, predicate, obj, bool(is_opposition), wording, Place(*place)))
    for number, assertion, source, *place in _rows(db, "marked_quotes", _QUOTE):
        quotes[number].append(MarkedQuote(Place(*place), assertion, json.loads(source)))
    for values in _rows(db, "verdicts", _COLUMNS):
        row = dict(zip(_COLUMNS, values, strict=True))
        row |= {name: json.loads(row[name]) for name in _JSON_COLUMNS}
        yield Verdict(**row, sightings=sightings[row["id"]], quotes=quotes[row["id"]])


def verdict_files(db: sqlite3.Connection) -> dict[int, VerdictFile]:
    rows = _rows(db, "verdict_files", ("id", *VerdictFile._fields))
    return {number: VerdictFile(digest, path, set(json.loads(digests))) for number, digest, path, digests in rows}


def _rows(db: sqlite3.Connection, table: str, columns: tuple[str, ...]) -> Iterator[Any]:
    return db.execute(f"SELECT {', '.join(columns)} FROM {table} ORDER BY rowid")
