"""Groups of patients, and whether a warning about one condition concerns a patient who has another."""

import re
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from kgbuild.core.settings import names_table
from kgbuild.text.name_keys import name_key, name_keys


class Fit(IntEnum):
    """How the condition in a warning relates to the patient's, the closest first."""

    SAME = 0
    WIDER = 1
    NARROWER = 2
    """The patient may have it: 支气管哮喘 for 哮喘, or 严重肾功能不全 for 肾功能不全."""


class _Table(NamedTuple):
    groups: dict[str, list[str]]
    """The names of a group, by the key of each."""
    group_name: re.Pattern[str]
    parents: dict[str, str]
    rewrites: list[tuple[re.Pattern[str], str]]
    patterns: dict[str, re.Pattern[str]]
    vague: set[str]
    warning_words: list[str]


@cache
def _table() -> _Table:
    fields = names_table("patients")
    groups = {key: names for names in fields["groups"] for key in name_keys(names)}
    return _Table(
        groups,
        re.compile(f"(?:{'|'.join(sorted(map(re.escape, groups), key=len, reverse=True))})$"),
        {name_key(kind): name_key(parent) for parent, kinds in fields["kinds"].items() for kind in kinds},
        [(re.compile(pattern), result) for pattern, result in fields["rewrites"]],
        {name: re.compile(pattern) for name, pattern in fields.items() if isinstance(pattern, str)},
        set(fields["vague"]),
        fields["warning_words"],
    )


def group_names(key: str) -> list[str]:
    """All the names of that group of patients. Empty if it is no group."""
    return _table().groups.get(key, [])


def warning_words() -> list[str]:
    return _table().warning_words


def is_relative(qualifier: str) -> bool:
    return bool(_table().patterns["relative"].search(qualifier))


def is_kind_of(key: str, other: str) -> bool:
    """Judged by the ending alone, as a Chinese name puts what narrows it first: 肺结核 is a kind of 结核."""
    table = _table()
    if len(other) < 2 or key == other or not key.endswith(other) or other in table.vague:
        return False
    start = key.removesuffix(other)
    cuts_a_word = start[-1].isascii() and other[0].isascii()
    return not (cuts_a_word or table.patterns["negation"].search(start))


def wider_keys(key: str) -> list[str]:
    """The endings that it is a kind of, the longest first."""
    return [key[start:] for start in range(1, len(key)) if is_kind_of(key, key[start:])]


@lru_cache(maxsize=20_000)
def conditions_in(key: str, drug: str = "") -> tuple[str, ...]:
    """Each in one standard wording: of 妊娠及哺乳期妇女 they are 孕妇 and 哺乳期. `drug` is what 本品 stands for."""
    table = _table()
    for pattern, result in table.rewrites:
        key = pattern.sub(result, key)
    if drug:
        key = table.patterns["this_drug"].sub(lambda _: drug, key)
    parts = (table.patterns["frame"].sub("", part) for part in table.patterns["separators"].split(key))
    return tuple(
        table.group_name.sub(lambda match: name_key(table.groups[match[0]][0]), part) for part in parts if part
    )


def characters_near(condition: str) -> set[str]:
    """Whatever fits it has at least two of these, which is quick to tell of a drug's thousands of warnings."""
    table = _table()
    related = [one for pair in table.parents.items() if any(map(condition.endswith, pair)) for one in pair]
    groups = [
        key
        for key, names in table.groups.items()
        if any(one.endswith(name_key(names[0])) for one in (condition, *related))
    ]
    return set("".join([condition, *related, *groups]))


def fit_of(warned: str, had: str) -> Fit | None:
    """Both come from `conditions_in`. Two kinds of one thing do not fit: 1型糖尿病 and 2型糖尿病."""
    if warned == had:
        return Fit.SAME
    if _is_within(had, warned):
        return Fit.WIDER
    patterns = _table().patterns
    in_any_degree = warned if patterns["mild"].search(had) else patterns["degree"].sub("", warned)
    return Fit.NARROWER if _is_within(warned, had) or _is_within(had, in_any_degree) else None


def _is_within(condition: str, other: str) -> bool:
    parents = (parent for kind, parent in _table().parents.items() if condition.endswith(kind))
    return any(one == other or is_kind_of(one, other) for one in (condition, *parents))
