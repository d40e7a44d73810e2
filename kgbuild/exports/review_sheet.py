"""`review.xlsx`: a row an edge, with an empty `verdict` column, which `kgbuild review` reads back."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, BinaryIO

from openpyxl import Workbook

from kgbuild.core.qualifiers import way_of, worded, worded_fact, worded_other
from kgbuild.core.statements import Edge, Evidence
from kgbuild.exports.sheets import add_sheet
from kgbuild.graph.edges import DENIED, IN_GRAPH, read_edges
from kgbuild.graph.projection import Graph
from kgbuild.graph.review.listing import Reviews
from kgbuild.graph.review.queue import review_queue
from kgbuild.graph.tables import TRIPLE

_CORRECTIONS = {"new subject": 16, "new predicate": 14, "new object": 16, "new qualifiers": 24}
# By name, each column's width.
_COLUMNS = {
    "subject": 20,
    "predicate": 12,
    "object": 24,
    "verdict": 10,
    "note": 16,
    "reviewer": 11,
    "qualifiers": 28,
    "evidence": 70,
    "against": 50,
    "section": 30,
    "doc": 24,
    "page": 7,
    "why": 18,
    "score": 8,
    "assertion": 11,
    "support": 10,
    "earlier verdict": 24,
    **_CORRECTIONS,
    "seen": 8,
}
_WRAPPED = ("qualifiers", "evidence", "section", "against")
_MOST_DENIALS = 5
MOST_ROWS = 1_000_000  # A sheet of Excel's has 1,048,576.


def write_review_sheet(graph: Graph, file: BinaryIO) -> None:
    book = Workbook(write_only=True)
    _add_sheets(book, "edges", _COLUMNS, _rows(graph, IN_GRAPH), "accept,reject,correct,dismiss,clear")
    if graph.counts["denied"]:
        columns = {name: width for name, width in _COLUMNS.items() if name not in (*_CORRECTIONS, "against")}
        _add_sheets(book, "denials", columns, _rows(graph, DENIED), "confirm,dismiss,clear")
    book.save(file)


def _add_sheets(
    book: Workbook, title: str, columns: dict[str, int], rows: Iterator[dict[str, Any]], verdicts: str
) -> None:
    add_sheet(book, f"{title} 1", columns, islice(rows, MOST_ROWS), verdicts, _WRAPPED)
    for number, first in enumerate(rows, 2):
        add_sheet(book, f"{title} {number}", columns, chain([first], islice(rows, MOST_ROWS - 1)), verdicts, _WRAPPED)


def _rows(graph: Graph, state: str) -> Iterator[dict[str, Any]]:
    """In the order of the queue, with the other side of a dispute right under it. Edges are read one at a time."""
    rowids = [rowid for (rowid,) in graph.db.execute(f"SELECT rowid FROM edges WHERE {state} ORDER BY {TRIPLE}")]
    reasons: dict[int, str] = {}
    for queued in review_queue(read_edges(graph.db, state), graph.view.meanings):
        reasons.setdefault(queued.position, queued.reason)
        for position in queued.against:
            reasons.setdefault(position, "the other side")
    reviews = Reviews(graph.rulings)
    for position, reason in reasons.items():
        (edge,) = read_edges(graph.db, "rowid = ?", rowids[position])
        yield _row(edge, graph) | {"why": reason, "seen": reviews.seen(edge)}


def _row(edge: Edge, graph: Graph) -> dict[str, Any]:
    row = {name: getattr(edge, name) for name in ("subject", "predicate", "object", "score", "assertion", "support")}
    row["qualifiers"] = worded_fact(edge)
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
    denials = [] if edge.assertion == "negated" else edge.denials[:_MOST_DENIALS]
    against = [f"{_denied(piece, graph)}: {piece['text']} [{piece['doc']}]" for piece in denials]
    for other in edge.opposed_by or []:
        quote = f"{other['text']} [{other['doc']}]" if other["text"] else "added by a person"
        against.append(f"{worded_other(other)}: {quote}")
    earlier = [edge.review["verdict"], edge.review["reviewer"], edge.review["note"]] if edge.review else []
    return row | {"against": " | ".join(against), "earlier verdict": ", ".join(filter(None, earlier))}


def _denied(piece: Evidence, graph: Graph) -> str:
    words = worded([way_of(piece, graph.view.meanings)])
    return "denied" + f" [{words}]" * bool(words)
