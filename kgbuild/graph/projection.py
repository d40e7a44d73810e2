"""Statements to a graph: names become nodes on the way out, so aliases and thresholds need no new inference.

The work is done in SQLite's temporary tables, so the graph is never held in memory.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from kgbuild.core.json_text import to_json
from kgbuild.core.statements import Assertion, Edge, Node
from kgbuild.store.store import Store
from kgbuild.store.tables import insert_into
from kgbuild.store.view import View
from kgbuild.text.spelling import identity


class _Mentions(NamedTuple):
    """All those of one name in one spelling and type."""

    key: str
    shown: str
    written: str
    type: str
    linked: bool
    n_mentions: int


class _Piece(NamedTuple):
    """One statement in one document, between two nodes."""

    subject_id: str
    predicate: str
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


_EDGE_COLUMNS = (*Edge._fields, "support")
_TEMPORARY_TABLES = f"""
DROP TABLE IF EXISTS temp.names; DROP TABLE IF EXISTS temp.nodes; DROP TABLE IF EXISTS temp.edges;
PRAGMA temp.cache_size = -128000;
CREATE TEMP TABLE names (spelling TEXT PRIMARY KEY, key TEXT, shown TEXT) WITHOUT ROWID;
CREATE TEMP TABLE nodes (key TEXT PRIMARY KEY, linked, id, name, types, aliases) WITHOUT ROWID;
CREATE TEMP TABLE edges ({", ".join(_EDGE_COLUMNS)});
"""
_SHOWN = """
    FROM statements JOIN documents USING (reading)
    JOIN names AS s ON s.spelling = full_subject JOIN names AS o ON o.spelling = full_object
"""
_MENTIONS = f"""
    SELECT key, shown, written, type, linked, count(*) FROM (
        SELECT s.key, s.shown, subject AS written, subject_type AS type,
               assertion != 'negated' AND s.key != o.key AS linked {_SHOWN} WHERE score >= :min_score
        UNION ALL
        SELECT o.key, o.shown, object, object_type, assertion != 'negated' AND s.key != o.key
        {_SHOWN} WHERE score >= :min_score
    ) GROUP BY 1, 2, 3, 4, 5 ORDER BY 1
"""
# The order is total, and owes nothing to the order in which documents came: an updated store equals a fresh one.
_EVIDENCE = f"""
    SELECT sn.id, predicate, "on".id, sn.name, "on".name, subject_type, object_type, score, assertion, root, doc, source
    {_SHOWN} JOIN nodes AS sn ON sn.key = s.key JOIN nodes AS "on" ON "on".key = o.key
    WHERE score >= :min_score AND s.key != o.key
    ORDER BY s.key, predicate, o.key, assertion, score DESC, root, doc, source
