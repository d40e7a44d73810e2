"""CSV files for Excel: a byte-order mark, so that Chinese shows, and no cell that would run as a formula."""

import codecs
import csv
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from kgbuild.graph.projection import Graph

_FORMULA_OPENINGS = tuple("=+-@＝＋－＠")
_LONGEST_CELL = 32_000


def write_nodes(graph: Graph, file: BinaryIO) -> None:
    rows = ((node.name, node.types[0], "; ".join(node.types), "; ".join(node.aliases)) for node in graph.nodes())
    _write(file, ("name", "type", "types", "aliases"), rows)


def write_edges(graph: Graph, file: BinaryIO) -> None:
    fields = ("subject", "subject_type", "predicate", "object", "object_type", "score", "assertion")
    rows = (
        (*(getattr(edge, name) for name in fields), edge.support, best["doc"], best["page"], best["text"])
        for edge in graph.edges()
        for best in edge.evidence[:1]
    )
    _write(file, (*fields, "support", "doc", "page", "evidence"), rows)


def _write(file: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows([_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def _inert(text: str) -> str:
    return ("'" if text.lstrip().startswith(_FORMULA_OPENINGS) else "") + text[:_LONGEST_CELL]
