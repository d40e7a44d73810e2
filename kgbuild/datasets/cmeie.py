"""CMeIE's and DuIE's format: a text and its triples, with names but no offsets."""

from collections.abc import Iterator
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, Field

from kgbuild.datasets.items import decoded, json_items, parsed
from kgbuild.datasets.labelled import Qualifier, Record, Triple


def _unwrapped(value: Any) -> Any:
    return value.get("@value") if isinstance(value, dict) else value


class TextLine(BaseModel):
    text: str


class Pair(BaseModel):
    subject: str = Field(min_length=1)
    object: Annotated[str, Field(min_length=1), BeforeValidator(_unwrapped)]


class PairsLine(TextLine):
    spo_list: list[Pair]


class _Qualifier(BaseModel):
    kind: str
    text: str = Field(min_length=1)


class Labelled(BaseModel):
    """An empty name is one that cannot be aligned. Public data has a few."""

    subject: str
    predicate: str
    object: Annotated[str, BeforeValidator(_unwrapped)]
    subject_type: str | None = None
    object_type: Annotated[str | None, BeforeValidator(_unwrapped)] = None
    qualifiers: list[_Qualifier] = Field(default_factory=list)

    def triple(self) -> Triple:
        qualifiers = tuple(Qualifier(one.kind, one.text) for one in self.qualifiers)
        return Triple(**self.model_dump(exclude={"qualifiers"}), qualifiers=qualifiers)


class _LabelledLine(TextLine):
    spo_list: list[Labelled]
    rejected: list[Labelled] | None = None
    """As `kgbuild review` writes it. Such a record lists only the triples that somebody judged."""
    denied: list[Labelled] = Field(default_factory=list)
    """The denials that they confirmed."""


Line = TypeVar("Line", bound=TextLine)


def parse_lines(data: bytes, source: str, kind: type[Line], encoding: str | None = None) -> Iterator[Line]:
    return (parsed(item, kind, place) for place, item in json_items(decoded(data, source, encoding), source))


def read_item(item: Any, source: str) -> Record:
    line = parsed(item, _LabelledLine, source)
    triples, rejected = (
        tuple(labelled.triple() for labelled in listed) for listed in (line.spo_list, line.rejected or [])
    )
    triples += tuple(labelled.triple()._replace(denied=True) for labelled in line.denied)
    complete, labels_denials = line.rejected is None, bool(line.denied)
    return Record(line.text, triples, complete, source=source, rejected=rejected, labels_denials=labels_denials)
