"""CSV files for Excel: a byte-order mark, so that Chinese shows, and no cell that would run as a formula."""

import codecs
import csv
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from kgbuild.core.json_text import to_json
from kgbuild.core.statements import Edge, Node
from kgbuild.exports.fields import Field, Format, Kind, edge_fields, node_fields
from kgbuild.graph.projection import Graph

_FORMULA_OPENINGS = tuple("=+-@＝＋－＠")
_LONGEST_CELL = 32_000


def write_nodes(graph: Graph, file: BinaryIO) -> None:
    _write(file, node_fields(Format.CSV), graph.nodes())


def write_edges(graph: Graph, file: BinaryIO) -> None:
    _write(file, edge_fields(Format.CSV), graph.edges())


def _write(file: BinaryIO, fields: Sequence[Field], items: Iterable[Node | Edge]) -> None:
    write_table(file, [field.name for field in fields], ([_cell(field, item) for field in fields] for item in items))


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
