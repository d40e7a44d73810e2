"""Bringing a store of an older format up to the current one."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from kgbuild.store.format_1 import merge_copies, recover_options, rekey_aliases
from kgbuild.store.neo4j_tables import NEO4J_TABLES
from kgbuild.store.tables import FORMAT_VERSION

_TABLES_OF_FORMAT_2 = f"""
{NEO4J_TABLES}
ALTER TABLE facts RENAME TO metadata;
ALTER TABLE makers RENAME TO extractors;
ALTER TABLE readings RENAME COLUMN maker TO extractor;
CREATE INDEX statements_by_names ON statements (full_subject, full_object);
CREATE INDEX statements_by_object ON statements (full_object);
CREATE INDEX statements_with_short_names ON statements (score) WHERE subject != full_subject OR object != full_object;
CREATE TABLE verdicts (
    id INTEGER PRIMARY KEY, subject TEXT NOT NULL, predicate TEXT NOT NULL, object TEXT NOT NULL,
    verdict TEXT NOT NULL, note TEXT NOT NULL, reviewer TEXT NOT NULL, time TEXT NOT NULL,
    subject_type TEXT NOT NULL, object_type TEXT NOT NULL, subject_aliases TEXT NOT NULL, object_aliases TEXT NOT NULL
);
CREATE TABLE files (
    root TEXT NOT NULL, file TEXT NOT NULL, digest TEXT NOT NULL, extractor TEXT, fields TEXT NOT NULL,
    warnings TEXT NOT NULL, PRIMARY KEY (root, file)
);
"""


def _to_format_2(connection: sqlite3.Connection, folder: Path) -> None:
    _execute(connection, _TABLES_OF_FORMAT_2)
    recover_options(connection, folder)
    rekey_aliases(connection)
    merge_copies(connection, folder)


_STEPS: dict[int, Callable[[sqlite3.Connection, Path], None]] = {2: _to_format_2}


def migrate(connection: sqlite3.Connection, folder: Path) -> None:
    """One transaction, so a kill leaves the old format whole. `folder` is the output folder."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        for following in range(version + 1, FORMAT_VERSION + 1):
            _STEPS[following](connection, folder)
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _execute(connection: sqlite3.Connection, script: str) -> None:
    """Not `executescript`, which would end the transaction."""
    for statement in script.split(";"):
        connection.execute(statement)
