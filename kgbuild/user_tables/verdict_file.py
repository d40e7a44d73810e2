"""A table of verdicts, as a person or the explorer saved it: CSV, TSV or xlsx."""

import re
from pathlib import Path
from typing import NamedTuple

from kgbuild.core.errors import UnreadableFile
from kgbuild.text.spelling import tidy
from kgbuild.user_tables.table import read_table, reading, verdict_of

_NAMES = ("subject", "predicate", "object")
_WORDS = {"accept": ("接受",), "reject": ("拒绝",), "clear": ("清除",)}
# What a CSV file for Excel puts before a cell that would run as a formula.
_FORMULA_GUARD = re.compile(r"^'(?=\s*[-=+@＝＋－＠])")
_LONGEST_NAME, MAX_MB = 1_000, 200


class VerdictRow(NamedTuple):
    place: str
    """The line or row, for messages."""
    subject: str
    predicate: str
    object: str
    verdict: str
    note: str
    reviewer: str


def read_verdicts(path: Path, encoding: str | None = None) -> list[VerdictRow]:
    """The rows that have a verdict."""
    with reading(path):
        if path.stat().st_size > MAX_MB * 1e6:
            raise UnreadableFile(f"it is past the limit of {MAX_MB} MB; keep only the rows that have a verdict")
        rows = read_table(path, (*_NAMES, "verdict"), encoding, optional=("note", "reviewer"))
        return [_checked(*row, verdict) for row in rows if (verdict := verdict_of(row, _WORDS, _NAMES))]


def _checked(place: str, cells: dict[str, str], verdict: str) -> VerdictRow:
    def cell(column: str) -> str:
        return _FORMULA_GUARD.sub("", cells.get(column, ""))

    names = {column: tidy(cell(column)) for column in _NAMES}
    for column, name in names.items():
        if len(name) > _LONGEST_NAME:
            raise UnreadableFile(f"the {column} in {place} is longer than {_LONGEST_NAME:,} characters")
    return VerdictRow(place, **names, verdict=verdict, note=cell("note").strip(), reviewer=tidy(cell("reviewer")))
