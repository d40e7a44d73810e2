"""The tables of the indexed graph. They hold nothing that cannot be made again, so changing them needs no migration."""

from kgbuild.core.statements import Edge
from kgbuild.store.transactions import Connection

TRIPLE = "subject_key, predicate, object_key"
BEST_FIRST = f"review IS NULL, support DESC, score DESC, {TRIPLE}"
EDGE_COLUMNS = ("subject_key", "object_key", "state", "support", *Edge._fields)
MENTION = """
    subject_key, object_key, predicate, subject_shown, subject, subject_type, object_shown, object, object_type, linked
"""

TABLES = {
    # Each spelling that a statement has, whatever its score, with its node's key.
    "names": "(spelling TEXT PRIMARY KEY, key TEXT, shown TEXT) WITHOUT ROWID",
    # What each triple's statements added to `spellings`, so that it can be taken away when they are gone.
    "mentions": f"({MENTION}, n_rows, n_stated, PRIMARY KEY ({MENTION})) WITHOUT ROWID",
    "spellings": "(key TEXT, shown, written, type, linked, n_rows, n_stated, "
    "PRIMARY KEY (key, shown, written, type, linked)) WITHOUT ROWID",
    "nodes": "(key TEXT PRIMARY KEY, linked, id, name, types, aliases, codes, revision) WITHOUT ROWID",
    "lookups": "(kind, term TEXT, key TEXT, PRIMARY KEY (kind, term, key)) WITHOUT ROWID",
    "edges": f"({', '.join(EDGE_COLUMNS)}, revision, UNIQUE ({TRIPLE}))",
    "removed": "(id TEXT PRIMARY KEY, is_edge, revision, subject_key) WITHOUT ROWID",
    # Of what people decided about each triple, to tell when that changes.
    "verdict_digests": f"({TRIPLE}, digest, PRIMARY KEY ({TRIPLE})) WITHOUT ROWID",
}
INDEXES = {
    "names_by_key": "names (key)",
    "nodes_by_revision": "nodes (revision)",
    "lookups_by_key": "lookups (key)",
    "edges_by_subject": "edges (subject_key, predicate, support, score)",
    "edges_by_object": "edges (object_key, predicate, support, score)",
    "edges_by_predicate": "edges (predicate, state)",
    "edges_by_revision": "edges (revision)",
    "edges_reviewed": f"edges ({TRIPLE}) WHERE review NOT NULL",
    # Every command asks for these two, which would otherwise take a pass over the whole table.
    "edges_denied": f"edges ({TRIPLE}) WHERE state = 'denied'",
    "edges_by_support": f"edges ({BEST_FIRST})",
    "removed_by_revision": "removed (revision)",
}


def create_tables(db: Connection, schema: str, names: list[str]) -> None:
    """Empty ones. In the schema `temp` they hide those of the store from this connection."""
    for name in names:
        db.executescript(f"DROP TABLE IF EXISTS {schema}.{name}; CREATE TABLE {schema}.{name} {TABLES[name]}")


def create_indexes(db: Connection, schema: str, tables: list[str]) -> None:
    """Quicker once the tables are full."""
    for name, columns in INDEXES.items():
        if columns.split()[0] in tables:
            db.execute(f"CREATE INDEX {schema}.{name} ON {columns}")


def drop_temporary_tables(db: Connection) -> None:
    for name in TABLES:
        db.execute(f"DROP TABLE IF EXISTS temp.{name}")
