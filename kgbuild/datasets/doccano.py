"""doccano's JSONL export of a project with relations."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pydantic import BaseModel

from kgbuild.core.errors import KgbuildError
from kgbuild.datasets.items import parsed
from kgbuild.datasets.labelled import Record, entity_at, relating
from kgbuild.datasets.offsets import Ruler, Unit, code_points, graphemes, utf16
from kgbuild.datasets.omissions import Omissions, with_doubts

# doccano's own comes first. A project can be set to the second, and a script that imports labels counts the third.
_UNITS: dict[Unit, str] = {utf16: "UTF-16 units", graphemes: "grapheme clusters", code_points: "code points"}
_CLAUSE_END = re.compile("[，。；：、！？]")
_CLEAR_SIGN, _WEAK_SIGN = 2, 1


class _Span(BaseModel):
    id: int | str
    label: str
    start_offset: int
    end_offset: int


class _Link(BaseModel):
    from_id: int | str
    to_id: int | str
    type: str


class _Example(BaseModel):
    text: str
    entities: list[_Span]
    relations: list[_Link]


def read_items(items: Iterable[tuple[str, Any]], omissions: Omissions) -> Iterator[Record]:
    """The export also lists the examples that nobody opened, and does not tell them from those with nothing to mark."""
    labelled = []
    for source, item in items:
        example = parsed(item, _Example, source)
        if example.entities or example.relations:
            labelled.append((source, example))
        else:
            omissions.add("Examples with no label, left out", source)
    unit = _unit_of([example for _, example in labelled])
    for source, example in labelled:
        if unit is not utf16 and _names(example, unit) != _names(example, utf16):
            omissions.add(f"Examples whose offsets were read as {_UNITS[unit]}, not as doccano's usual UTF-16", source)
        yield from _records(example, unit, source, omissions)


def _names(example: _Example, unit: Unit) -> list[str]:
    ruler = Ruler(example.text, unit)
    return [ruler.read(span.start_offset, span.end_offset).strip() for span in example.entities]


def _unit_of(examples: Sequence[_Example]) -> Unit:
    """The export names neither its unit nor its spans' text. So it is UTF-16, unless another gives likelier names."""
    readings = [names for example in examples for names in zip(*(_names(example, u) for u in _UNITS), strict=True)]
    undisputed = {names[0] for names in readings if len(set(names)) == 1}

    def likelihood(name: str) -> int:
        if not name:
            return -_CLEAR_SIGN
        return _CLEAR_SIGN if name in undisputed else -_WEAK_SIGN * bool(_CLAUSE_END.search(name))

    scores = {unit: sum(likelihood(names[column]) for names in readings) for column, unit in enumerate(_UNITS)}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] - scores[utf16] >= _CLEAR_SIGN else utf16


def _records(example: _Example, unit: Unit, source: str, omissions: Omissions) -> Iterator[Record]:
    ruler, entities, triples, doubts = Ruler(example.text, unit), {}, [], []
    for span in example.entities:
        place = ruler.place(span.start_offset, span.end_offset)
        if place and (name := example.text[slice(*place)]).strip():
            entities[span.id] = entity_at(name, span.label, place[0])
        else:
            omissions.add("Spans whose offsets hold no text, left out with their relations", source)
            doubts.append((0, len(example.text)))
    ids = {span.id for span in example.entities}
    for link in example.relations:
        if unknown := [end for end in (link.from_id, link.to_id) if end not in ids]:
            raise KgbuildError(f"{source}: there is no entity {unknown[0]}. Export the project again.")
        if link.from_id in entities and link.to_id in entities:
            triples.append(relating(entities[link.from_id], link.type, entities[link.to_id]))
    return with_doubts(Record(example.text, tuple(triples), entities=tuple(entities.values()), source=source), doubts)
