"""Keeping the graph's tables in step with the statements, the verdicts and the view.

The store holds the tables for its own view, and each transaction that changes the graph updates them before it commits.
For any other view, such as another score, the same code fills temporary tables.
"""

import hashlib
import json
import uuid
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import asdict, replace
from functools import cache, partial
from importlib.metadata import version
from typing import NamedTuple

from kgbuild.core.meanings import BUNDLED_SCHEMA
from kgbuild.core.settings import names_file
from kgbuild.graph.codes import Coder
from kgbuild.graph.edges import remove_edges, write_edges
from kgbuild.graph.names import add_names, drop_unused_names, touch_rekeyed_names, with_short_and_full_names
from kgbuild.graph.nodes import count_mentions, digest, stated_triples, update_nodes
from kgbuild.graph.products import possible_products
from kgbuild.graph.selection import add_pairs, add_pairs_around, add_touched_pairs, select_statements
from kgbuild.graph.tables import INDEXES, TABLES, TRIPLE, create_indexes, create_tables, drop_temporary_tables
from kgbuild.graph.verdicts import fill_verdicts
from kgbuild.store.stated import Triple
from kgbuild.store.store import Store
from kgbuild.store.transactions import Connection
from kgbuild.store.view import View

_NAME_TABLES = ("rewrites", "products", "wording", "code_systems")
_ALL_BUT_NAMES = [name for name in TABLES if name != "names"]
_VERDICT_ROWS = """
    SELECT s.key, predicate, o.key, reviewed.* FROM reviewed CROSS JOIN statements ON statements.rowid = statement
    CROSS JOIN names AS s ON s.spelling = full_subject CROSS JOIN names AS o ON o.spelling = full_object
""", f"SELECT {TRIPLE}, * FROM added"  # fmt: skip
# A node is named by its commonest spelling, and coded by its types, which takes all its statements to tell.
_NEIGHBOURS_IN_DOUBT = """
    SELECT key FROM names WHERE key IN (SELECT one FROM pairs) GROUP BY key HAVING ? OR min(shown) != max(shown)
"""


class IndexState(NamedTuple):
    id: str
    """New whenever the tables are made afresh."""
    revision: int
    """Counts the updates since."""
    basis: str
    """The digest of all that the tables depend on, but for statements, verdicts and aliases."""
    aliases: str


def keep_indexed(store: Store) -> None:
    """From now on, each of the store's transactions brings the graph's tables up to date."""
    store.connection.before_commit = partial(_update, store)


def open_index(store: Store, view: View, around: Collection[str] | None = None) -> IndexState | None:
    """Makes the graph's tables show that view. None if temporary ones were needed.

    With `around`, which holds keys, those may have only the edges of those nodes and of their linked names.
    """
    db = store.connection
    with db:
        drop_temporary_tables(db)
    state = _current_state(db)
    if state and (state.basis, state.aliases) == _digests(view):
        return state
    with db:
        db.begin()
        stored = state and state.aliases == _digests(view)[1] and state.basis == _digests(store.view())[0]
        if not stored:
            _fill_names(db, view, "temp")
        _fill_graph(store, view, "temp", around)
    return None


def _current_state(db: Connection) -> IndexState | None:
    row = db.execute("SELECT * FROM index_state WHERE NOT EXISTS (SELECT 1 FROM touched)").fetchone()
    return IndexState(*row) if row else None


def _update(store: Store) -> None:
    db = store.connection
    if store.metadata.get("view") is None:
        return
    view = store.view()
    basis, aliases = _digests(view)
    if (state := _current_state(db)) and (state.basis, state.aliases) == (basis, aliases):
        return
    db.begin()
    drop_temporary_tables(db)
    row = db.execute("SELECT * FROM index_state WHERE basis = ?", (basis,)).fetchone()
    if row:
        before = IndexState(*row)
        state = before._replace(revision=before.revision + 1, aliases=aliases)
        _update_graph(store, view, state.revision, has_new_aliases=before.aliases != aliases)
    else:
        state = IndexState(uuid.uuid4().hex, 0, basis, aliases)
        _fill_names(db, view, "main")
        _fill_graph(store, view, "main", None)
    db.executescript("DELETE FROM touched; DELETE FROM index_state")
    db.execute("INSERT INTO index_state VALUES (?, ?, ?, ?)", state)


