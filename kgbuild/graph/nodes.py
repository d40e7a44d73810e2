"""The table `nodes`: one row for all the spellings of a name."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pydantic_core import from_json

from kgbuild.core.json_text import to_json
from kgbuild.core.statements import Node
from kgbuild.graph.codes import Coder
from kgbuild.graph.lookups import replace_lookups
from kgbuild.graph.tables import MENTION, TRIPLE
from kgbuild.store.transactions import Connection
from kgbuild.store.view import View

_BATCH = 5_000
# Only documents count as stating a name, so what a reviewer typed never outvotes their spelling.
_ADD_MENTIONS = f"""
    INSERT INTO mentions SELECT {MENTION}, count(*), count(doc) FROM (
        SELECT *, assertion != 'negated' AND NOT is_rejected AND subject_key != object_key AS linked FROM selected
    ) GROUP BY {MENTION}
"""
_OF_PAIRS = "(subject_key, object_key) IN pairs"
_COUNT = """
    INSERT INTO spellings SELECT {end}_key, {end}_shown, {end}, {end}_type, linked, {sign}n_rows, {sign}n_stated
    FROM mentions WHERE {chosen}
    ON CONFLICT DO UPDATE SET n_rows = n_rows + excluded.n_rows, n_stated = n_stated + excluded.n_stated
"""
_COLUMNS = "id, name, types, aliases, codes"


class _Spelling(NamedTuple):
    """All the mentions of one name in one spelling and type."""

    shown: str
    written: str
    type: str
    linked: bool
    """Whether they are ends of edges of the graph."""
    n_stated: int


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()


def node_id(graph: str, key: str) -> str:
    return f"{graph}:{digest(key)}"


def edge_id(subject_id: str, predicate: str, object_id: str) -> str:
    return digest(f"{subject_id}\0{predicate}\0{object_id}")


def read_nodes(db: Connection, condition: str, *values: str | int) -> Iterator[Node]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM nodes WHERE {condition} ORDER BY key", values)
    return (Node(node_id, name, *map(from_json, lists)) for node_id, name, *lists in rows)


def stated_triples(db: Connection) -> set[tuple[str, str, str]]:
    """Those between the chosen pairs, as they were last counted."""
    return set(db.execute(f"SELECT {TRIPLE} FROM mentions WHERE {_OF_PAIRS}"))


def count_mentions(db: Connection, is_whole: bool) -> None:
    """Takes away what the chosen pairs had added, and adds what `selected` has. A hub's other edges are not read."""
    chosen = "TRUE" if is_whole else _OF_PAIRS
    for end in ("subject", "object"):
        db.execute(_COUNT.format(end=end, sign="-", chosen=chosen))
    db.executescript(f"DELETE FROM mentions WHERE {chosen}; {_ADD_MENTIONS}")
    for end in ("subject", "object"):
        db.execute(_COUNT.format(end=end, sign="+", chosen=chosen))
    db.execute("DELETE FROM spellings WHERE key IN (SELECT one FROM pairs) AND NOT n_rows")


def update_nodes(db: Connection, view: View, coder: Coder, revision: int, is_whole: bool) -> list[str]:
    """Those of the chosen pairs. Returns the keys of those whose name or codes changed, as their edges must too."""
    rows = db.execute("SELECT DISTINCT key FROM spellings" if is_whole else "SELECT DISTINCT one FROM pairs")
    renamed = []
    while keys := [key for (key,) in islice(rows, _BATCH)]:
        changed = {}
        for key in keys:
            old, new = next(read_nodes(db, "key = ?", key), None), _node(db, view, coder, key)
            if old != new:
                changed[key] = new
                _write(db, key, new, node_id(view.name, key), revision)
            if old and new and (old.name, old.codes) != (new.name, new.codes):
                renamed.append(key)
        replace_lookups(db, view, changed, is_whole)
    return renamed


def _node(db: Connection, view: View, coder: Coder, key: str) -> Node | None:
    """A name is one node whatever its types, so a disease that is also a symptom can be followed through."""
    spellings, types, written = Counter[str](), Counter[str](), set()
    query = f"SELECT {', '.join(_Spelling._fields)} FROM spellings WHERE key = ?"
    for group in map(_Spelling._make, db.execute(query, (key,))):
        spellings[group.shown] += group.n_stated
        written |= {group.shown, group.written}
        if group.linked:
            types[group.type] += group.n_stated
    if not spellings:
        return None
    name = _by_frequency(spellings)[0]
    return Node(node_id(view.name, key), name, _by_frequency(types), sorted(written - {name}), coder.codes_of(key))


def _write(db: Connection, key: str, node: Node | None, its_id: str, revision: int) -> None:
    if node:
        lists = map(to_json, (node.types, node.aliases, node.codes))
        row = key, bool(node.types), node.id, node.name, *lists, revision
        db.execute("REPLACE INTO nodes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
    else:
        db.execute("DELETE FROM nodes WHERE key = ?", (key,))
        db.execute("REPLACE INTO removed VALUES (?, FALSE, ?, NULL)", (its_id, revision))


def _by_frequency(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda item: (-counts[item], item))
