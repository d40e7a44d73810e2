"""The table `lookups`: the terms, besides its own key, by which a node is found."""

from collections.abc import Mapping
from enum import IntEnum

from kgbuild.core.statements import Node
from kgbuild.graph.products import ingredients_of, is_drug
from kgbuild.graph.wording import skeleton
from kgbuild.store.transactions import Connection
from kgbuild.store.view import View
from kgbuild.text.name_keys import name_keys

_LONGEST_NAME, _MOST_ENDINGS = 30, 200
_ENDING_IN = """
    SELECT key FROM (
        SELECT key FROM lookups WHERE kind = ?1 AND term > ?2 AND term < ?2 || char(0x10FFFF) LIMIT ?3
    ) AS found ORDER BY (SELECT sum(n_stated) FROM spellings WHERE key = found.key) DESC, key
"""


class Lookup(IntEnum):
    SHORT_NAME = 0
    """The key of a name that some document uses for the node."""
    INGREDIENT = 1
    """The key of a drug's name without its form or salt."""
    SKELETON = 2
    BACKWARDS = 3
    """The node's key from its last character on. A kind of a thing mostly ends in that thing's name."""


def replace_lookups(db: Connection, view: View, nodes: Mapping[str, Node | None], is_new: bool) -> None:
    """`nodes` has None for the key of one that is gone. The terms owe nothing to the alias table."""
    if not is_new:
        db.executemany("DELETE FROM lookups WHERE key = ?", ((key,) for key in nodes))
    named, rows = [], []
    for key, node in nodes.items():
        if node:
            named += [(Lookup.SHORT_NAME, alias, key) for alias in node.aliases]
            named += [(Lookup.INGREDIENT, one, key) for one in ingredients_of(node.name) if is_drug(node, view)]
            if len(key) <= _LONGEST_NAME:
                rows += [(Lookup.SKELETON, skeleton(key), key), (Lookup.BACKWARDS, key[::-1], key)]
    terms = name_keys([name for _, name, _ in named])
    rows += [(kind, term, key) for (kind, _, key), term in zip(named, terms, strict=True) if term != key]
    db.executemany("INSERT OR IGNORE INTO lookups VALUES (?, ?, ?)", rows)


def keys_under(db: Connection, view: View, kind: Lookup, key: str) -> list[str]:
    """Of the nodes that have that key as such a term, or a name that the alias table merges with it."""
    query = "SELECT key FROM lookups WHERE kind = ? AND term = ?"
    found = (other for term in (key, *view.aliases_of(key)) for (other,) in db.execute(query, (kind, term)))
    return [other for other in dict.fromkeys(found) if other != key]


def keys_starting_with(db: Connection, key: str, count: int) -> list[str]:
    query = "SELECT key FROM nodes WHERE key > ?1 AND key < ?1 || char(0x10FFFF) LIMIT ?2"
    return [other for (other,) in db.execute(query, (key, count))]


def keys_ending_in(db: Connection, key: str) -> list[str]:
    """The most mentioned first. Of a common ending, only some."""
    return [other for (other,) in db.execute(_ENDING_IN, (Lookup.BACKWARDS, key[::-1], _MOST_ENDINGS))]
