"""A labelled text, whatever format it came in."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

_HEADINGS = re.compile(r"(?:[^@。\n]{1,40}@)*")


class Entity(NamedTuple):
    name: str
    type: str | None = None
    start: int | None = None


class Qualifier(NamedTuple):
    """Words of the text that limit or grade a triple. Like a name with no start, they stand for all occurrences."""

    kind: str
    text: str


class Triple(NamedTuple):
    subject: str
    predicate: str
    object: str
    subject_type: str | None = None
    object_type: str | None = None
    subject_start: int | None = None
    object_start: int | None = None
    denied: bool = False
    """The text speaks of this relation, and says that it does not hold."""
    qualifiers: tuple[Qualifier, ...] = ()

    @property
    def ends(self) -> tuple[Entity, Entity]:
        return (
            Entity(self.subject, self.subject_type, self.subject_start),
            Entity(self.object, self.object_type, self.object_start),
        )


def relating(subject: Entity, predicate: str, obj: Entity) -> Triple:
    return Triple(subject.name, predicate, obj.name, subject.type, obj.type, subject.start, obj.start)


def entity_at(name: str, kind: str | None, start: int) -> Entity:
    """A selection often takes in a space."""
    return Entity(name.strip(), kind, start + len(name) - len(name.lstrip()))


@dataclass(frozen=True)
class Record:
    """Either all of its names have a start, or none has. A name with no start stands for all its occurrences."""

    text: str
    triples: tuple[Triple, ...]
    complete: bool = True
    """False if only some triples are listed, so that an unlisted pair is not a negative."""
    entities: tuple[Entity, ...] = ()
    """Labelled entities, whether or not a triple has them."""
    source: str = field(default="", compare=False, repr=False)
    """The file and line, for messages."""
    rejected: tuple[Triple, ...] = ()
    """Triples known to be wrong, even where the record is not complete."""
    predicates: tuple[str, ...] | None = None
    """Those that its labeller looked for, if not all. Of the others the record says nothing."""
    labels_denials: bool = False
    """Whether its format can mark a triple as denied, so that one with no mark is affirmed."""
    kinds: tuple[str, ...] = ()
    """The kinds of qualifier that its labeller looked for. Of the others the record says nothing."""
    body_start: int = 0
    """Where the headings end, if its format tells them from the text."""

    @property
    def all_entities(self) -> list[Entity]:
        return list(dict.fromkeys([*(end for triple in self.triples for end in triple.ends), *self.entities]))

    @property
    def qualifiers(self) -> list[Qualifier]:
        return list(dict.fromkeys(qualifier for triple in self.triples for qualifier in triple.qualifiers))

    @property
    def is_unlabelled(self) -> bool:
        return self.predicates == ()

    @property
    def has_offsets(self) -> bool:
        return any(entity.start is not None for entity in self.all_entities)


Sample = tuple[Record, ...]
"""Records whose texts are read as one. No relation holds from one of them to another."""


def by_name(record: Record) -> Record:
    """Without offsets, so that its text can be rewritten."""
    return (
        replace(
            record,
            triples=tuple(dict.fromkeys(t._replace(subject_start=None, object_start=None) for t in record.triples)),
            entities=tuple(dict.fromkeys(Entity(*entity[:2]) for entity in record.entities)),
        )
        if record.has_offsets
        else record
    )


def with_text(record: Record, text: str) -> Record:
    """The record with another text, and the names and qualifiers that this text still has."""
    named = by_name(record)
    triples, rejected = (
        tuple(t for t in listed if t.subject in text and t.object in text) for listed in (named.triples, named.rejected)
    )
    triples = tuple(t._replace(qualifiers=tuple(q for q in t.qualifiers if q.text in text)) for t in triples)
    entities = tuple(entity for entity in named.entities if entity.name in text)
    return replace(named, text=text, triples=triples, rejected=rejected, entities=entities, body_start=0)


def renamed(record: Record, names: Mapping[str, str]) -> Record:
    """The record with other names in its labels. Its text is left as it is."""

    def changed(triples: Iterable[Triple]) -> tuple[Triple, ...]:
        return tuple(
            t._replace(subject=names.get(t.subject, t.subject), object=names.get(t.object, t.object)) for t in triples
        )

    entities = tuple(entity._replace(name=names.get(entity.name, entity.name)) for entity in record.entities)
    return replace(record, triples=changed(record.triples), rejected=changed(record.rejected), entities=entities)


def reworded(record: Record, rewrite: Callable[[str], str]) -> Record:
    """The record with its text and its qualifiers rewritten. Its names are left as they are."""
    triples = tuple(
        triple._replace(qualifiers=tuple(Qualifier(kind, rewrite(words)) for kind, words in triple.qualifiers))
        for triple in record.triples
    )
    return replace(record, text=rewrite(record.text), triples=triples)


def split_headings(text: str) -> tuple[str, str]:
    """`heading@heading@`, which may be empty, and the rest."""
    match = _HEADINGS.match(text)
    end = match.end() if match else 0
    return text[:end], text[end:]


def predicates_in(records: Iterable[Record]) -> tuple[str, ...]:
    return tuple(sorted({triple.predicate for record in records for triple in (*record.triples, *record.rejected)}))


def kinds_in(records: Iterable[Record]) -> tuple[str, ...]:
    return tuple(sorted({qualifier.kind for record in records for qualifier in record.qualifiers}))


def cut(record: Record, start: int, end: int) -> Record:
    """A part of the record, with the labels that lie wholly in it."""
    if not record.has_offsets:
        return with_text(record, record.text[start:end])
    moved = {
        entity: entity._replace(start=entity.start - start)
        for entity in record.all_entities
        if entity.start is not None and start <= entity.start <= end - len(entity.name)
    }
    triples = tuple(
        relating(moved[triple.ends[0]], triple.predicate, moved[triple.ends[1]])
        for triple in record.triples
        if all(entity in moved for entity in triple.ends)
    )
    return replace(record, text=record.text[start:end], triples=triples, entities=tuple(moved.values()))
