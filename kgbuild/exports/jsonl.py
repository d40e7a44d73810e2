"""`triples.jsonl` and `denied.jsonl`."""

from collections.abc import Iterable
from typing import BinaryIO

from kgbuild.core.json_text import to_json
from kgbuild.core.statements import Edge
from kgbuild.graph.projection import Graph

_FIELDS = ("subject", "subject_type", "predicate", "object", "object_type", "score", "assertion")


def write_triples(graph: Graph, file: BinaryIO) -> None:
    _write(graph.edges(), file)


def write_denied(graph: Graph, file: BinaryIO) -> None:
    _write(graph.denied(), file)


def _write(edges: Iterable[Edge], file: BinaryIO) -> None:
    for edge in edges:
        head = to_json({name: getattr(edge, name) for name in _FIELDS}).removesuffix("}")
        file.write(f'{head}, "evidence": [{", ".join(edge.evidence_json)}]}}\n'.encode())