"""


class Graph:
    def __init__(self, store: Store, view: View) -> None:
        connection = store.connection
        self._db, self.view, self.store_id = connection, view, store.id
        shown = {"min_score": view.min_score}
        connection.executescript(_TEMPORARY_TABLES)
        with connection:
            spellings = connection.execute(
                "SELECT full_subject FROM statements WHERE score >= :min_score "
                "UNION SELECT full_object FROM statements WHERE score >= :min_score",
                shown,
            )
            connection.executemany("INSERT INTO names VALUES (?, ?, ?)", (self._name(*row) for row in spellings))
            mentions = groupby(map(_Mentions._make, connection.execute(_MENTIONS, shown)), attrgetter("key"))
            connection.executemany(
                "INSERT INTO nodes VALUES (?, ?, ?, ?, ?, ?)", (self._node(*group) for group in mentions)
            )
            pieces = map(_Piece._make, connection.execute(_EVIDENCE, shown))
            edges = (
                _edge(list(group)) for _, group in groupby(pieces, attrgetter("subject_id", "predicate", "object_id"))
            )
            connection.executemany(insert_into("edges", _EDGE_COLUMNS), map(_packed, edges))

    def _name(self, spelling: str) -> tuple[str, str, str]:
        shown = self.view.aliases.get(identity(spelling), spelling)
        return spelling, identity(shown), shown

    def _node(self, key: str, mentions: Iterable[_Mentions]) -> tuple[Any, ...]:
        """A name is one node whatever its types, so a disease that is also a symptom can be followed through."""
        spellings, types, written = Counter[str](), Counter[str](), set()
        for group in mentions:
            spellings[group.shown] += group.n_mentions
            written |= {group.shown, group.written}
            if group.linked:
                types[group.type] += group.n_mentions
        name = _by_frequency(spellings)[0]
        node_id = f"{self.view.name}:{_digest(key)}"
        return key, bool(types), node_id, name, json.dumps(_by_frequency(types)), json.dumps(sorted(written - {name}))

    def nodes(self, among: Container[str] | None = None, denied_too: bool = False) -> Iterator[Node]:
        """`among` holds ids. A name that only denied statements have is no node of the graph, and has no types."""
        rows = self._db.execute("SELECT id, name, types, aliases FROM nodes WHERE linked OR ?", (denied_too,))
        for node_id, name, types, aliases in rows:
            if among is None or node_id in among:
                yield Node(node_id, name, json.loads(types), json.loads(aliases))

    def edges(self) -> Iterator[Edge]:
        return self._edges("assertion != 'negated'")

    def denied(self) -> Iterator[Edge]:
        return self._edges("assertion = 'negated'")

    def edges_of(self, node_id: str) -> Iterator[Edge]:
        """Denied ones too."""
        return self._edges("? IN (subject_id, object_id)", node_id)

    def best_supported(self, count: int, only_affirmed: bool = False) -> Iterator[Edge]:
        kept = "assertion = 'affirmed'" if only_affirmed else "assertion != 'negated'"
        best = f"SELECT rowid FROM edges WHERE {kept} ORDER BY support DESC, score DESC, rowid LIMIT ?"
        return self._edges(f"rowid IN ({best})", count)

    def _edges(self, condition: str, *values: str | int) -> Iterator[Edge]:
        rows = self._db.execute(f"SELECT {', '.join(Edge._fields)} FROM edges WHERE {condition} ORDER BY rowid", values)
        return map(_unpacked, rows)

    @cached_property
    def counts(self) -> dict[str, Any]:
        predicates = Counter(
            dict(self._db.execute("SELECT predicate, count(*) FROM edges WHERE assertion != 'negated' GROUP BY 1"))
        )
        return {
            "nodes": self._db.execute("SELECT count(*) FROM nodes WHERE linked").fetchone()[0],
            "edges": predicates.total(),
            "denied": self._db.execute("SELECT count(*) FROM edges WHERE assertion = 'negated'").fetchone()[0],
            "predicates": dict(predicates.most_common()),
        }


def _edge(pieces: list[_Piece]) -> Edge:
    pieces.sort(key=lambda piece: piece.assertion == "negated")
    best = pieces[0]
    is_denied = best.assertion == "negated"
    return Edge(
        id=_digest(f"{best.subject_id}\0{best.predicate}\0{best.object_id}"),
        subject_id=best.subject_id,
        object_id=best.object_id,
        subject=best.subject,
        subject_type=best.subject_type,
        predicate=best.predicate,
        object=best.object,
        object_type=best.object_type,
        score=max(piece.score for piece in pieces if piece.assertion != "negated" or is_denied),
        assertion="disputed" if pieces[-1].assertion == "negated" and not is_denied else best.assertion,
        docs=list(dict.fromkeys(piece.doc for piece in pieces)),
        evidence_json=list(map(_evidence, pieces)),
    )


def _evidence(piece: _Piece) -> str:
    """Spliced as text: parsing and writing the JSON again would take most of a large export's time."""
    origin, source = _origin(piece.root, piece.doc), piece.source[1:-1]
    return f'{{{origin}, {source}, "score": {piece.score}, "assertion": "{piece.assertion}"}}'


def _packed(edge: Edge) -> list[object]:
    return [*("\0".join(value) if isinstance(value, list) else value for value in edge), edge.support]


def _unpacked(row: tuple[Any, ...]) -> Edge:
    fields = dict(zip(Edge._fields, row, strict=True))
    return Edge(**fields | {name: fields[name].split("\0") for name in ("docs", "evidence_json")})


@lru_cache(maxsize=10_000)
def _origin(root: str, doc: str) -> str:
    return to_json({"root": root, "doc": doc})[1:-1]


def _by_frequency(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda item: (-counts[item], item))


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()
