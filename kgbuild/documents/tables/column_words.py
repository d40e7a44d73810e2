"""What a column's title says about it, from `pipelines/cues/tables.yaml`."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal

from kgbuild.core.files import bundled
from kgbuild.core.settings import Patterns, Settings, any_of, read_settings
from kgbuild.text.spelling import identity

Kind = Literal["titles", "aspects", "groups", "names", "strata", "choices", "drugs", "subjects", "cases"]

LONGEST_HEADER = 30
_UNIT_AND_NOTE = r"\s*(?:\([^()]*\))?[a-z]?\W*"


class _Words(Settings):
    titles: Patterns
    aspects: Patterns
    groups: Patterns
    names: Patterns
    strata: Patterns
    choices: Patterns
    drugs: Patterns
    subjects: Patterns
    cases: Patterns


@cache
def _pattern(kind: Kind) -> re.Pattern[str]:
    words = any_of(getattr(read_settings(bundled("pipelines/cues") / "tables.yaml", _Words), kind))
    return re.compile(f"{words}{_UNIT_AND_NOTE}$" if kind in ("titles", "aspects", "drugs") else words)


@lru_cache(maxsize=4096)
def is_one_of(kind: Kind, title: str) -> bool:
    return len(title) <= LONGEST_HEADER and bool(_pattern(kind).search(identity(title)))


def reads_as_header(cells: Sequence[str]) -> bool:
    """Whether most of a row's cells are worded like the titles of columns, and it starts with no name of a row."""
    are_titles = [is_one_of("titles", cell) or is_one_of("aspects", cell) for cell in cells if cell.strip()]
    return len(are_titles) > 1 and 2 * sum(are_titles) > len(are_titles) and (are_titles[0] or not cells[0].strip())
