"""The other ways in which a name may be put. They rank suggestions and find near names, and never merge two."""

import re
from functools import cache
from typing import NamedTuple

from kgbuild.core.settings import names_table

_NOT_A_WORD = re.compile(r"[\W_]+")


class _Wording(NamedTuple):
    noise: re.Pattern[str]
    variants: list[tuple[re.Pattern[str], str]]
    fillers: re.Pattern[str]
    contrasts: re.Pattern[str]


@cache
def _wording() -> _Wording:
    fields = names_table("wording")
    variants = [(re.compile(pattern), result) for pattern, result in fields["variants"]]
    return _Wording(
        re.compile("|".join(fields["noise"])), variants, re.compile(fields["fillers"]), re.compile(fields["contrasts"])
    )


def gist(key: str) -> str:
    """A name's key without punctuation and empty words."""
    return _NOT_A_WORD.sub("", _wording().noise.sub("", key.lower())) or key


def variants(key: str) -> list[str]:
    """The gist, then the gist with each rewording that applies, and then with all of them at once."""
    plain = all_at_once = gist(key)
    found = [plain]
    for pattern, result in _wording().variants:
        if pattern.search(plain):
            found.append(pattern.sub(result, plain))
            all_at_once = pattern.sub(result, all_at_once)
    return list(dict.fromkeys([*found, all_at_once]))


def skeleton(key: str) -> str:
    """Equal for 限制型心肌病 and 限制性心肌病, and for 干扰素α and α干扰素."""
    return "".join(sorted(_wording().fillers.sub("", key)))


def are_contrasted(one: str, other: str) -> bool:
    """As the keys of 1型 and 2型 are, or of 急性肾炎 and 肾炎."""
    return set(_wording().contrasts.findall(one)) != set(_wording().contrasts.findall(other))