def _fill_names(db: Connection, view: View, schema: str) -> None:
    create_tables(db, schema, ["names"])
    add_names(db, view, is_whole=True)
    create_indexes(db, schema, ["names"])


def _fill_graph(store: Store, view: View, schema: str, around: Collection[str] | None) -> None:
    db, coder, is_whole = store.connection, Coder(store, view), around is None
    create_tables(db, schema, _ALL_BUT_NAMES)
    select_statements(db, view.min_score, is_whole)
    verdicts = fill_verdicts(db, view)
    _changed_verdicts(db, verdicts)
    if around is not None:
        around = with_short_and_full_names(db, view, set(around))
        around = {*around, *(product for key in around for product in possible_products(db, view, key))}
        add_pairs_around(db, around)
        add_pairs_around(db, [key for (key,) in db.execute(_NEIGHBOURS_IN_DOUBT, (bool(view.codes),)).fetchall()])
    count_mentions(db, is_whole=True)
    update_nodes(db, view, coder, 0, is_whole=True)
    if around is not None:
        db.execute("DELETE FROM pairs")
        add_pairs_around(db, around)
    write_edges(db, view, verdicts, 0)
    create_indexes(db, schema, _ALL_BUT_NAMES)


def _update_graph(store: Store, view: View, revision: int, has_new_aliases: bool) -> None:
    db = store.connection
    select_statements(db, view.min_score, is_whole=False)
    if has_new_aliases:
        rekeyed = touch_rekeyed_names(db, view)
        add_touched_pairs(db)  # The pairs that those statements leave.
        db.executemany("REPLACE INTO names VALUES (?, ?, ?)", rekeyed)
    add_names(db, view, is_whole=False)
    add_touched_pairs(db)
    drop_unused_names(db)
    verdicts = fill_verdicts(db, view)
    add_pairs(db, ((triple.subject, triple.object) for triple in _changed_verdicts(db, verdicts)))
    before = stated_triples(db)
    count_mentions(db, is_whole=False)
    remove_edges(db, before - stated_triples(db), revision)
    add_pairs_around(db, update_nodes(db, view, Coder(store, view), revision, is_whole=False))
    write_edges(db, view, verdicts, revision)


def _changed_verdicts(db: Connection, verdicts: Mapping[Triple, object]) -> set[Triple]:
    """A verdict can come to bear on another triple though nobody gave a new one, so all are compared."""
    effects = defaultdict[Triple, list[str]](list, {triple: [repr(one)] for triple, one in verdicts.items()})
    for query in _VERDICT_ROWS:
        for row in db.execute(query):
            effects[Triple(*row[:3])].append(repr(row))
    now = {(*triple, digest(repr(sorted(parts)))) for triple, parts in effects.items()}
    before = set(db.execute("SELECT * FROM verdict_digests"))
    db.executemany(f"DELETE FROM verdict_digests WHERE ({TRIPLE}, digest) = (?, ?, ?, ?)", before - now)
    db.executemany("INSERT INTO verdict_digests VALUES (?, ?, ?, ?)", now - before)
    return {Triple(*row[:3]) for row in before ^ now}


def _digests(view: View) -> tuple[str, str]:
    aliases = digest(json.dumps(view.aliases, sort_keys=True))
    settings = asdict(replace(view, aliases={}, distinct=[]))
    # An alias can bring a node a code though no statement has it.
    return digest(json.dumps([_program_digest(), settings, view.codes and aliases], sort_keys=True)), aliases


@cache
def _program_digest() -> str:
    files = [BUNDLED_SCHEMA, *map(names_file, _NAME_TABLES)]
    layout = repr((version("kgbuild"), TABLES, INDEXES)).encode()
    return hashlib.sha256(b"".join([layout, *(file.read_bytes() for file in files)])).hexdigest()
