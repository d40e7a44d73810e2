"""Sheets of suggested codes and duplicates. A person ticks them, and gives them back with `--codes` and `--aliases`."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, BinaryIO

from openpyxl import Workbook

from kgbuild.exports.review_sheet import MOST_ROWS
from kgbuild.exports.sheets import add_sheet
from kgbuild.graph.projection import Graph
from kgbuild.graph.suggestions.codes import suggest_codes
from kgbuild.graph.suggestions.duplicates import suggest_duplicates

# By name, each column's width.
_CODE_COLUMNS = {
    "node": 28,
    "name": 36,
    "verdict": 10,
    "code": 16,
    "system": 12,
    "similarity": 12,
    "types": 14,
    "edges": 9,
}
_ALIAS_COLUMNS = {"name": 28, "alias": 28, "verdict": 10, "reason": 50, "types": 14, "edges": 9, "edges of alias": 16}


def write_code_suggestions(graph: Graph, file: BinaryIO) -> None:
    rows = (
        {
            "node": node.name,
            **code,
            "similarity": round(similarity, 2),
            "types": "; ".join(node.types),
            "edges": n_edges,
        }
        for node, n_edges, (code, similarity) in suggest_codes(graph)
    )
    _write(file, "codes", _CODE_COLUMNS, rows)


def write_alias_suggestions(graph: Graph, file: BinaryIO) -> None:
    rows = (
        {
            "name": pair.node.name,
            "alias": pair.other.name,
            "reason": "; ".join(pair.reasons),
            "types": "; ".join(pair.node.types),
            "edges": pair.n_edges[0],
            "edges of alias": pair.n_edges[1],
        }
        for pair in suggest_duplicates(graph)
    )
    _write(file, "aliases", _ALIAS_COLUMNS, rows)


def _write(file: BinaryIO, title: str, widths: dict[str, int], rows: Iterable[dict[str, Any]]) -> None:
    book = Workbook(write_only=True)
    add_sheet(book, title, widths, islice(rows, MOST_ROWS), "accept,reject")
    book.save(file)
