"""The items of a JSON or JSON Lines file, each with the file and line that it starts on."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from kgbuild.core.errors import KgbuildError, UnreadableFile
from kgbuild.core.json_text import json_records
from kgbuild.core.settings import describe
from kgbuild.documents.decoding import decode

Parsed = TypeVar("Parsed", bound=BaseModel)


def text_of(path: Path) -> str:
    return decoded(path.read_bytes(), str(path))


def decoded(data: bytes, file: str) -> str:
    try:
        return decode(data)
    except UnreadableFile as error:
        raise KgbuildError(f"Cannot read {file}: {error}.") from error


def json_items(text: str, file: str) -> Iterator[tuple[str, Any]]:
    try:
        yield from ((f"{file}, line {line}", item) for line, item in json_records(text))
    except UnreadableFile as error:
        raise KgbuildError(f"{file}, {error}.") from error


def parsed(item: Any, kind: type[Parsed], source: str) -> Parsed:
    try:
        return kind.model_validate(item)
    except ValidationError as error:
        raise KgbuildError(f"{source}: {describe(error)}.") from error
