"""Telling which files need reading, with which fields, and why a document needs new inference."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from kgbuild.core.batching import grouped
from kgbuild.core.files import file_digest
from kgbuild.documents.document import Document
from kgbuild.documents.formats import MAX_BINARY_MB, reading_tools
from kgbuild.runs.fields import RememberedFields
from kgbuild.store.files import FileRecord, file_records
from kgbuild.store.options import OPTION_OF_FIELD, flag
from kgbuild.store.store import Store
from kgbuild.store.tables import DocumentKey, FileKey

_SETTINGS = {
    "kgbuild": "kgbuild's version",
    "model": "the model",
    "terms": "the term list",
    "cues": "the assertion cues",
    "schema": "the schema",
    "headings": "the heading words",
}


def document_key(key: FileKey, document: Document) -> DocumentKey:
    return DocumentKey(*key, key.file if document.record_id is None else f"{key.file}#{document.record_id}")


class Changes:
    def __init__(self, store: Store, folder: Path, fields: RememberedFields, extractor: str) -> None:
        self._store, self._folder, self._fields, self._extractor = store, folder, fields, extractor
        self._records = file_records(store)
        with_fields = (key for key, record in self._records.items() if record.fields)
        self._with_fields = grouped(with_fields, lambda key: self._records[key].digest)

    def record_for(self, key: FileKey, path: Path) -> FileRecord:
        """The file as it is now. One that has moved is read with the fields that it had."""
        digest = _digest(path)
        moved = (old for old in self._with_fields.get(digest, ()) if not (self._folder / old.root / old.file).exists())
        before = self._records.get(key if key in self._records else next(moved, key))
        fields = {**(before.fields if before else {}), **self._fields.of(path)}
        return FileRecord(digest, self._extractor, {name: value for name, value in fields.items() if value}, [])

    def unchanged(self, key: FileKey, now: FileRecord) -> FileRecord | None:
        """The stored record, if reading the file would give just the documents that the store has."""
        before = self._records.get(key)
        return before if before and now.digest and before._replace(warnings=[]) == now else None

    def may_lose_titles(self, key: FileKey, path: Path) -> bool:
        """Store format 1 recorded no fields."""
        return key not in self._records and "title" not in self._fields.of(path)

    def had_titles(self, key: FileKey, documents: Iterable[Document]) -> bool:
        """Whether a row is stored as it reads now, but with a title before it."""
        for document in documents:
            reading = self._store.reading_of(document_key(key, document))
            if document.record_id is not None and reading and reading.text.partition("\n")[2] == document.text:
                return True
        return False

    def reason(self, key: DocumentKey, now: FileRecord) -> str:
        reading, before = self._store.reading_of(key), self._records.get(FileKey(key.root, key.file))
        if reading and reading.extractor != self._extractor:
            old, new = map(self._store.description_of, (reading.extractor, self._extractor))
            return f"of a change in {', '.join(_differences(old, new)) or 'the settings'}"
        if before and before.fields != now.fields:
            names = [name for name in OPTION_OF_FIELD if before.fields.get(name) != now.fields.get(name)]
            return f"of a change in {', '.join(f'--{flag(OPTION_OF_FIELD[name])}' for name in names)}"
        return "documents were edited" if reading else "documents are new"


def _differences(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    def described(name: str) -> str:
        shown = "model_name" if name == "model" else name
        is_readable = (name not in _SETTINGS or name in ("kgbuild", "model")) and old.get(shown) != new.get(shown)
        return _SETTINGS.get(name, name) + f" (from {old.get(shown)} to {new.get(shown)})" * is_readable

    return [described(name) for name in new | old if name != "model_name" and old.get(name) != new.get(name)]


def _digest(path: Path) -> str:
    """Empty for a file that the reader will refuse."""
    with suppress(OSError):
        if os.path.isfile(path) and path.stat().st_size <= MAX_BINARY_MB * 1e6:
            return file_digest(path) + reading_tools(path)
    return ""
