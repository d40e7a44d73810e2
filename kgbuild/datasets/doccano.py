"""doccano's JSONL export of a project with relations."""

from typing import Any

from pydantic import BaseModel, Field

from kgbuild.core.errors import KgbuildError
from kgbuild.datasets.items import parsed
from kgbuild.datasets.labelled import Record, entity_at, relating


class _Span(BaseModel):
    id: int | str
    label: str
    start_offset: int = Field(ge=0)
    end_offset: int


class _Link(BaseModel):
    from_id: int | str
    to_id: int | str
    type: str


class _Example(BaseModel):
    text: str
    entities: list[_Span]
    relations: list[_Link]


def read_item(item: Any, source: str) -> Record:
    example, entities = parsed(item, _Example, source), {}
    for span in example.entities:
        if not span.start_offset < span.end_offset <= len(example.text):
            raise KgbuildError(f"{source}: the offsets of entity {span.id} do not lie in the text.")
        name = example.text[span.start_offset : span.end_offset]
        entities[span.id] = entity_at(name, span.label, span.start_offset)
    if unknown := [end for link in example.relations for end in (link.from_id, link.to_id) if end not in entities]:
        raise KgbuildError(f"{source}: there is no entity {unknown[0]}.")
    triples = tuple(relating(entities[link.from_id], link.type, entities[link.to_id]) for link in example.relations)
    return Record(example.text, triples, entities=tuple(entities.values()), source=source)
