"""`review.xlsx`: a row an edge, with an empty `verdict` column, which `kgbuild review` reads back."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import Any, BinaryIO

from openpyxl import Workbook

from kgbuild.core.statements import Edge
from kgbuild.exports.sheets import add_sheet
from kgbuild.graph.projection import Graph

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


def write_review_sheet(graph: Graph, file: BinaryIO) -> None:
    book, edges = Workbook(write_only=True), graph.edges()
    _add_sheet(book, islice(edges, MOST_ROWS))
    for first in edges:
        _add_sheet(book, chain([first], islice(edges, MOST_ROWS - 1)))
    book.save(file)


def _add_sheet(book: Workbook, edges: Iterable[Edge]) -> None:
    add_sheet(book, f"edges {len(book.worksheets) + 1}", _COLUMNS, map(_row, edges), "accept,reject,clear", _WRAPPED)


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
