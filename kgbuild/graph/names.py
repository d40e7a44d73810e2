"""Which node each stored spelling belongs to, and finding a node by what a person typed."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import get_close_matches

from kgbuild.graph.lookups import Lookup
from kgbuild.store.tables import SPELLINGS
from kgbuild.store.view import View
from kgbuild.text.spelling import identity

_MOST_SUGGESTIONS, _MOST_COMPARED, _BATCH = 8, 200, 10_000
_TOUCHED_SPELLINGS = "SELECT subject FROM touched UNION SELECT object FROM touched"
_NEW_SPELLINGS = f"SELECT * FROM ({_TOUCHED_SPELLINGS}) WHERE subject NOT IN (SELECT spelling FROM names)"
_DROP_UNUSED = f"""
    DELETE FROM names WHERE spelling IN ({_TOUCHED_SPELLINGS})
    AND NOT EXISTS (SELECT 1 FROM statements WHERE full_subject = spelling)
    AND NOT EXISTS (SELECT 1 FROM statements WHERE full_object = spelling)
"""
_TOUCH = (
    "INSERT INTO touched SELECT full_subject, full_object FROM statements WHERE full_subject = ?1 OR full_object = ?1"
)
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
_ALIKE = """
    WITH ends (start, ending) AS (SELECT substr(:key, 1, 2), substr(:key, -1) || substr(:key, -2, 1)),
    holding AS (SELECT key FROM names WHERE instr(key, :key) LIMIT :most),
    starting AS (SELECT key FROM ends, nodes WHERE key BETWEEN start AND start || char(0x10FFFF) LIMIT :most),
    ending AS (
        SELECT key FROM ends, lookups
        WHERE kind = :backwards AND term BETWEEN ending AND ending || char(0x10FFFF) LIMIT :most
    )
    SELECT key, name FROM nodes
    WHERE key IN (SELECT * FROM holding UNION SELECT * FROM starting UNION SELECT * FROM ending)
"""
_TYPES = """
    SELECT subject_type FROM names CROSS JOIN statements ON full_subject = spelling WHERE key = ?1
    UNION ALL
    SELECT object_type FROM names CROSS JOIN statements ON full_object = spelling WHERE key = ?1
"""


def add_names(db: sqlite3.Connection, view: View, is_whole: bool) -> None:
    """Keys every stored spelling, or only the new ones among those in `touched`."""
    rows = db.execute(f"{SPELLINGS} ORDER BY 1" if is_whole else _NEW_SPELLINGS)
    while spellings := [spelling for (spelling,) in rows.fetchmany(_BATCH)]:
        db.executemany("INSERT INTO names VALUES (?, ?, ?)", view.keyed(spellings))


def touch_rekeyed_names(db: sqlite3.Connection, view: View) -> list[tuple[str, str, str]]:
    """Lists in `touched` the statements whose names a new alias table changes, and returns those names' new rows."""
    rows, changed = db.execute("SELECT spelling, key, shown FROM names"), list[tuple[str, str, str]]()
    while batch := rows.fetchmany(_BATCH):
        changed += set(view.keyed([spelling for spelling, _, _ in batch])) - set(batch)
    db.executemany(_TOUCH, ((spelling,) for spelling, _, _ in changed))
    return changed


def drop_unused_names(db: sqlite3.Connection) -> None:
    db.execute(_DROP_UNUSED)


def types_of(db: sqlite3.Connection, key: str) -> Counter[str]:
    """Needs the table `names`."""
    return Counter(kind for (kind,) in db.execute(_TYPES, (key,)))


def with_short_and_full_names(db: sqlite3.Connection, view: View, keys: set[str]) -> set[str]:
    """Also those that they abbreviate, and then those that abbreviate any of these. Needs the table `names`."""
    rows = db.execute(_SHORT_NAMES, {"min_score": view.min_score}).fetchall()
    pairs = list(zip(view.keys([short for short, _ in rows]), (full for _, full in rows), strict=True))
    keys = keys | {full for short, full in pairs if short in keys}
    return keys | {short for short, full in pairs if full in keys}


def near_names(db: sqlite3.Connection, view: View, name: str) -> list[str]:
    """For a name that is no node's. Only names that hold it, or start or end as it does, are compared with it."""
    if not (key := view.key(name)):
        return []
    shown = dict(db.execute(_ALIKE, {"key": key, "backwards": Lookup.BACKWARDS, "most": _MOST_COMPARED}))
    return [shown[near] for near in near_spellings(key, shown)][:_MOST_SUGGESTIONS]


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
