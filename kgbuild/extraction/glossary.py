"""What the short names in one document mean at each place in it."""

import re
from bisect import bisect_right, insort
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from kgbuild.core.meanings import Meanings
from kgbuild.text.name_keys import name_key
from kgbuild.text.spelling import half_width, identity, simplified

# In characters. A book has many subjects, so a chapter away from its definition a short name may mean something else.
_CHAPTER, _BOOK = 8_000, 60_000
_MODIFIER = re.compile("急|慢|[原继特]发|不明|全身|吸入|静脉|口服|型|左|右|[轻重][度症]|老年|儿童|成人|妊娠")


class _Meaning(NamedTuple):
    offset: int
    full: str
    types: tuple[str, ...]


class Glossary:
    """Where a document gives a short name two meanings, the last one before a use holds."""

    def __init__(self, n_chars: int, meanings: Meanings) -> None:
        # The model gives one thing any of these types, by the relation that it is in.
        self._alike = set(meanings.types_with("disease", "symptom", "cause", "group"))
        self._reach = _CHAPTER if n_chars > _BOOK else n_chars
        self._meanings = defaultdict[str, list[_Meaning]](list)

    def define(self, offset: int, short: str, full: str, types: tuple[str, ...]) -> None:
        insort(self._meanings[_key(short)], _Meaning(offset, full, types))

    def expand(self, name: str, kind: str, offset: int) -> str:
        """The full name may be short for another in turn, as in 原发性支气管肺癌简称肺癌（lung cancer）."""
        passed = [name]
        while self._meanings and (full := self._meaning(passed[-1], kind, offset)) and full not in passed:
            passed.append(full)
        return passed[-1]

    def _meaning(self, name: str, kind: str, offset: int) -> str | None:
        meanings = self._meanings.get(_key(name))
        if not meanings:
            return None
        before = bisect_right(meanings, offset, key=lambda meaning: meaning.offset)
        if not before and len({name_key(meaning.full) for meaning in meanings}) > 1:
            return None
        meaning = meanings[max(before - 1, 0)]
        is_near = abs(offset - meaning.offset) <= self._reach
        return (
            meaning.full
            if is_near or _holds_afar(name, self._alike if kind in self._alike else {kind}, meaning)
            else None
        )


def _holds_afar(name: str, kinds: set[str], meaning: _Meaning) -> bool:
    """Not COP, a disease in one chapter and a regimen in another, nor 激素, said to be short for 全身用糖皮质激素."""
    if name.isascii():
        return not kinds.isdisjoint(meaning.types)
    short = simplified(name)
    return all(modifier[0] in short for modifier in _MODIFIER.findall(simplified(meaning.full)))


@lru_cache(maxsize=16_384)
def _key(name: str) -> str:
    """An abbreviation keeps its letter case: where MG is a disease, Mg and mg are not."""
    key = identity(name).replace("-", "")
    return "".join(filter(str.isalnum, half_width(name))) if len(key) <= 4 and key.isascii() and key.isalnum() else key
