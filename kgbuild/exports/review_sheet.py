"""`review.xlsx`: a row an edge, with an empty `verdict` column, which `kgbuild review` reads back."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from kgbuild.core.statements import Edge
from kgbuild.graph.projection import Graph
from kgbuild.text.spelling import tidy

# By name, each column's width.
_COLUMNS = {
    "subject": 20,
    "predicate": 12,
    "object": 24,
    "verdict": 10,
    "note": 16,
    "reviewer": 11,
    "evidence": 70,
    "section": 30,
    "doc": 24,
    "page": 7,
    "score": 8,
    "assertion": 11,
    "support": 10,
    "against": 50,
    "earlier verdict": 24,
}
_WRAPPED = ("evidence", "section", "against")
MOST_ROWS = 1_000_000  # A sheet of Excel's has 1,048,576.
_LONGEST_CELL = 32_000


def write_review_sheet(graph: Graph, file: BinaryIO) -> None:
    book, edges = Workbook(write_only=True), graph.edges()
    _add_sheet(book, islice(edges, MOST_ROWS))
    for first in edges:
        _add_sheet(book, chain([first], islice(edges, MOST_ROWS - 1)))
    book.save(file)


def _add_sheet(book: Workbook, edges: Iterable[Edge]) -> None:
    sheet = book.create_sheet(f"edges {len(book.worksheets) + 1}")
    letters = {name: get_column_letter(number) for number, name in enumerate(_COLUMNS, 1)}
    for name, width in _COLUMNS.items():
        sheet.column_dimensions[letters[name]].width = width
    sheet.freeze_panes = "D2"
    header = [WriteOnlyCell(sheet, name) for name in _COLUMNS]
    for cell in header:
        cell.font = Font(bold=True)
        if cell.value in ("verdict", "note", "reviewer"):
            cell.fill = PatternFill("solid", fgColor="FFF2CC")
    sheet.append(header)
    n_rows, wrapped = 1, Alignment(wrap_text=True)
    for row in map(_row, edges):
        sheet.append([_cell(sheet, row.get(name), wrapped if name in _WRAPPED else None) for name in _COLUMNS])
        n_rows += 1
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(_COLUMNS))}{n_rows}"
    choices = DataValidation(type="list", formula1='"accept,reject,clear"', allow_blank=True)
    choices.add(f"{letters['verdict']}2:{letters['verdict']}1048576")
    sheet.data_validations.append(choices)


def _row(edge: Edge) -> dict[str, Any]:
    row = {name: getattr(edge, name) for name in ("subject", "predicate", "object", "score", "assertion", "support")}
    if edge.is_added:
        row["evidence"] = f"({edge.origin})"
    else:
        (best,) = edge.best_evidence(1)
        row |= {
            "evidence": best["text"],
            "section": " > ".join(best["section"]),
            "doc": best["doc"],
            "page": best["page"],
        }
    against = [f"{edge.evidence[-1]['text']} [{edge.evidence[-1]['doc']}]"] if edge.has_denial else []
    for other in edge.opposed_by or []:
        quote = f"{other['text']} [{other['doc']}]" if other["text"] else "added by a person"
        against.append(f"{other['subject']} -{other['predicate']}-> {other['object']}: {quote}")
    earlier = [edge.review["verdict"], edge.review["reviewer"], edge.review["note"]] if edge.review else []
    return row | {"against": " | ".join(against), "earlier verdict": ", ".join(filter(None, earlier))}


def _cell(sheet: Any, value: object, alignment: Alignment | None) -> object:
    if not isinstance(value, str) or not value:
        return None if value == "" else value
    # `tidy` drops the characters that XML forbids. Excel takes _x0041_ for an escaped character.
    cell = WriteOnlyCell(sheet, tidy(value)[:_LONGEST_CELL].replace("_x", "_x005F_x"))
    cell.data_type = "s"  # Never a formula, whatever it starts with.
    if alignment:
        cell.alignment = alignment
    return cell
