"""CMeIE's JSON Lines format: a text and its triples, with names but no offsets."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, ValidationInfo, field_validator

from kgbuild.corpus.text import json_lines
from kgbuild.errors import KgbuildError, UnreadableFile
from kgbuild.schema import Schema
from kgbuild.settings import describe


class Triple(NamedTuple):
    subject: str
    predicate: str
    object: str
    subject_type: str | None = None
    object_type: str | None = None


@dataclass(frozen=True)
class Record:
    text: str
    triples: tuple[Triple, ...]
    complete: bool = True
    """False if only some triples are listed, so that an unlisted pair is not a negative."""


def with_text(record: Record, text: str) -> Record:
    """The record with another text, and the triples whose names that text still has."""
    return replace(
        record, text=text, triples=tuple(t for t in record.triples if t.subject in text and t.object in text)
    )


def _unwrapped(value: Any) -> Any:
    return value.get("@value") if isinstance(value, dict) else value


class TextLine(BaseModel):
    text: str


class Pair(BaseModel):
    subject: str = Field(min_length=1)
    object: Annotated[str, Field(min_length=1), BeforeValidator(_unwrapped)]


class PairsLine(TextLine):
    spo_list: list[Pair]


class _Labelled(Pair):
    predicate: str
    subject_type: str | None = None
    object_type: Annotated[str | None, BeforeValidator(_unwrapped)] = None

    @field_validator("predicate", "subject_type", "object_type")
    @classmethod
    def _in_schema(cls, label: str | None, info: ValidationInfo) -> str | None:
        schema: Schema | None = info.context
        if (
            schema
            and label is not None
            and label not in (schema.predicates if info.field_name == "predicate" else schema.types)
        ):
            raise ValueError(f"'{label}' is not in the recipe's schema")
        return label


class _LabelledLine(TextLine):
    spo_list: list[_Labelled]


Line = TypeVar("Line", bound=TextLine)


def parse_lines(data: bytes, source: str, kind: type[Line], schema: Schema | None = None) -> Iterator[Line]:
    try:
        lines = json_lines(data)
    except UnreadableFile as error:
        raise KgbuildError(f"Cannot read {source}: {error}.") from error
    for number, line in lines:
        try:
            yield kind.model_validate_json(line, context=schema)
        except ValidationError as error:
            raise KgbuildError(f"{source}, line {number}: {describe(error)}.") from error


def read_unlabelled(path: Path) -> list[Record]:
    return [Record(line.text, (), complete=False) for line in parse_lines(path.read_bytes(), str(path), TextLine)]


def read_records(path: Path, complete: bool = True, schema: Schema | None = None) -> list[Record]:
    """With a schema, a label that it lacks is an error."""
    records = [
        Record(line.text, tuple(Triple(**item.model_dump()) for item in line.spo_list), complete)
        for line in parse_lines(path.read_bytes(), str(path), _LabelledLine, schema)
    ]
    if not records:
        raise KgbuildError(f"{path} has no records.")
    return records
