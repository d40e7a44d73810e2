"""The temporary table `edges`: one row for all the statements of a triple."""

import json
import sqlite3
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import compress, groupby
from operator import attrgetter
from typing import Any, NamedTuple

from kgbuild.core.json_text import to_json
from kgbuild.core.meanings import Meanings
from kgbuild.core.qualifiers import is_conditional, ways_of
from kgbuild.core.statements import Assertion, Edge, Way
from kgbuild.graph.codes import Coder
from kgbuild.graph.disputes import with_disputes
from kgbuild.graph.evidence import first_of_each_sentence, merit
from kgbuild.graph.nodes import edge_id
from kgbuild.graph.verdicts import Triple
from kgbuild.store.tables import insert_into
from kgbuild.store.verdicts import ACCEPT, Verdict

IN_GRAPH, DENIED = "state = 'edge'", "state = 'denied'"

_COLUMNS = (*Edge._fields, "support", "state")
_FIRMEST_FIRST = ("affirmed", "possible", "negated")
_LISTS = ("docs", "evidence_json")
_RECORDS = ("qualifiers", "review", "opposed_by", "exceptions", "subject_codes", "object_codes")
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
    db: sqlite3.Connection,
    verdicts: dict[Triple, Verdict],
    coder: Coder,
    meanings: Meanings,
    around: Collection[str] | None,
) -> None:
    """Needs the view `selected` and the table `nodes`. With `around`, only the edges of those nodes."""
    db.executescript(f"DROP TABLE IF EXISTS temp.edges; CREATE TEMP TABLE edges ({', '.join(_COLUMNS)});")
    with db:
        groups = groupby(map(_Piece._make, db.execute(_PIECES)), attrgetter("subject_key", "predicate", "object_key"))
        edges = (
            _edge(list(pieces), verdicts.get(Triple(subject, predicate, obj)) if verdicts else None, coder, meanings)
            for (subject, predicate, obj), pieces in groups
            if around is None or subject in around or obj in around
        )
        db.executemany(insert_into("edges", _COLUMNS), map(_packed, edges))
        _mark_disputes(db, meanings)


def _mark_disputes(db: sqlite3.Connection, meanings: Meanings) -> None:
    """Only a pair of nodes with a denial, or with several edges, can have one."""
    db.execute("CREATE INDEX temp.edges_by_ends ON edges (subject_id, object_id)")
    pairs = db.execute(
        "SELECT min(subject_id, object_id), max(subject_id, object_id) FROM edges "
        "GROUP BY 1, 2 HAVING sum(support + is_added) > 1"
    )
    between = "(subject_id = ?1 AND object_id = ?2) OR (subject_id = ?2 AND object_id = ?1)"
    for pair in pairs.fetchall():
        edges = list(read_edges(db, between, *pair))
        for edge in (edge for edge in with_disputes(edges, meanings) if edge not in edges):
            db.execute(
                f"UPDATE edges SET ({', '.join(_COLUMNS)}) = ({', '.join('?' * len(_COLUMNS))}) "
                "WHERE subject_id = ?2 AND object_id = ?3 AND id = ?1",
                _packed(edge),
            )


def read_edges(db: sqlite3.Connection, condition: str, *values: str | int) -> Iterator[Edge]:
    rows = db.execute(f"SELECT {', '.join(Edge._fields)} FROM edges WHERE {condition} ORDER BY rowid", values)
    return map(_unpacked, rows)


def _edge(pieces: list[_Piece], verdict: Verdict | None, coder: Coder, meanings: Meanings) -> Edge:
    """What speaks against it is left to `with_disputes`."""
    pieces.sort(key=lambda piece: piece.assertion == "negated")
    best, quoted = pieces[0], _best_first([piece for piece in pieces if piece.source])
    is_denied = best.assertion == "negated"
    ways = _ways([piece for piece in quoted if (piece.assertion == "negated") == is_denied], meanings)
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
        assertion="affirmed" if is_accepted else best.assertion,
        docs=list(dict.fromkeys(piece.doc for piece in quoted)),
        evidence_json=list(map(_evidence, quoted)),
        qualifiers=ways,
        conditional=is_conditional(ways, meanings),
        review=verdict.review if verdict else None,
        is_added=not best.source,
        subject_codes=coder.codes_of(best.subject_key) or None,
        object_codes=coder.codes_of(best.object_key) or None,
    )


def _ways(pieces: list[_Piece], meanings: Meanings) -> list[Way]:
    """Most edges have no qualifier, and their JSON need not be parsed."""
    if any('"kind": ' in piece.source for piece in pieces):
        return ways_of((json.loads(piece.source) for piece in pieces), meanings)
    return [{}]


def _best_first(pieces: list[_Piece]) -> list[_Piece]:
    """One piece for each sentence, or more if it both states and denies the edge, or states it in two ways."""
    if len(pieces) < 2:
        return pieces
    # A sentence that names the drug twice, once with its condition, must not also count as a plain statement.
    parsed = sorted(
        ((piece, json.loads(piece.source)) for piece in pieces), key=lambda pair: -len(pair[1].get("qualifiers", ()))
    )
    in_documents = (((piece.root, piece.doc, piece.assertion == "negated"), source) for piece, source in parsed)
    kept = compress(parsed, first_of_each_sentence(in_documents))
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
    for name in ("conditional", "is_added"):
        fields[name] = bool(fields[name])
    return Edge._make(fields.values())
