"""The user's code tables, kept by the keys of their names, so that a small command need not read the files."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from kgbuild.store.store import Store

# Made by the first --codes. `tables` is the digest of all the files that were given together.
_TABLE = """
CREATE TABLE IF NOT EXISTS codes (
    tables TEXT NOT NULL, key TEXT NOT NULL, basis INTEGER NOT NULL, system TEXT NOT NULL, code TEXT NOT NULL,
    name TEXT NOT NULL, PRIMARY KEY (tables, key, basis, system, code, name)
) WITHOUT ROWID
"""
_SELECT = "SELECT key, basis, system, code, name FROM codes WHERE tables = ?"


class Basis(IntEnum):
    """Why a key has a code, the firmest first."""

    REJECTED = 0
    ACCEPTED = 1
    NAME = 2
    PART_OF_NAME = 3
    """Such as 脑瘫, of 大脑性瘫痪[脑瘫]."""
    AMBIGUOUS_NAME = 4
    """Only good for suggestions."""


class CodeEntry(NamedTuple):
    key: str
    basis: int
    system: str
    code: str
    name: str


def add_codes(store: Store, tables: str, entries: Iterable[CodeEntry], kept: Collection[str]) -> None:
    """Drops all earlier ones but those of the digests in `kept`."""
    with store.connection as db:
        db.execute(_TABLE)
        db.execute(f"DELETE FROM codes WHERE tables NOT IN ({', '.join('?' * len(kept))})", tuple(kept))
        db.executemany("INSERT OR IGNORE INTO codes VALUES (?, ?, ?, ?, ?, ?)", ((tables, *one) for one in entries))


def codes_under(store: Store, tables: str, keys: Sequence[str]) -> Iterator[CodeEntry]:
    rows = (row for key in keys for row in store.connection.execute(f"{_SELECT} AND key = ?", (tables, key)))
    return map(CodeEntry._make, rows)


def all_codes(store: Store, tables: str) -> Iterator[CodeEntry]:
    return map(CodeEntry._make, store.connection.execute(_SELECT, (tables,)))
