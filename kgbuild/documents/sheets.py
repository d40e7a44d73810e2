"""Rows under a header, from CSV, TSV and xlsx files as people save them."""

import csv
import re
from collections.abc import Callable, Iterator
from io import StringIO
from itertools import islice

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.decoding import decode
from kgbuild.documents.office import checked_archive
from kgbuild.text.spelling import identity, tidy

Row = tuple[str, dict[str, str]]
"""Where it is, for messages, and its values by `identity` of the column's name."""

_SEPARATORS = ",\t;|，"
_ROWS_BEFORE_HEADER = 30
csv.field_size_limit(2**31 - 1)


class NoHeader(UnreadableFile):
    def __init__(self, names: list[str]) -> None:
        self.columns = ", ".join(tidy(name)[:20] for name in names if name.strip()) or "none"


def csv_rows(data: bytes, is_header: Callable[[list[str]], bool], encoding: str | None = None) -> Iterator[Row]:
    """The separator is the one under which a row near the top reads as the wanted header."""
    text = decode(data, encoding)
    tops = {
        separator: list(islice(csv.reader(StringIO(text, newline=""), delimiter=separator), _ROWS_BEFORE_HEADER))
        for separator in _SEPARATORS
    }
    found = {mark: index for mark, top in tops.items() if (index := _header_index(top, is_header)) is not None}
    if not found:
        if not text.strip():
            return
        raise NoHeader(max((row for mark in _SEPARATORS[:-1] for row in tops[mark]), key=len))
    separator = max(found, key=lambda mark: len(tops[mark][found[mark]]))
    n_columns = len(tops[separator][found[separator]])
    # A comma in a file of one column parts nothing. Tab-separated files often treat quotes as plain text.
    reader = csv.reader(
        StringIO(text, newline=""),
        delimiter=separator if n_columns > 1 else "\x1f",
        quoting=csv.QUOTE_NONE if separator == "\t" and _has_bare_quotes(text) else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    try:
        numbered = ((f"line {reader.line_num}", cells) for cells in islice(reader, found[separator], None))
        yield from _under_header(numbered, separator)
    except csv.Error as error:
        raise UnreadableFile(f"line {reader.line_num} has a stray or unclosed quotation mark ({error})") from error


def _has_bare_quotes(text: str) -> bool:
    """True if a quotation closes in the middle of a cell, as in "三高"人群."""
    return bool(re.search(r'(?m)(?:^|\t)"[^"\t\r\n]+"[^"\t\r\n]', text))


def xlsx_rows(data: bytes, is_header: Callable[[list[str]], bool], encoding: str | None = None) -> Iterator[Row]:
    """The rows of every visible sheet that has the wanted header. A workbook names its own encoding."""
    import openpyxl  # Slow to import, and seldom needed.
    from openpyxl.utils.escape import unescape

    book = openpyxl.load_workbook(checked_archive(data), read_only=True, data_only=True)
    widest: list[str] = []
    found = False
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()
        rows = [[unescape(as_text(value)) for value in row] for row in sheet.iter_rows(values_only=True)]
        index = _header_index(rows[:_ROWS_BEFORE_HEADER], is_header)
        widest = max([widest, *rows[:_ROWS_BEFORE_HEADER]], key=len)
        if index is not None:
            found = True
            yield from _under_header(((f"{sheet.title}, row {n + 1}", rows[n]) for n in range(index, len(rows))), None)
    if any(widest) and not found:
        raise NoHeader(widest)


def as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _header_index(top: list[list[str]], is_header: Callable[[list[str]], bool]) -> int | None:
    return next((index for index, row in enumerate(top) if is_header([identity(cell[:100]) for cell in row])), None)


def _under_header(rows: Iterator[tuple[str, list[str]]], separator: str | None) -> Iterator[Row]:
    _, header = next(rows)
    names = [identity(name) for name in header]
    if repeated := next((name for name in names if name and names.count(name) > 1), None):
        raise UnreadableFile(f"two columns are named '{repeated}'; rename one")
    for place, cells in rows:
        if separator and any(cell.strip() for cell in cells[len(names) :]):
            raise UnreadableFile(
                f"{place} has more cells than the header; put text with a {separator!r} in it in quotes"
            )
        if any(cell.strip() for cell in cells) and cells != header:
            yield place, dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))
