"""From the rows of code tables to the keys under which a node finds them."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kgbuild.core.batching import grouped
from kgbuild.store.codes import Basis, CodeEntry
from kgbuild.text.code_systems import system_named
from kgbuild.text.name_keys import name_keys
from kgbuild.text.spelling import half_width

if TYPE_CHECKING:
    from kgbuild.user_tables.code_columns import CodeRow

# ICD's conventions: a name with no more detail is filed as "unspecified", and square brackets hold synonyms.
_UNSPECIFIED = re.compile(r"^未特指的?|,\s*未特指的?$|\s*NOS$")
_SYNONYM = re.compile(r"\[[^\[\]]*\]")
_LAST_SYNONYMS = re.compile(r"[^\[\]]+\[([^\[\]]+)\]")


def code_entries(rows: "Sequence[CodeRow]") -> list[CodeEntry]:
    named = [(row, row.name, Basis.NAME) for row in rows]
    named += [(row, name, Basis.PART_OF_NAME) for row in rows for name in _other_names(row.name)]
    keys = name_keys([name for _, name, _ in named])
    entries = (CodeEntry(key, basis, *row) for key, (row, _, basis) in zip(keys, named, strict=True))
    groups = grouped(entries, lambda entry: (entry.key, entry.system, entry.basis))
    return [entry for group in groups.values() for entry in _unless_ambiguous(group)]


def _other_names(name: str) -> Iterator[str]:
    written = half_width(name)
    specified = _UNSPECIFIED.sub("", written)
    if (plain := _SYNONYM.sub("", specified)) != written and len(plain) > 1:
        yield plain
    # A Latin abbreviation in the brackets may stand for something else in a document.
    if synonyms := _LAST_SYNONYMS.fullmatch(specified):
        yield from (other for other in synonyms[1].split("/") if len(other) > 1 and not other.isascii())


def _unless_ambiguous(entries: list[CodeEntry]) -> list[CodeEntry]:
    """They share a key, a system and a basis. A drug may have several codes, but a group's name must have one place."""
    codes = sorted({entry.code for entry in entries}, key=len)
    system = system_named(entries[0].system)
    if entries[0].basis == Basis.PART_OF_NAME:
        is_sure = len({code[:3] for code in codes}) == 1 and not system.bound.fullmatch(codes[0])
        return entries if is_sure else []
    groups = list(filter(system.groups.fullmatch, codes))
    has_several_places = bool(groups) and not all(code.startswith(groups[0]) for code in codes)
    return [
        entry._replace(basis=Basis.AMBIGUOUS_NAME)
        if has_several_places or system.bound.fullmatch(entry.code)
        else entry
        for entry in entries
    ]
