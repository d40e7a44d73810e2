"""Telling the editions of one guideline apart, by the years in their titles."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from kgbuild.core.statements import Evidence
from kgbuild.query.results import Passage
from kgbuild.text.spelling import identity

_YEAR = re.compile(r"(?<!\d)(?:19[5-9]\d|20\d\d)(?!\d)")
_NOT_THE_WORK = re.compile(r"\d+年?|第.版|修订|更新|版|[\W_]")

T = TypeVar("T")


class Edition(NamedTuple):
    work: str
    """What the titles of all its editions share."""
    year: int


def edition_of(place: Evidence | Passage) -> Edition | None:
    """By the document's first heading, or else by its file's name."""
    return _edition(place["section"][0] if place["section"] else "") or _edition_of_file(place["doc"])


@lru_cache(maxsize=1_000)
def _edition_of_file(doc: str) -> Edition | None:
    return _edition(posixpath.splitext(posixpath.basename(doc))[0])


@lru_cache(maxsize=1_000)
def _edition(title: str) -> Edition | None:
    plain = identity(title)
    years = _YEAR.findall(plain)
    return Edition(_NOT_THE_WORK.sub("", plain), int(max(years))) if years else None


def newer_first(
    items: Sequence[T], place: Callable[[T], Evidence | Passage | None], topic: Callable[[T], Hashable] = lambda _: None
) -> list[T]:
    """Items of one work and topic trade places, so that they stand by year. All others stay where they are."""
    positions = defaultdict[tuple[str, Hashable], list[tuple[int, int]]](list)
    for position, item in enumerate(items):
        if (cited := place(item)) and (edition := edition_of(cited)):
            positions[edition.work, topic(item)].append((-edition.year, position))
    result = list(items)
    for group in positions.values():
        for (_, position), (_, source) in zip(group, sorted(group), strict=True):
            result[position] = items[source]
    return result
