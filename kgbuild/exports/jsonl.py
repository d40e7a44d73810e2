"""`triples.jsonl` and `denied.jsonl`."""

from collections.abc import Iterable
from typing import BinaryIO

from kgbuild.core.json_text import to_json
from kgbuild.core.statements import Edge
from kgbuild.exports.fields import Format, edge_fields, evidence_as_json, values
from kgbuild.graph.projection import Graph


def write_triples(graph: Graph, file: BinaryIO) -> None:
    _write(graph.edges(), file)


def write_denied(graph: Graph, file: BinaryIO) -> None:
    _write(graph.denied(), file)


def _write(edges: Iterable[Edge], file: BinaryIO) -> None:
    fields = [field for field in edge_fields(Format.JSONL) if field.name != "evidence"]
    for edge in edges:
        head = to_json(values(edge, fields)).removesuffix("}")
        file.write(f'{head}, "evidence": {evidence_as_json(edge)}}}\n'.encode())
