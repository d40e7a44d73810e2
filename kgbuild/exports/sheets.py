"""An Excel sheet for a person to fill in: a row an item, with an empty column `verdict`."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from kgbuild.text.spelling import tidy

_LONGEST_CELL = 32_000


def add_sheet(
    book: Workbook,
    title: str,
    widths: Mapping[str, int],
    rows: Iterable[Mapping[str, Any]],
    verdicts: str,
    wrapped: Collection[str] = (),
) -> None:
    """`widths` names the columns. `verdicts` are the choices, with commas between them."""
    sheet = book.create_sheet(title)
    letters = {name: get_column_letter(number) for number, name in enumerate(widths, 1)}
    for name, width in widths.items():
        sheet.column_dimensions[letters[name]].width = width
    sheet.freeze_panes = f"{letters['verdict']}2"
    header = [WriteOnlyCell(sheet, name) for name in widths]
    for cell in header:
        cell.font = Font(bold=True)
        if cell.value in ("verdict", "note", "reviewer") or str(cell.value).startswith("new "):
            cell.fill = PatternFill("solid", fgColor="FFF2CC")
    sheet.append(header)
    n_rows, wrapping = 1, Alignment(wrap_text=True)
    for row in rows:
        sheet.append([_cell(sheet, row.get(name), wrapping if name in wrapped else None) for name in widths])
        n_rows += 1
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{n_rows}"
    choices = DataValidation(type="list", formula1=f'"{verdicts}"', allow_blank=True)
    choices.add(f"{letters['verdict']}2:{letters['verdict']}1048576")
    sheet.data_validations.append(choices)


def _cell(sheet: Any, value: object, alignment: Alignment | None) -> object:
    if not isinstance(value, str) or not value:
        return None if value == "" else value
    # `tidy` drops the characters that XML forbids. Excel takes _x0041_ for an escaped character.
    cell = WriteOnlyCell(sheet, tidy(value)[:_LONGEST_CELL].replace("_x", "_x005F_x"))
    cell.data_type = "s"  # Never a formula, whatever it starts with.
    if alignment:
        cell.alignment = alignment
    return cell
