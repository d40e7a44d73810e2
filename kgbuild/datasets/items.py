"""The items of a JSON or JSON Lines file, each with the file and line that it starts on."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from kgbuild.core.errors import KgbuildError, UnreadableFile
from kgbuild.core.json_text import json_records
from kgbuild.core.settings import describe
from kgbuild.documents.readers.decoding import decode

Parsed = TypeVar("Parsed", bound=BaseModel)


def text_of(path: Path, encoding: str | None = None) -> str:
    return decoded(path.read_bytes(), str(path), encoding)


def decoded(data: bytes, file: str, encoding: str | None = None) -> str:
    try:
        return decode(data, encoding)
    except UnreadableFile as error:
        raise KgbuildError(f"Cannot read {file}: {error}.") from error


def json_items(text: str, file: str) -> Iterator[tuple[str, Any]]:
    try:
        yield from ((f"{file}, line {line}", item) for line, item in json_records(text))
    except UnreadableFile as error:
        raise KgbuildError(f"{file}, {error}.") from error


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith((".zip", ".tar", ".tar.gz", ".tgz"))


def archived_items(path: Path) -> Iterator[tuple[str, Any]]:
    """doccano's download is a zip, with a JSON Lines file for each annotator."""
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in sorted(archive.namelist()) if PurePosixPath(name).match("[!.]*.jsonl")]
            files = {f"{path}/{name}": archive.read(name) for name in names}
    except (zipfile.BadZipFile, zlib.error, RuntimeError):
        files = {}
    if not files:
        raise KgbuildError(f"{path} cannot be read as a zip of .jsonl files. Unpack it, and name the file or folder.")
    for file, data in files.items():
        yield from json_items(decoded(data, file) if data else "", file)


def parsed(item: Any, kind: type[Parsed], source: str) -> Parsed:
    try:
        return kind.model_validate(item)
    except ValidationError as error:
        raise KgbuildError(f"{source}: {describe(error)}.") from error
