"""Which node each stored spelling belongs to, and finding a node by what a person typed."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import get_close_matches

from kgbuild.store.view import View
from kgbuild.text.spelling import identity

_MOST_SUGGESTIONS, _BATCH = 8, 10_000
_TABLE = """
DROP TABLE IF EXISTS temp.names; PRAGMA temp.cache_size = -24000;
CREATE TEMP TABLE names (spelling TEXT PRIMARY KEY, key TEXT, shown TEXT) WITHOUT ROWID;
"""
_SPELLINGS = "SELECT full_subject FROM statements UNION SELECT full_object FROM statements ORDER BY 1"
_WRITTEN = """
    SELECT subject, full_subject FROM statements WHERE score >= :min_score
    UNION SELECT object, full_object FROM statements WHERE score >= :min_score
"""
_SHORT_NAMES = """
    SELECT subject, key FROM statements CROSS JOIN names ON spelling = full_subject
    WHERE subject != full_subject AND score >= :min_score
    UNION SELECT object, key FROM statements CROSS JOIN names ON spelling = full_object
    WHERE object != full_object AND score >= :min_score
"""
_TYPES = """
    SELECT subject_type FROM names CROSS JOIN statements ON full_subject = spelling WHERE key = ?1 AND score >= ?2
    UNION ALL
    SELECT object_type FROM names CROSS JOIN statements ON full_object = spelling WHERE key = ?1 AND score >= ?2
"""


def fill_names(db: sqlite3.Connection, view: View) -> None:
    """Makes the temporary table `names`."""
    db.executescript(_TABLE)
    rows = db.execute(_SPELLINGS)
    with db:
        while spellings := [spelling for (spelling,) in rows.fetchmany(_BATCH)]:
            db.executemany("INSERT INTO names VALUES (?, ?, ?)", view.keyed(spellings))
        db.execute("CREATE INDEX temp.names_by_key ON names (key)")


def short_names(db: sqlite3.Connection, min_score: float = 0) -> list[tuple[str, str]]:
    """Each short name that a document defines and uses, with the key of its node. Needs the table `names`."""
    return db.execute(_SHORT_NAMES, {"min_score": min_score}).fetchall()


def types_of(db: sqlite3.Connection, key: str, min_score: float = 0) -> Counter[str]:
    """Needs the table `names`."""
    return Counter(kind for (kind,) in db.execute(_TYPES, (key, min_score)))


class NameSearch:
    """Reads every statement, so it is for names that are not simply a node's."""

    def __init__(self, db: sqlite3.Connection, view: View) -> None:
        self._names = defaultdict[str, dict[str, str]](dict)
        rows = db.execute(_WRITTEN, {"min_score": view.min_score}).fetchall()
        for (written, _), (full, key, shown) in zip(rows, view.keyed([full for _, full in rows]), strict=True):
            for spelling in {written, full, shown}:
                self._names[identity(spelling)].setdefault(key, shown)

    def meanings(self, name: str) -> list[str]:
        """The names that documents abbreviate so."""
        return list(self._names.get(identity(name), {}).values())

    def near(self, name: str) -> list[str]:
        found = (full for spelling in near_spellings(identity(name), self._names) for full in self.meanings(spelling))
        return list(dict.fromkeys(found))[:_MOST_SUGGESTIONS]


def near_spellings(wanted: str, spellings: Iterable[str]) -> list[str]:
    """Those that hold it, and then those that are like it."""
    characters = set(wanted)
    related = [spelling for spelling in spellings if not characters.isdisjoint(spelling)]
    holding = sorted((spelling for spelling in related if wanted in spelling), key=len)
    return list(dict.fromkeys([*holding[:_MOST_SUGGESTIONS], *get_close_matches(wanted, related, cutoff=0.5)]))
