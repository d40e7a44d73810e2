"""From an ingredient to its products. They stay two nodes: 氟康唑滴眼液 has other contraindications than 氟康唑."""

import re
import sqlite3
from functools import cache

from kgbuild.core.settings import names_table
from kgbuild.core.statements import Node
from kgbuild.store.view import View
from kgbuild.text.spelling import identity

_LONGEST_NAME = 40
_TRAILING_REMARK = r"\([^()]*\)"
_NAMES_THAT_HOLD = """
    SELECT key, spelling FROM names WHERE instr(key, :part) UNION SELECT key, shown FROM names WHERE instr(key, :part)
    UNION SELECT subject_key, subject FROM added WHERE instr(subject_key, :part)
    UNION SELECT object_key, object FROM added WHERE instr(object_key, :part)
"""


@cache
def _affixes() -> list[re.Pattern[str]]:
    parts = names_table("products")
    return [
        *(re.compile(f"^(?:{pattern})", re.VERBOSE) for pattern in parts["before"]),
        *(re.compile(f"(?:{pattern})$", re.VERBOSE) for pattern in (*parts["after"], _TRAILING_REMARK)),
    ]


@cache
def _compound() -> re.Pattern[str]:
    return re.compile(names_table("products")["compound"])


def ingredients_of(name: str) -> list[str]:
    """What may be left of a drug's name without its form or salt: of 盐酸二甲双胍片, 盐酸二甲双胍 and 二甲双胍."""
    found = [identity(name)]
    for longer in found if len(name) <= _LONGEST_NAME else ():
        shorter = [*(affix.sub("", longer) for affix in _affixes()), *re.split("[/+]", longer)]
        found += [one for one in dict.fromkeys(shorter) if len(one) > 1 and one not in found]
    return found[1:]


def is_compound(name: str) -> bool:
    """Whether its name says that it holds several ingredients."""
    return bool(_compound().search(identity(name)))


def is_drug(node: Node, view: View) -> bool:
    return any(view.meanings.type(kind).role == "drug" for kind in node.types)


def possible_products(db: sqlite3.Connection, view: View, key: str) -> set[str]:
    """The keys of all stored names that read as products of that node. Needs the tables `names` and `added`."""
    parts = {key.lower(), *(alias.lower() for alias in view.aliases_of(key))} - {""}
    rows = (row for part in parts for row in db.execute(_NAMES_THAT_HOLD, {"part": part}))
    return {other for other, name in rows if key in map(view.key, ingredients_of(name))}
