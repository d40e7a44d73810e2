"""Rows under a header, from CSV, TSV and xlsx files as people save them."""

import csv
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from io import StringIO
from itertools import islice

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.readers.decoding import decode
from kgbuild.documents.readers.legacy_office import MODERN_SUFFIXES, modernised
from kgbuild.documents.readers.read_errors import parsing
from kgbuild.documents.tables.workbook import Sheet, StruckOut, Uncomputed, visible_sheets
from kgbuild.text.spelling import identity, tidy

Row = tuple[str, dict[str, str]]
"""Where it is, for messages, and its values by `ColumnName`."""

IsWanted = Callable[[list[str]], bool]
"""Judges a row by its cells."""

_UNREADABLE_WORKBOOKS = (".ods", ".numbers")
_SEPARATORS = ",\t;|，"
_ROWS_TO_JUDGE_BY = 200
csv.field_size_limit(2**31 - 1)


class FromAbove(str):
    """The text of a merged cell, in a row below its first."""


class ColumnName(str):
    """The `identity` of a column's name."""

    written: str

    def __new__(cls, written: str) -> "ColumnName":
        name = super().__new__(cls, identity(written))
        name.written = tidy(written)
        return name


class NoHeader(UnreadableFile):
    def __init__(self, names: list[str]) -> None:
        self.columns = ", ".join(tidy(name)[:20] for name in names if name.strip()) or "none"


def table_rows(data: bytes, suffix: str, is_header: IsWanted, encoding: str | None = None) -> Iterator[Row]:
    """`is_header` gets the `identity` of a row's cells. A workbook names its own encoding."""

    def heads(cells: list[str]) -> bool:
        return is_header([identity(cell[:100]) for cell in cells])

    if is_workbook(suffix):
        return _workbook_rows(sheets_of(data, suffix), heads)
    return _csv_rows(decode(data, encoding), heads)


def is_workbook(suffix: str) -> bool:
    return suffix in (".xlsx", ".xlsm", ".xls", ".et", *_UNREADABLE_WORKBOOKS)


def sheets_of(data: bytes, suffix: str) -> list[Sheet]:
    """The visible sheets that hold something."""
    if suffix in _UNREADABLE_WORKBOOKS:
        raise UnreadableFile(f"the {suffix} format cannot be read; save it as xlsx or CSV")
    data = modernised(data, suffix) if suffix in MODERN_SUFFIXES else data
    with parsing(suffix):
        return [sheet for sheet in visible_sheets(data) if sheet.rows]


def best_separator(text: str, is_wanted: IsWanted) -> str | None:
    """The one under which the wanted rows near the top have most cells.

    `csv.Sniffer` will not do: it wants rows of one width, so a title above the header or commas in the text mislead it.
    """
    n_cells = {mark: sum(len(row) for row in _top(text, mark) if is_wanted(row)) for mark in _SEPARATORS}
    return max(n_cells, key=n_cells.__getitem__) if any(n_cells.values()) else None


def _top(text: str, separator: str) -> list[list[str]]:
    return list(islice(csv.reader(StringIO(text, newline=""), delimiter=separator), _ROWS_TO_JUDGE_BY))


def _csv_rows(text: str, is_header: IsWanted) -> Iterator[Row]:
    if not text.strip():
        return
    separator = best_separator(text, is_header)
    if separator is None:
        raise NoHeader(max((row for mark in _SEPARATORS[:-1] for row in _top(text, mark)), key=len))
    n_above, header = next((index, row) for index, row in enumerate(_top(text, separator)) if is_header(row))
    # A comma in a file of one column parts nothing.
    rows = islice(split_rows(text, separator if len(header) > 1 else "\x1f"), n_above, None)
    yield from _under_header(((f"line {number}", cells) for number, cells in rows), separator)


def split_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each with the number of its last line. Tab-separated files often treat quotes as plain text."""
    reader = csv.reader(
        StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if separator == "\t" and _has_bare_quotes(text) else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    try:
        yield from ((reader.line_num, cells) for cells in reader)
    except csv.Error as error:
        raise UnreadableFile(f"line {reader.line_num} has a stray or unclosed quotation mark ({error})") from error


def _has_bare_quotes(text: str) -> bool:
    """True if a quotation closes in the middle of a cell, as in "三高"人群."""
    return bool(re.search(r'(?m)(?:^|\t)"[^"\t\r\n]+"[^"\t\r\n]', text))


def _workbook_rows(sheets: list[Sheet], is_header: IsWanted) -> Iterator[Row]:
    """The rows of every sheet that has the wanted header."""
    if not sheets:
        raise UnreadableFile("it is empty: no visible sheet has any text")
    tops = [[_in_order(row) for row in islice(sheet.rows.values(), _ROWS_TO_JUDGE_BY)] for sheet in sheets]
    indexes = [next((index for index, row in enumerate(top) if is_header(row)), None) for top in tops]
    if all(index is None for index in indexes):
        raise NoHeader(max((row for top in tops for row in top), key=len))
    for sheet, index in zip(sheets, indexes, strict=True):
        if index is not None:
            numbers = list(sheet.rows)[index:]
            fill_merged(sheet, numbers[1:])
            width = max(sheet.rows[numbers[0]]) + 1
            rows = ((f"{sheet.name}, row {number}", _in_order(sheet.rows[number], width)) for number in numbers)
            yield from _under_header(rows, None)


def _in_order(row: dict[int, str], width: int | None = None) -> list[str]:
    return [row.get(column, "") for column in range(width or max(row) + 1)]


def fill_merged(sheet: Sheet, numbers: list[int]) -> None:
    """A cell that is merged downwards holds for each of its rows. `numbers` are the rows under the header."""
    for merge in sheet.merges:
        text = sheet.rows.get(merge.first_row, {}).get(merge.column)
        if text and numbers and merge.first_row >= numbers[0]:
            copy = text if isinstance(text, StruckOut) else FromAbove(text)
            for number in numbers[bisect_right(numbers, merge.first_row) : bisect_right(numbers, merge.last_row)]:
                sheet.rows[number][merge.column] = copy


def as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _under_header(rows: Iterator[tuple[str, list[str]]], separator: str | None) -> Iterator[Row]:
    _, header = next(rows)
    names: list[str] = [ColumnName(name) for name in header]
    if repeated := next((name for name in names if name and names.count(name) > 1), None):
        raise UnreadableFile(f"two columns are named '{repeated}'; rename one")
    for place, cells in rows:
        if separator and any(cell.strip() for cell in cells[len(names) :]):
            raise UnreadableFile(
                f"{place} has more cells than the header; put text with a {separator!r} in it in quotes"
            )
        if any(cell.strip() or isinstance(cell, Uncomputed) for cell in cells) and cells != header:
            yield place, dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))
