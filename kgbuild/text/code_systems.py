"""Code systems such as ICD-10: how to know one by its codes, and which types of node it is for."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from kgbuild.core.meanings import Meanings
from kgbuild.core.settings import names_table

_NOTHING = re.compile("(?!)")


class CodeSystem(NamedTuple):
    """`pipelines/names/code_systems.yaml` explains the fields."""

    shape: re.Pattern[str] = _NOTHING
    suggest: Collection[str] | None = None
    never: Collection[str] = ()
    groups: re.Pattern[str] = _NOTHING
    bound: re.Pattern[str] = _NOTHING
    part_of: str | None = None

    def can_code(self, types: Collection[str]) -> bool:
        return any(kind not in self.never for kind in types)

    def is_worth_suggesting(self, types: Collection[str], meanings: Meanings) -> bool:
        return any(kind not in meanings.figures if self.suggest is None else kind in self.suggest for kind in types)


@cache
def known_systems() -> dict[str, CodeSystem]:
    return {
        name: CodeSystem(**own | {key: re.compile(own[key]) for key in ("shape", "groups", "bound") if key in own})
        for name, own in names_table("code_systems").items()
    }


def system_named(name: str) -> CodeSystem:
    """`name` may go on with a table's name in brackets, as in `ICD-10 (医保版)`."""
    return known_systems().get(name.partition(" (")[0], CodeSystem())


def has_known_shape(code: str) -> bool:
    return any(system.shape.fullmatch(code) for system in known_systems().values())


def systems_of(codes: Sequence[str], default: str) -> list[str]:
    """For each code of one table. A01 is in ICD-10 and in ATC, so the table's other codes decide."""
    fitting = [[name for name, system in known_systems().items() if system.shape.fullmatch(code)] for code in codes]
    if sum(map(bool, fitting)) * 2 <= len(codes):
        return [default] * len(codes)
    counts = Counter(name for names in fitting for name in names)
    return [max(names or counts, key=counts.__getitem__) for names in fitting]
