"""Names that share a word: 肝、肾功能不全 is 肝功能不全 and 肾功能不全. See `pipelines/names/shared_words.yaml`."""

import re
from functools import cache
from itertools import product
from typing import NamedTuple

from kgbuild.core.settings import Patterns, Settings, any_of, names_file, read_settings
from kgbuild.core.statements import Range
from kgbuild.text.spelling import simplified

_AND = r"(?:和[(（]或[)）]|和/或|[、和及或与/])"
_MOST_MEMBERS, _LONGEST_NAME = 5, 40
_REACH = 16
"""How far from a name its list may start, or its shared word end."""


class _Family(Settings):
    members: str
    ending: str = ""
    shared: str = ""
    may_be_numbering: bool = False
    """In 1、2型糖尿病 the 1、 may number a paragraph, so only the model can say that it is part of the name."""


class _Words(Settings):
    families: list[_Family]
    degrees: Patterns
    words_before: Patterns


class _Patterns(NamedTuple):
    families: list[tuple[_Family, re.Pattern[str]]]
    degree: re.Pattern[str]
    boundary: re.Pattern[str]


class _List(NamedTuple):
    start: int
    end: int
    members: list[str]
    """Each with its ending."""
    may_be_numbering: bool


class FullNames(NamedTuple):
    place: Range
    """Of all the words that the names are made of."""
    names: list[str]
    """Empty for a member that is no name on its own, such as 胃 of 胃、十二指肠溃疡."""


@cache
def _patterns() -> _Patterns:
    words = read_settings(names_file("shared_words"), _Words)
    families = []
    for own in words.families:
        earlier = f"(?:(?:{own.members})(?:{own.ending})?{_AND}){{1,{_MOST_MEMBERS - 1}}}"
        families.append((own, re.compile(f"{earlier}(?:{own.members})(?P<ending>{own.ending})(?={own.shared})")))
    boundary = f"(?:^|[^一-鿿A-Za-z\\d.]|{any_of(words.words_before)})\\Z"
    return _Patterns(families, re.compile(f"{any_of(words.degrees)}?\\Z"), re.compile(boundary))


def full_names(text: str, place: Range) -> FullNames | None:
    """The names that the words at `place` stand for, or are one of. None unless they surely share a word."""
    start, end = place
    low = max(start - _REACH, 0)
    near = text[low : end + _REACH]
    if end - start > _LONGEST_NAME or not re.search(_AND, text[low : end + 1]):
        return None
    plain, start, end = simplified(near), start - low, end - low
    lists = _lists(plain)
    if end - start == 1 and any(own.start <= start and end < own.end for own in lists):
        return FullNames(place, [])
    chosen: list[_List] = []
    for own in reversed(lists):
        is_inside = start <= own.start or not own.may_be_numbering
        # The list itself, or the one that stands right before it, as in 中、重度肝、肾功能损害.
        if is_inside and own.end < end and (start < own.end or (chosen and start == own.end)):
            chosen.insert(0, own)
            start = min(start, _degree_start(plain, own.start))
    if not chosen or start < _degree_start(plain, chosen[0].start):
        return None
    parts, done = [], start
    for own in chosen:
        parts += [[near[done : own.start]], own.members]
        done = own.end
    if re.search(_AND, near[done:end]):
        return None
    return FullNames((low + start, low + end), ["".join(words) for words in product(*parts, [near[done:end]])])


def _degree_start(text: str, list_start: int) -> int:
    degree = _patterns().degree.search(text, 0, list_start)
    return degree.start() if degree else list_start


def _lists(text: str) -> list[_List]:
    """In the order of the text. Of two that overlap, the one that starts first."""
    found = []
    for family, pattern in _patterns().families:
        for match in pattern.finditer(text):
            ending = match["ending"]
            stems = [member.removesuffix(ending) for member in re.split(_AND, match[0])]
            if all(re.fullmatch(family.members, stem) for stem in stems):
                found.append(_List(*match.span(), [stem + ending for stem in stems], family.may_be_numbering))
    lists: list[_List] = []
    for own in sorted(found):
        done = lists[-1].end if lists else -1
        if own.start == done or (
            own.start > done and _patterns().boundary.search(text, 0, _degree_start(text, own.start))
        ):
            lists.append(own)
    return lists
