"""The temporary table `edges`: one row for all the statements of a triple."""

import json
import sqlite3
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import compress, groupby
from operator import attrgetter
from typing import Any, NamedTuple

from kgbuild.core.json_text import to_json
from kgbuild.core.statements import Assertion, Edge
from kgbuild.graph.codes import Coder
from kgbuild.graph.evidence import first_of_each_sentence, merit
from kgbuild.graph.nodes import edge_id
from kgbuild.graph.verdicts import Triple
from kgbuild.store.tables import insert_into
from kgbuild.store.verdicts import ACCEPT, Verdict

IN_GRAPH, DENIED = "state = 'edge'", "state = 'denied'"

_COLUMNS = (*Edge._fields, "support", "state")
_FIRMEST_FIRST = ("affirmed", "possible", "negated")
_LISTS, _RECORDS = ("docs", "evidence_json"), ("review", "opposed_by", "subject_codes", "object_codes")
# The order is total, and owes nothing to the order in which documents came: an updated store equals a fresh one.
_PIECES = """
    SELECT subject_key, predicate, object_key, s.id, o.id, s.name, o.name, subject_type, object_type,
           score, assertion, root, doc, source
    FROM selected CROSS JOIN nodes AS s ON s.key = subject_key CROSS JOIN nodes AS o ON o.key = object_key
    WHERE subject_key != object_key
    ORDER BY subject_key, predicate, object_key, assertion, score DESC, root, doc, source
"""


class _Piece(NamedTuple):
    """One statement in one document or, with no source, a person's word."""

    subject_key: str
    predicate: str
    object_key: str
    subject_id: str
    object_id: str
    subject: str
    object: str
    subject_type: str
    object_type: str
    score: float
    assertion: Assertion
    root: str
    doc: str
    source: str


def fill_edges(
    db: sqlite3.Connection, verdicts: dict[Triple, Verdict], coder: Coder, around: Collection[str] | None
) -> None:
    """Needs the view `selected` and the table `nodes`. With `around`, only the edges of those nodes."""
    db.executescript(f"DROP TABLE IF EXISTS temp.edges; CREATE TEMP TABLE edges ({', '.join(_COLUMNS)});")
    with db:
        groups = groupby(map(_Piece._make, db.execute(_PIECES)), attrgetter("subject_key", "predicate", "object_key"))
        edges = (
            _edge(list(pieces), verdicts.get(Triple(subject, predicate, obj)) if verdicts else None, coder)
            for (subject, predicate, obj), pieces in groups
            if around is None or subject in around or obj in around
        )
        db.executemany(insert_into("edges", _COLUMNS), map(_packed, edges))


def read_edges(db: sqlite3.Connection, condition: str, *values: str | int) -> Iterator[Edge]:
    rows = db.execute(f"SELECT {', '.join(Edge._fields)} FROM edges WHERE {condition} ORDER BY rowid", values)
    return map(_unpacked, rows)


def _edge(pieces: list[_Piece], verdict: Verdict | None, coder: Coder) -> Edge:
    pieces.sort(key=lambda piece: piece.assertion == "negated")
    best, quoted = pieces[0], _best_first([piece for piece in pieces if piece.source])
    is_denied = best.assertion == "negated"
    is_disputed = pieces[-1].assertion == "negated" and not is_denied
    is_accepted = verdict is not None and verdict.verdict == ACCEPT and not is_denied
    return Edge(
        id=edge_id(best.subject_id, best.predicate, best.object_id),
        subject_id=best.subject_id,
        object_id=best.object_id,
        subject=best.subject,
        subject_type=best.subject_type,
        predicate=best.predicate,
        object=best.object,
        object_type=best.object_type,
        score=max(piece.score for piece in pieces if piece.assertion != "negated" or is_denied),
        assertion="affirmed" if is_accepted else "disputed" if is_disputed else best.assertion,
        docs=list(dict.fromkeys(piece.doc for piece in quoted)),
        evidence_json=list(map(_evidence, quoted)),
        review=verdict.review if verdict else None,
        is_added=not best.source,
        subject_codes=coder.codes_of(best.subject_key) or None,
        object_codes=coder.codes_of(best.object_key) or None,
    )


def _best_first(pieces: list[_Piece]) -> list[_Piece]:
    """One piece for each sentence, or two if it both states and denies the edge."""
    if len(pieces) < 2:
        return pieces
    sources = [json.loads(piece.source) for piece in pieces]
    documents = ((piece.root, piece.doc, piece.assertion == "negated") for piece in pieces)
    kept = compress(zip(pieces, sources, strict=True), first_of_each_sentence(zip(documents, sources, strict=True)))
    ranked = sorted(kept, key=lambda pair: (_FIRMEST_FIRST.index(pair[0].assertion), -merit(pair[1], pair[0].score)))
    return [piece for piece, _ in ranked]


def _evidence(piece: _Piece) -> str:
    """Spliced as text: parsing and writing the JSON again would take most of a large export's time."""
    origin, source = _origin(piece.root, piece.doc), piece.source[1:-1]
    return f'{{{origin}, {source}, "score": {piece.score}, "assertion": "{piece.assertion}"}}'


@lru_cache(maxsize=10_000)
def _origin(root: str, doc: str) -> str:
    return to_json({"root": root, "doc": doc})[1:-1]


def _packed(edge: Edge) -> tuple[object, ...]:
    fields = edge._asdict()
    for name in _LISTS:
        fields[name] = "\0".join(fields[name])
    for name in _RECORDS:
        fields[name] = fields[name] and to_json(fields[name])
    state = "rejected" if edge.is_rejected else "denied" if edge.assertion == "negated" else "edge"
    return *fields.values(), edge.support, state


def _unpacked(row: tuple[Any, ...]) -> Edge:
    fields = dict(zip(Edge._fields, row, strict=True))
    for name in _LISTS:
        fields[name] = fields[name].split("\0") if fields[name] else []
    for name in _RECORDS:
        fields[name] = fields[name] and json.loads(fields[name])
    fields["is_added"] = bool(fields["is_added"])
    return Edge._make(fields.values())
