"""Bringing a store of an older format up to the current one."""

from collections.abc import Callable
from pathlib import Path

from kgbuild.store.format_1 import merge_copies, recover_options, rekey_aliases
from kgbuild.store.format_2 import bind_verdicts
from kgbuild.store.later_tables import TABLES_SINCE_FORMAT_2, VERDICT_TABLES
from kgbuild.store.passages import PASSAGE_TABLES, recover_passages
from kgbuild.store.tables import FORMAT_VERSION, INDEX_TABLES
from kgbuild.store.transactions import Connection

_TABLES_OF_FORMAT_2 = f"""
ALTER TABLE facts RENAME TO metadata;
ALTER TABLE makers RENAME TO extractors;
ALTER TABLE readings RENAME COLUMN maker TO extractor;
{TABLES_SINCE_FORMAT_2}
"""


def _to_format_2(connection: Connection, folder: Path) -> None:
    connection.executescript(_TABLES_OF_FORMAT_2)
    recover_options(connection, folder)
    rekey_aliases(connection)
    merge_copies(connection, folder)


def _to_format_3(connection: Connection, folder: Path) -> None:
    """The graph's own tables are made by the first command that finds them missing."""
    connection.executescript(f"DROP INDEX statements_by_reading; {PASSAGE_TABLES} {INDEX_TABLES} {VERDICT_TABLES}")
    recover_passages(connection)
    bind_verdicts(connection)


_STEPS: dict[int, Callable[[Connection, Path], None]] = {2: _to_format_2, 3: _to_format_3}


def migrate(connection: Connection, folder: Path) -> None:
    """One transaction, so a kill leaves the old format whole. `folder` is the output folder."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        for following in range(version + 1, FORMAT_VERSION + 1):
            _STEPS[following](connection, folder)
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
