"""The statements to project, as the temporary view `selected`: all, or those between some pairs of nodes.

An edge depends only on the statements between its two nodes, and on what those nodes are called. So the pair of nodes
is the unit of change. The temporary table `pairs` has each one both ways round.
"""

from collections.abc import Iterable

from kgbuild.store.transactions import Connection

_VIEW = """
CREATE TEMP VIEW selected AS
    SELECT s.key AS subject_key, s.shown AS subject_shown, subject, subject_type, predicate,
           o.key AS object_key, o.shown AS object_shown, object, object_type, score, assertion, root, doc, source,
           coalesce(is_rejected, FALSE) AS is_rejected
    FROM {statements} LEFT JOIN reviewed ON statement = statements.rowid CROSS JOIN documents USING (reading)
    WHERE coalesce(NOT is_dropped, score >= {min_score!r})
    UNION ALL
    SELECT subject_key, subject, subject, subject_type, predicate, object_key, object, object, object_type,
           1.0, assertion, root, doc, source, FALSE
    FROM added WHERE {is_chosen}
"""
_ALL = """
    statements CROSS JOIN names AS s ON s.spelling = full_subject CROSS JOIN names AS o ON o.spelling = full_object
"""
_BETWEEN_PAIRS = """
    pairs CROSS JOIN names AS s ON s.key = one CROSS JOIN names AS o ON o.key = other
    CROSS JOIN statements ON full_subject = s.spelling AND full_object = o.spelling
"""
_TOUCHED = """
    SELECT DISTINCT s.key, o.key FROM touched
    CROSS JOIN names AS s ON s.spelling = subject CROSS JOIN names AS o ON o.spelling = object
"""
_AROUND = """
    SELECT :key, o.key FROM names AS s CROSS JOIN statements ON full_subject = s.spelling
    CROSS JOIN names AS o ON o.spelling = full_object WHERE s.key = :key
    UNION SELECT s.key, :key FROM names AS o CROSS JOIN statements ON full_object = o.spelling
    CROSS JOIN names AS s ON s.spelling = full_subject WHERE o.key = :key
    UNION SELECT subject_key, object_key FROM added WHERE :key IN (subject_key, object_key)
"""


def select_statements(db: Connection, min_score: float, is_whole: bool) -> None:
    """Starts with no pair. The view needs the tables `names`, `reviewed` and `added`."""
    view = _VIEW.format(
        min_score=float(min_score),
        statements=_ALL if is_whole else _BETWEEN_PAIRS,
        is_chosen="TRUE" if is_whole else "(subject_key, object_key) IN pairs",
    )
    db.executescript(
        "DROP VIEW IF EXISTS temp.selected; DROP TABLE IF EXISTS temp.pairs;"
        f"CREATE TEMP TABLE pairs (one TEXT, other TEXT, PRIMARY KEY (one, other)) WITHOUT ROWID; {view}"
    )


def add_pairs(db: Connection, pairs: Iterable[tuple[str, str]]) -> None:
    db.executemany("INSERT OR IGNORE INTO pairs VALUES (?1, ?2), (?2, ?1)", pairs)


def add_touched_pairs(db: Connection) -> None:
    """Of the statements that came or went, as far as `names` has their spellings."""
    add_pairs(db, db.execute(_TOUCHED))


def add_pairs_around(db: Connection, keys: Iterable[str]) -> None:
    for key in keys:
        add_pairs(db, db.execute(_AROUND, {"key": key}))
