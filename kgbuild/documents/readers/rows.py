"""Files with one document a row: JSONL, CSV, TSV and xlsx."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from kgbuild.core.errors import UnreadableFile
from kgbuild.core.json_text import json_records
from kgbuild.documents.document import Document
from kgbuild.documents.readers.decoding import decode
from kgbuild.documents.readers.fact_tables import read_fact_tables
from kgbuild.documents.readers.field_text import has_html, text_document
from kgbuild.documents.readers.legacy_office import MODERN_SUFFIXES, modernised
from kgbuild.documents.repair.characters import as_printed
from kgbuild.documents.repair.trust import judged, refuse_if_garbled, without_garbled
from kgbuild.documents.tables.sheets import FromAbove, NoHeader, Row, as_text, table_rows
from kgbuild.documents.tables.workbook import StruckOut, Uncomputed, uncomputed_warnings
from kgbuild.text.spelling import identity

_USUAL_TEXT_FIELDS = ("text", "content", "正文", "内容", "文本")
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Fields:
    """What the user said about the files: the columns of tables, and the encoding."""

    text: str | None = None
    id: str | None = None
    title: str | None = None
    encoding: str | None = None

    def text_columns(self, names: Collection[str]) -> list[str]:
        return [name for name in ([identity(self.text)] if self.text else _USUAL_TEXT_FIELDS) if name in names]


def _jsonl_rows(data: bytes, encoding: str | None) -> Iterator[Row]:
    for number, record in json_records(decode(data, encoding)):
        if not isinstance(record, dict):
            raise UnreadableFile(f"line {number} is not a JSON object")
        # Lists and objects are no text, and half an emoji is no character.
        plain = {name: value for name, value in record.items() if not isinstance(value, list | dict)}
        yield f"line {number}", {identity(name): _SURROGATE.sub("\ufffd", as_text(plain[name])) for name in plain}


@dataclass
class _Record:
    id: str
    title: str
    text: str


def read_rows(data: bytes, suffix: str, fields: Fields) -> Iterable[Document]:
    """Every row is checked before the first is given, so that a file fails as a whole."""
    if suffix in MODERN_SUFFIXES:  # Here, as the file may be gone through twice.
        data, suffix = modernised(data, suffix), ".xlsx"
    try:
        rows = list(
            _jsonl_rows(data, fields.encoding)
            if suffix == ".jsonl"
            else table_rows(data, suffix, lambda names: bool(fields.text_columns(names)), fields.encoding)
        )
    except NoHeader as error:
        if not fields.text and (table := read_fact_tables(data, suffix, fields.encoding)):
            return [judged(table)]
        raise _no_text_column(fields, error.columns) from error
    records, uncomputed = _records(rows, fields)
    warnings = uncomputed_warnings(uncomputed)
    if rows and not records:
        raise UnreadableFile(warnings[0] if warnings else "no row has any text in the text column")
    refuse_if_garbled([as_printed(record.text) for record in records])
    documents = (_document(record, [] if index else warnings) for index, record in enumerate(records))
    return list(documents) if any(has_html(record.text) for record in records) else documents  # HTML can still fail.


def _records(rows: Iterable[Row], fields: Fields) -> tuple[list[_Record], list[str]]:
    """Also gives the places of the rows that lack the result of a formula."""
    records: dict[str, _Record] = {}
    places: dict[str, str] = {}
    uncomputed = []
    for number, (place, values) in enumerate(rows, 1):
        text = values[_text_column(values, fields, place, is_first=number == 1)]
        title = values.get(identity(fields.title), "") if fields.title else ""
        written_id = values.get(identity(fields.id or "id"), str(number))
        if isinstance(text, Uncomputed) or isinstance(title, Uncomputed):
            uncomputed.append(place)
        if not text.strip() or isinstance(text, StruckOut):
            continue
        record = _Record(written_id.strip(), " ".join(title.split()), str(text))
        if not record.id or "\0" in record.id:
            raise UnreadableFile(f"{place} has text but no usable id")
        earlier = records.setdefault(record.id, record)
        if earlier is not record:
            if not isinstance(written_id, FromAbove) or earlier.title != record.title:
                raise UnreadableFile(f"the id '{record.id}' is repeated, in {places[record.id]} and {place}")
            earlier.text += "" if isinstance(text, FromAbove) else f"\n\n{text}"
        places[record.id] = place
    return list(records.values()), uncomputed


def _text_column(values: dict[str, str], fields: Fields, place: str, is_first: bool) -> str:
    """Checks that the row has the other columns too."""
    columns = fields.text_columns(values)
    if not columns:
        raise _no_text_column(fields, f"{', '.join(values)}, in {place}")
    if len(columns) > 1:
        raise UnreadableFile(f"the text could be in column {' or '.join(columns)}; choose with --text-field")
    for option, name in (("--id-field", fields.id), ("--title-field", fields.title)):
        if name and identity(name) not in values and (option == "--id-field" or is_first):
            raise UnreadableFile(f"{place} has no column '{name}' for {option} (it has: {', '.join(values)})")
    return columns[0]


def _no_text_column(fields: Fields, columns: str) -> UnreadableFile:
    wanted = fields.text or " or ".join(_USUAL_TEXT_FIELDS)
    return UnreadableFile(f"it has no text column named {wanted} (it has: {columns}); name one with --text-field")


def _document(record: _Record, warnings: list[str]) -> Document:
    document = text_document(record.title, record.text)
    return without_garbled(replace(document, record_id=record.id, warnings=warnings + document.warnings))
