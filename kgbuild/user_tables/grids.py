"""The cells of a table that may have no header: xlsx, JSON, or text with any separator."""

import csv
import json
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from typing import Any

from kgbuild.core.errors import UnreadableFile
from kgbuild.core.json_text import LINE_END, json_records
from kgbuild.documents.readers.decoding import decode
from kgbuild.documents.tables.sheets import as_text, best_separator, is_workbook, sheets_of
from kgbuild.documents.tables.workbook import StruckOut

Grid = list[list[str]]

_SURROGATE = re.compile("[\ud800-\udfff]")


def read_grids(data: bytes, suffix: str, encoding: str | None, key_cell: re.Pattern[str]) -> list[Grid]:
    """One for each sheet. The right separator gives many rows a cell that is just a `key_cell`."""
    if is_workbook(suffix):
        return [[_cells(row) for row in sheet.rows.values()] for sheet in sheets_of(data, suffix)]
    text = decode(data, encoding) if data.strip() else ""
    if suffix in (".json", ".jsonl", ".ndjson"):
        return [_json_grid(text, key_cell)]

    def has_key(row: list[str]) -> bool:
        return len(row) > 1 and any(key_cell.fullmatch(cell.strip()) for cell in row)

    mark = best_separator(text, has_key)
    rows = list(_separated(text, mark)) if mark else []
    is_separated = 4 * sum(map(has_key, rows)) > len(rows)
    return [rows if is_separated else [[line] for line in LINE_END.split(text) if line.strip()]]


def _cells(row: dict[int, str]) -> list[str]:
    return ["" if isinstance(cell := row.get(column, ""), StruckOut) else cell for column in range(max(row) + 1)]


def _separated(text: str, mark: str) -> Iterator[list[str]]:
    # Line by line, so that a stray quotation mark cannot swallow the rows after it.
    for line in StringIO(text, newline=None):
        yield from filter(None, csv.reader([line.rstrip("\n")], delimiter=mark, skipinitialspace=True))


def _json_grid(text: str, key_cell: re.Pattern[str]) -> Grid:
    """A row for each object or list of plain values, at any depth, under a header of the objects' keys."""
    try:
        try:
            waiting = [json.loads(text)]
        except json.JSONDecodeError:
            waiting = [record for _, record in json_records(text)]
    except RecursionError as error:
        raise UnreadableFile("it is nested too deeply") from error
    records: list[dict[Any, Any]] = []
    for item in waiting:
        fields: dict[Any, Any] = (
            item if isinstance(item, dict) else dict(enumerate(item)) if isinstance(item, list) else {}
        )
        waiting += [value for value in fields.values() if isinstance(value, dict | list)]
        plain = {key: value for key, value in fields.items() if not isinstance(value, dict | list)}
        if isinstance(item, dict) and all(key_cell.fullmatch(key) and not key[0].islower() for key in plain):
            records += [{"code": key, "name": value} for key, value in plain.items()]
        else:
            records.append(plain)
    header = list(islice(dict.fromkeys(key for record in records for key in record), 100))
    rows = ([_SURROGATE.sub("", as_text(record.get(key))) for key in header] for record in records)
    return [[key if isinstance(key, str) else "" for key in header], *rows]
