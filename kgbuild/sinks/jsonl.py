"""`triples.jsonl` and `denied.jsonl`."""

import json
import re
from collections.abc import Iterable
from typing import Any, BinaryIO

from kgbuild.graph.projection import Graph
from kgbuild.records import Edge

_FIELDS = ("subject", "subject_type", "predicate", "object", "object_type", "score", "assertion", "evidence")
# Legal in JSON, but `splitlines` breaks at the first three, and XML forbids the others.
_TROUBLESOME = re.compile("[\x85\u2028\u2029\ufffe\uffff]")
_encode = json.JSONEncoder(ensure_ascii=False).encode


def to_json(value: Any) -> str:
    return _TROUBLESOME.sub(lambda match: f"\\u{ord(match[0]):04x}", _encode(value))


def write_triples(graph: Graph, file: BinaryIO) -> None:
    _write(graph.edges(), file)


def write_denied(graph: Graph, file: BinaryIO) -> None:
    _write(graph.denied(), file)


def _write(edges: Iterable[Edge], file: BinaryIO) -> None:
    for edge in edges:
        file.write(f"{to_json({name: getattr(edge, name) for name in _FIELDS})}\n".encode())
