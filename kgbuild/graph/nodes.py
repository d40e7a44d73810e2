"""The temporary table `nodes`: one row for all the spellings of a name."""

import hashlib
import json
import sqlite3
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

_TABLE = """
DROP TABLE IF EXISTS temp.nodes;
CREATE TEMP TABLE nodes (key TEXT PRIMARY KEY, linked, id, name, types, aliases) WITHOUT ROWID;
"""
_LINKED = "assertion != 'negated' AND NOT is_rejected AND subject_key != object_key"
# Only documents count, so what a reviewer typed never outvotes their spelling.
_MENTIONS = f"""
    SELECT key, shown, written, type, linked, count(doc) FROM (
        SELECT subject_key AS key, subject_shown AS shown, subject AS written, subject_type AS type,
               {_LINKED} AS linked, doc FROM selected
        UNION ALL
        SELECT object_key, object_shown, object, object_type, {_LINKED}, doc FROM selected
    ) GROUP BY 1, 2, 3, 4, 5 ORDER BY 1
"""


class _Mentions(NamedTuple):
    """All those of one name in one spelling and type."""

    key: str
    shown: str
    written: str
    type: str
    linked: bool
    """Whether they are ends of edges of the graph."""
    n_mentions: int


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()


def node_id(graph: str, key: str) -> str:
    return f"{graph}:{digest(key)}"


def edge_id(subject_id: str, predicate: str, object_id: str) -> str:
    return digest(f"{subject_id}\0{predicate}\0{object_id}")


def fill_nodes(db: sqlite3.Connection, graph: str) -> None:
    """Needs the view `selected`."""
    db.executescript(_TABLE)
    with db:
        groups = groupby(map(_Mentions._make, db.execute(_MENTIONS)), attrgetter("key"))
        db.executemany("INSERT INTO nodes VALUES (?, ?, ?, ?, ?, ?)", (_row(graph, *group) for group in groups))


def _row(graph: str, key: str, mentions: Iterable[_Mentions]) -> tuple[object, ...]:
    """A name is one node whatever its types, so a disease that is also a symptom can be followed through."""
    spellings, types, written = Counter[str](), Counter[str](), set()
    for group in mentions:
        spellings[group.shown] += group.n_mentions
        written |= {group.shown, group.written}
        if group.linked:
            types[group.type] += group.n_mentions
    name = _by_frequency(spellings)[0]
    aliases = sorted(written - {name})
    return key, bool(types), node_id(graph, key), name, json.dumps(_by_frequency(types)), json.dumps(aliases)


def _by_frequency(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda item: (-counts[item], item))
