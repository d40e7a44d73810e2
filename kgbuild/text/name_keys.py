"""The key of a name: equal for two names only if they are surely one, such as β-受体阻断药 and β受体阻滞剂."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from kgbuild.core.settings import names_table
from kgbuild.text.spelling import half_width, identity, tidy

_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_SHORT_LATIN = re.compile("[a-z]{2,4}")


@cache
def _rewrites() -> list[tuple[re.Pattern[str], str]]:
    rules = names_table("rewrites")
    return [(re.compile(pattern, re.MULTILINE | re.VERBOSE), result) for pattern, result in rules]


def name_keys(names: Sequence[str]) -> list[str]:
    """For many names, far quicker than `name_key`: each rule makes one pass over them all."""
    if not names:
        return []
    before, text = None, "\n".join(map(identity, names)).translate(_SUBSCRIPTS)
    # One rule can open the way for an earlier one. Going on until nothing changes makes a key its own key.
    while text != before:
        before = text
        for pattern, result in _rewrites():
            text = pattern.sub(result, text)
    return [_with_case(key, name) if len(key) <= 4 else key for key, name in zip(text.split("\n"), names, strict=True)]


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    return name_keys([name])[0]


def _with_case(key: str, name: str) -> str:
    """Mg is not MG, nor aPL APL. All capitals and all small letters are one, so that ct finds CT."""
    if not _SHORT_LATIN.fullmatch(key):
        return key
    letters = "".join(filter(str.isalpha, half_width(tidy(name))))
    return letters if letters.lower() == key and not letters.isupper() else key
