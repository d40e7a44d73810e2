"""CSV files for Excel: a byte-order mark, so that Chinese shows, and no cell that would run as a formula."""

import codecs
import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

from kgbuild.core.json_text import to_json
from kgbuild.core.statements import Edge, Node
from kgbuild.exports.fields import Field, Format, Kind, edge_fields, node_fields
from kgbuild.graph.projection import Graph

_FORMULA_OPENINGS = tuple("=+-@＝＋－＠")
_LONGEST_CELL = 32_000
_EVIDENCE_COLUMNS = ("doc", "page", "evidence")


def write_nodes(graph: Graph, file: BinaryIO) -> None:
    fields = node_fields(Format.CSV)
    rows = ([_cell(field, node) for field in fields] for node in graph.nodes())
    write_table(file, [field.name for field in fields], rows)


def write_edges(graph: Graph, file: BinaryIO) -> None:
    fields = edge_fields(Format.CSV)
    header = [name for field in fields for name in (_EVIDENCE_COLUMNS if field.name == "evidence" else [field.name])]
    write_table(file, header, (list(_edge_cells(edge, fields)) for edge in graph.edges()))


def _edge_cells(edge: Edge, fields: Iterable[Field]) -> Iterator[object]:
    for field in fields:
        if field.name != "evidence":
            yield _cell(field, edge)
        elif best := edge.best_evidence(1):
            yield from (best[0]["doc"], best[0]["page"], best[0]["text"])
        else:
            yield from (None for _ in _EVIDENCE_COLUMNS)


def _cell(field: Field, item: Node | Edge) -> object:
    value = field.of(item)
    if value is None:
        return None
    if field.kind is Kind.TEXTS:
        return "; ".join(value)
    if field.kind in (Kind.RECORD, Kind.RECORDS):
        return to_json(value) if value else None
    return value


def write_table(file: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows([_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def _inert(text: str) -> str:
    return ("'" if text.lstrip().startswith(_FORMULA_OPENINGS) else "") + text[:_LONGEST_CELL]
