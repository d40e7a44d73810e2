"""A spreadsheet with no text column, such as one of 疾病, 症状 and 治疗. It is read like a table in a document."""

import re
from collections.abc import Iterator
from itertools import islice

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.document import Document, Paragraph, TextBuilder
from kgbuild.documents.outline.arrangement import tidied
from kgbuild.documents.readers.decoding import decode
from kgbuild.documents.readers.field_text import plain_text
from kgbuild.documents.repair.lines import Line, join_lines
from kgbuild.documents.tables.cells import Table, TableCell
from kgbuild.documents.tables.column_words import LONGEST_HEADER, is_one_of, reads_as_header
from kgbuild.documents.tables.sheets import FromAbove, best_separator, fill_merged, is_workbook, sheets_of, split_rows
from kgbuild.documents.tables.workbook import Sheet, StruckOut, Uncomputed, uncomputed_warnings

_ROWS_BEFORE_HEADER = 30
# Not the name that a new sheet gets, nor a line such as sep=; that a program wrote.
_CAPTION = re.compile(r"(?!工作表|表\d+$).*[一-鿿]")


def read_fact_tables(data: bytes, suffix: str, encoding: str | None) -> Document | None:
    """One document for all its sheets. None if no sheet has such a header."""
    text, lines, uncomputed = TextBuilder(), [], []
    for sheet in sheets_of(data, suffix) if is_workbook(suffix) else _csv_sheets(decode(data, encoding)):
        if (header := _header_row(sheet)) is not None:
            lines += _table(sheet, header, text).lines()
            rows = (n for n, row in sheet.rows.items() if any(isinstance(cell, Uncomputed) for cell in row.values()))
            uncomputed += [f"{sheet.name}, row {number}" for number in rows]
    warnings = uncomputed_warnings(uncomputed)
    return Document(text.text, tidied(join_lines(lines)), warnings=warnings) if lines else None


def _is_header(cells: list[str]) -> bool:
    """One of its later columns says something about the first. A list of codes or of patients has none such."""
    titles = [cell for cell in cells if cell.strip()]
    is_short = all(len(title) <= LONGEST_HEADER for title in titles)
    return is_short and any(is_one_of("aspects", title) for title in titles[1:])


def _header_row(sheet: Sheet) -> int | None:
    above = None
    for number, row in islice(sheet.rows.items(), _ROWS_BEFORE_HEADER):
        # The second row of a header, as 首选 and 禁用 under 药物, starts further in.
        if _is_header(list(row.values())):
            is_second = above and min(sheet.rows[above]) < min(row) and reads_as_header([*sheet.rows[above].values()])
            return above if is_second else number
        above = number if len(row) > 1 else None
    return None


def _csv_sheets(text: str) -> Iterator[Sheet]:
    if separator := best_separator(text, _is_header):
        rows = {
            number: {column: cell for column, cell in enumerate(cells) if cell.strip()}
            for number, cells in split_rows(text, separator)
        }
        sheet = Sheet("", {number: row for number, row in rows.items() if row})
        widths = (len(cells) for _, cells in split_rows(text, separator) if _is_header(cells))
        width = next(widths, 0)
        if number := next((number for number, row in sheet.rows.items() if max(row) >= width), 0):
            raise UnreadableFile(
                f"line {number} has more cells than the header; put text with a {separator!r} in it in quotes"
            )
        yield sheet


def _put_subject_first(sheet: Sheet, numbers: list[int]) -> None:
    """A row is named by its first cells, but a sheet may have 药品名称 after 规格, or 疾病 after 症状."""
    header = sorted(sheet.rows[numbers[0]].items())
    place = next((n for n, (_, title) in enumerate(header) if is_one_of("subjects", title)), 0)
    before = [title for _, title in header[:place]]
    if all(is_one_of("groups", title) for title in before) or is_one_of("cases", before[-1]):
        return
    has_wide_cells = any(merge.n_columns > 1 and merge.first_row >= numbers[0] for merge in sheet.merges)
    if has_wide_cells or any(is_one_of("names", title) and not is_one_of("aspects", title) for title in before):
        return
    first, subject = header[0][0], header[place][0]
    moved = {column: column + 1 for column in range(first, subject)} | {subject: first}
    for number in numbers:
        sheet.rows[number] = {moved.get(column, column): cell for column, cell in sheet.rows[number].items()}


def _table(sheet: Sheet, header: int, text: TextBuilder) -> Table:
    def lines(value: str) -> list[Line]:
        parts = [] if isinstance(value, StruckOut) else plain_text(value).splitlines()
        return [Line(Paragraph(text.add(part)), may_continue=False) for part in parts if part.strip()]

    table = Table()
    titles = [
        value for number, row in sheet.rows.items() if number < header and len(row) == 1 for value in row.values()
    ]
    for title in filter(_CAPTION.match, [sheet.name, *titles[:1]]):
        table.add_caption().lines = lines(title)
    numbers = [number for number in sheet.rows if number >= header]
    fill_merged(sheet, numbers)
    _put_subject_first(sheet, numbers)
    widths = {(merge.first_row, merge.column): merge.n_columns for merge in sheet.merges}
    # A sheet often leaves its first columns empty. Only a header's corner is part of the table.
    left = min(min(sheet.rows[number]) for number in numbers)
    last_widths: dict[int, int] = {}
    for number in numbers:
        cells = sorted(sheet.rows[number].items())
        if isinstance(next((value for _, value in cells if not value.isdecimal()), ""), StruckOut):
            continue  # Its other cells would stand under no name.
        table.add_row()
        done = left
        for column, value in cells:
            while done < column:
                done += table.add(TableCell(n_columns=column - done)).n_columns
            if isinstance(value, FromAbove):
                cell = TableCell(n_columns=last_widths.get(column, 1), continues_above=True)
            else:
                cell = TableCell(lines(value), n_columns=max(widths.get((number, column), 1), 1))
            last_widths[column] = table.add(cell).n_columns
            done += cell.n_columns
    return table
