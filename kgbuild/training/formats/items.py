"""The items of a JSON or JSON Lines file, each with the file and line that it starts on."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from kgbuild.corpus.text import LINE_END, decode
from kgbuild.errors import KgbuildError, UnreadableFile
from kgbuild.settings import describe

Parsed = TypeVar("Parsed", bound=BaseModel)

# Files joined by `cat` have byte-order marks inside.
_BETWEEN_ITEMS = re.compile(r"[\s\ufeff,\[\]]*")


def text_of(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except UnreadableFile as error:
        raise KgbuildError(f"Cannot read {path}: {error}.") from error


def json_items(text: str, file: str) -> Iterator[tuple[str, Any]]:
    """Whether they stand one a line, or in a list."""
    decoder, line, start, end = json.JSONDecoder(), 1, 0, 0
    while (gap := _BETWEEN_ITEMS.match(text, end)) and gap.end() < len(text):
        line, start = line + len(LINE_END.findall(text, start, gap.end())), gap.end()
        try:
            item, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise KgbuildError(f"{file}, line {line}: the record that starts here is no JSON ({error.msg}).") from error
        yield f"{file}, line {line}", item


def parsed(item: Any, kind: type[Parsed], source: str) -> Parsed:
    try:
        return kind.model_validate(item)
    except ValidationError as error:
        raise KgbuildError(f"{source}: {describe(error)}.") from error
