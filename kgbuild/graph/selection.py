"""The statements that a graph is made of, as the temporary view `selected`: all, or those around some nodes."""

import sqlite3
from collections.abc import Collection

_VIEW = """
CREATE TEMP VIEW selected AS
    SELECT s.key AS subject_key, s.shown AS subject_shown, subject, subject_type, predicate,
           o.key AS object_key, o.shown AS object_shown, object, object_type, score, assertion, root, doc, source,
           coalesce(is_rejected, FALSE) AS is_rejected
    FROM statements LEFT JOIN reviewed ON statement = statements.rowid CROSS JOIN documents USING (reading)
    CROSS JOIN names AS s ON s.spelling = full_subject CROSS JOIN names AS o ON o.spelling = full_object
    WHERE (score >= {min_score!r} OR statement NOT NULL) AND {is_near}
    UNION ALL
    SELECT subject_key, subject, subject, subject_type, predicate, object_key, object, object, object_type,
           1.0, 'affirmed', NULL, NULL, NULL, FALSE
    FROM added
"""
_TOUCHING = """
    INSERT OR IGNORE INTO near
    SELECT statements.rowid FROM names CROSS JOIN statements ON {end} = spelling WHERE key IN counted
"""
_ADDED_NEIGHBOURS = """
    INSERT OR IGNORE INTO counted
    SELECT object_key FROM added WHERE subject_key IN counted
    UNION SELECT subject_key FROM added WHERE object_key IN counted
"""
# A node is named by its commonest spelling, which for these takes all their statements to tell.
_NEIGHBOURS_WITH_SEVERAL_SPELLINGS = """
    INSERT OR IGNORE INTO counted SELECT key FROM names WHERE key IN (
        SELECT subject_key FROM selected UNION SELECT object_key FROM selected
    ) GROUP BY key HAVING min(shown) != max(shown)
"""


def select_statements(db: sqlite3.Connection, min_score: float, around: Collection[str] | None) -> None:
    """`around` holds keys of nodes. Needs the tables `names`, `reviewed` and `added`."""
    db.executescript(
        "DROP VIEW IF EXISTS temp.selected; DROP TABLE IF EXISTS temp.near; DROP TABLE IF EXISTS temp.counted;"
        "CREATE TEMP TABLE near (id INTEGER PRIMARY KEY); CREATE TEMP TABLE counted (key TEXT PRIMARY KEY);"
    )
    db.execute(
        _VIEW.format(min_score=float(min_score), is_near="TRUE" if around is None else "statements.rowid IN near")
    )
    if around is not None:
        with db:
            db.executemany("INSERT OR IGNORE INTO counted VALUES (?)", ((key,) for key in around))
            _take_in_counted(db)
            db.execute(_ADDED_NEIGHBOURS)
            db.execute(_NEIGHBOURS_WITH_SEVERAL_SPELLINGS)
            _take_in_counted(db)


def _take_in_counted(db: sqlite3.Connection) -> None:
    for end in ("full_subject", "full_object"):
        db.execute(_TOUCHING.format(end=end))
