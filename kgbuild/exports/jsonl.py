"""`triples.jsonl` and `denied.jsonl`."""

import json
import shutil
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import BinaryIO

from kgbuild.core.json_text import to_json
from kgbuild.core.statements import Edge
from kgbuild.exports.fields import Format, edge_fields, evidence_as_json, values
from kgbuild.graph.projection import Graph
from kgbuild.text.name_keys import name_key

_FIELDS = edge_fields(Format.JSONL)
# Finding a subject's lines in the old file takes about as long as writing this many edges.
_EDGES_A_SEARCH = 200
_CHUNK_BYTES = 2**20


def write_triples(graph: Graph, file: BinaryIO) -> None:
    _write(graph.edges(), file)


def write_denied(graph: Graph, file: BinaryIO) -> None:
    _write(graph.denied(), file)


def update_triples(old: Path, revision: str, graph: Graph, file: BinaryIO) -> None:
    """As `write_triples`, but the lines that have not changed are copied from `old`, which shows that revision."""
    subjects = graph.subjects_changed_since(revision)
    if subjects is None or len(subjects) * _EDGES_A_SEARCH > graph.counts["edges"]:
        write_triples(graph, file)
        return
    with old.open("rb") as source:
        offsets, subject_at, done = range(old.stat().st_size), partial(_subject_at, source), 0
        # The lines are in the order of their subjects' keys.
        for key in subjects:
            start = _line_start(source, bisect_left(offsets, key, done, key=subject_at))
            end = _line_start(source, bisect_right(offsets, key, start, key=subject_at))
            source.seek(done)
            file.writelines(source.read(min(_CHUNK_BYTES, start - at)) for at in range(done, start, _CHUNK_BYTES))
            _write(graph.edges_from(key), file)
            done = end
        source.seek(done)
        shutil.copyfileobj(source, file, _CHUNK_BYTES)


def _line_start(source: BinaryIO, offset: int) -> int:
    """Goes to the first line that starts at that offset or later."""
    source.seek(max(offset - 1, 0))
    if offset:
        source.readline()
    return source.tell()


def _subject_at(source: BinaryIO, offset: int) -> str:
    """Past the last line, a key that sorts after any other."""
    _line_start(source, offset)
    return name_key(json.loads(line)["subject"]) if (line := source.readline()) else "\U0010ffff"


def _write(edges: Iterable[Edge], file: BinaryIO) -> None:
    for edge in edges:
        head = to_json(values(edge, _FIELDS)).removesuffix("}")
        file.write(f'{head}, "evidence": {evidence_as_json(edge)}}}\n'.encode())
