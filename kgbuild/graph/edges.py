"""The table `edges`: one row for all the statements of a triple."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import compress, groupby
from operator import attrgetter
from typing import Any, NamedTuple

from pydantic_core import from_json

from kgbuild.core.json_text import to_json
from kgbuild.core.meanings import Meanings
from kgbuild.core.qualifiers import is_conditional, ways_of
from kgbuild.core.statements import Assertion, Code, Edge, Way
from kgbuild.graph.disputes import with_disputes
from kgbuild.graph.evidence import first_of_each_sentence, merit
from kgbuild.graph.nodes import edge_id
from kgbuild.graph.tables import EDGE_COLUMNS, TRIPLE
from kgbuild.graph.verdicts import Reviewed
from kgbuild.store.stated import Triple
from kgbuild.store.tables import insert_into
from kgbuild.store.transactions import Connection
from kgbuild.store.view import View

IN_GRAPH, DENIED, REJECTED = "state = 'edge'", "state = 'denied'", "state = 'rejected'"

_FIRMEST_FIRST = ("affirmed", "possible", "negated")
_LISTS = ("docs", "evidence_json")
_RECORDS = ("qualifiers", "review", "opposed_since_review", "opposed_by", "exceptions", "subject_codes", "object_codes")
_UNPACKING: list[tuple[int, Callable[[Any], Any]]] = [
    *((Edge._fields.index(name), lambda text: text.split("\0") if text else []) for name in _LISTS),
    *((Edge._fields.index(name), from_json) for name in _RECORDS),
    *((Edge._fields.index(name), bool) for name in ("conditional", "is_added")),
]
# The order is total, and owes nothing to the order in which documents came: an updated store equals a fresh one.
_PIECES = """
    SELECT subject_key, predicate, object_key, s.id, o.id, s.name, o.name, s.codes, o.codes, subject_type,
           object_type, score, assertion, root, doc, source
    FROM selected CROSS JOIN nodes AS s ON s.key = subject_key CROSS JOIN nodes AS o ON o.key = object_key
    WHERE subject_key != object_key
    ORDER BY min(subject_key, object_key), max(subject_key, object_key), subject_key, predicate,
             assertion, score DESC, root, doc, source
"""
_OLD, _NEW = ", ".join(EDGE_COLUMNS), ", ".join(f"excluded.{name}" for name in EDGE_COLUMNS)
_WRITE = f"""
    {insert_into("edges", (*EDGE_COLUMNS, "revision"))}
    ON CONFLICT DO UPDATE SET ({_OLD}, revision) = ({_NEW}, excluded.revision) WHERE ({_OLD}) IS NOT ({_NEW})
"""
_IS_TRIPLE = f"({TRIPLE}) = (?, ?, ?)"


class _Piece(NamedTuple):
    """One statement in one document or, with no source, a person's word."""

    subject_key: str
    predicate: str
    object_key: str
    subject_id: str
    object_id: str
    subject: str
    object: str
    subject_codes: str
    """As JSON."""
    object_codes: str
    subject_type: str
    object_type: str
    score: float
    assertion: Assertion
    root: str
    doc: str
    source: str


def write_edges(db: Connection, view: View, verdicts: dict[Triple, Reviewed], revision: int) -> None:
    """Those of the view `selected`. Needs the table `nodes`. One that comes out as it was keeps its revision."""
    pairs = groupby(map(_Piece._make, db.execute(_PIECES)), lambda piece: {piece.subject_key, piece.object_key})
    db.executemany(_WRITE, (row for _, pieces in pairs for row in _rows(pieces, verdicts, view.meanings, revision)))


def remove_edges(db: Connection, triples: Iterable[tuple[str, str, str]], revision: int) -> None:
    for triple in triples:
        db.execute(
            f"REPLACE INTO removed SELECT id, TRUE, ?, subject_key FROM edges WHERE {_IS_TRIPLE}", (revision, *triple)
        )
        db.execute(f"DELETE FROM edges WHERE {_IS_TRIPLE}", triple)


def read_edges(db: Connection, condition: str, *values: str | int) -> Iterator[Edge]:
    rows = db.execute(f"SELECT {', '.join(Edge._fields)} FROM edges WHERE {condition} ORDER BY {TRIPLE}", values)
    return map(_unpacked, rows)


def _rows(
    pieces: Iterable[_Piece], verdicts: dict[Triple, Reviewed], meanings: Meanings, revision: int
) -> Iterator[tuple[object, ...]]:
    """Of all the edges between two nodes."""
    edges = {}
    for keys, group in groupby(pieces, attrgetter("subject_key", "predicate", "object_key")):
        triple = Triple._make(keys)
        edges[triple] = _edge(list(group), verdicts.get(triple), meanings)
    for triple, edge in zip(edges, with_disputes(list(edges.values()), meanings), strict=True):
        state = "rejected" if edge.is_rejected else "denied" if edge.assertion == "negated" else "edge"
        yield triple.subject, triple.object, state, edge.support, *_packed(edge), revision


def _edge(pieces: list[_Piece], reviewed: Reviewed | None, meanings: Meanings) -> Edge:
    """What speaks against it is left to `with_disputes`."""
    pieces.sort(key=lambda piece: piece.assertion == "negated")
    best, quoted = pieces[0], _best_first([piece for piece in pieces if piece.source])
    is_denied = best.assertion == "negated"
    ways = _ways([piece for piece in quoted if (piece.assertion == "negated") == is_denied], meanings)
    ways = (reviewed and reviewed.ways) or ways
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
        assertion=best.assertion,
        docs=list(dict.fromkeys(piece.doc for piece in quoted)),
        evidence_json=list(map(_evidence, quoted)),
        qualifiers=ways,
        conditional=is_conditional(ways, meanings),
        review=reviewed.review if reviewed else None,
        opposed_since_review=(reviewed and reviewed.opposed_since) or None,
        is_added=not best.source,
        subject_codes=_codes(best.subject_codes),
        object_codes=_codes(best.object_codes),
    )


def _codes(text: str) -> list[Code] | None:
    return None if text == "[]" else list(json.loads(text))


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
    if '"qualifiers": ' not in source:
        source += ', "qualifiers": []'
    return f'{{{origin}, {source}, "score": {piece.score}, "assertion": "{piece.assertion}"}}'


@lru_cache(maxsize=10_000)
def _origin(root: str, doc: str) -> str:
    return to_json({"root": root, "doc": doc})[1:-1]


def _packed(edge: Edge) -> Iterable[object]:
    fields = edge._asdict()
    for name in _LISTS:
        fields[name] = "\0".join(fields[name])
    for name in _RECORDS:
        fields[name] = fields[name] and to_json(fields[name])
    return fields.values()


def _unpacked(row: tuple[Any, ...]) -> Edge:
    fields = list(row)
    for index, unpack in _UNPACKING:
        if fields[index] is not None:
            fields[index] = unpack(fields[index])
    return Edge._make(fields)
