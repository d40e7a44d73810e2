"""What each file was when it was last read, so that a file that has not changed is not parsed again."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from kgbuild.store.store import Store
from kgbuild.store.tables import FileKey, insert_into


class FileRecord(NamedTuple):
    digest: str
    """Of its bytes."""
    extractor: str | None
    """None once its stored documents are no longer just what those bytes gave."""
    fields: dict[str, str]
    """The columns and the encoding that it was read with."""
    warnings: list[list[str]]
    """Pairs of a record's `#id`, or an empty string, and a cause."""


def file_records(store: Store) -> dict[FileKey, FileRecord]:
    rows = store.connection.execute("SELECT root, file, digest, extractor, fields, warnings FROM files")
    return {
        FileKey(root, file): FileRecord(digest, extractor, json.loads(fields), json.loads(warnings))
        for root, file, digest, extractor, fields, warnings in rows
    }


def save_file_records(store: Store, records: Mapping[FileKey, FileRecord]) -> None:
    rows = (
        (*key, *(json.dumps(value) if isinstance(value, dict | list) else value for value in record))
        for key, record in records.items()
    )
    with store.connection:
        store.connection.executemany(insert_into("files", FileKey._fields + FileRecord._fields, "REPLACE"), rows)
