"""A labelled text, whatever format it came in."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple


class Entity(NamedTuple):
    name: str
    type: str | None = None
    start: int | None = None


class Triple(NamedTuple):
    subject: str
    predicate: str
    object: str
    subject_type: str | None = None
    object_type: str | None = None
    subject_start: int | None = None
    object_start: int | None = None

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

    @property
    def all_entities(self) -> list[Entity]:
        return list(dict.fromkeys([*(end for triple in self.triples for end in triple.ends), *self.entities]))

    @property
    def has_offsets(self) -> bool:
        return any(entity.start is not None for entity in self.all_entities)


def by_name(record: Record) -> Record:
    """Without offsets, so that its text can be rewritten."""
    return (
        replace(
            record,
            triples=tuple(dict.fromkeys(Triple(*triple[:5]) for triple in record.triples)),
            entities=tuple(dict.fromkeys(Entity(*entity[:2]) for entity in record.entities)),
        )
        if record.has_offsets
        else record
    )


def with_text(record: Record, text: str) -> Record:
    """The record with another text, and the names that this text still has."""
    named = by_name(record)
    triples = tuple(t for t in named.triples if t.subject in text and t.object in text)
    return replace(named, text=text, triples=triples, entities=tuple(e for e in named.entities if e.name in text))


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
