"""A table of verdicts, as a person or the explorer saved it: CSV, TSV or xlsx."""

import re
from pathlib import Path
from typing import NamedTuple

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.tables.sheets import Row
from kgbuild.text.spelling import identity, tidy
from kgbuild.user_tables.table import read_table, reading, verdict_of

CORRECT = "correct"
_NAMES = ("subject", "predicate", "object")
_CORRECTIONS = ("newsubject", "newpredicate", "newobject", "newqualifiers")
_WORDS = {
    "accept": ("接受",),
    "reject": ("拒绝",),
    CORRECT: ("更正",),
    "dismiss": ("忽略否定",),
    "confirm": ("确认否定",),
    "clear": ("清除",),
    "clear fact": (),
    "clear denial": (),
}
# What a CSV file for Excel puts before a cell that would run as a formula.
_FORMULA_GUARD = re.compile(r"^'(?=\s*[-=+@＝＋－＠])")
# A semicolon inside a qualifier's words parts nothing.
_NEXT_QUALIFIER = re.compile(r"[;；\n](?=[^;；\n:：]{1,100}[:：])")
_QUALIFIER = re.compile(r"([^:：]+)[:：](.*\S.*)")
_LONGEST_NAME, MAX_MB = 1_000, 200


class VerdictRow(NamedTuple):
    place: str
    """The line or row, for messages."""
    subject: str
    predicate: str
    object: str
    verdict: str
    note: str = ""
    reviewer: str = ""
    seen: str = ""
    """Empty if the row was typed by hand."""
    time: str = ""
    doc: str = ""
    evidence: str = ""
    new_names: tuple[str, str, str] = ("", "", "")
    new_qualifiers: tuple[tuple[str, str], ...] | None = None
    """Each kind with its text. None leaves them as they are."""
    says_accept: bool = False
    """Whether that is its own word, even if it has a correction and so counts as one."""


def read_verdicts(path: Path, encoding: str | None = None) -> list[VerdictRow]:
    """The rows that have a verdict or a correction."""
    with reading(path):
        if path.stat().st_size > MAX_MB * 1e6:
            raise UnreadableFile(f"it is past the limit of {MAX_MB} MB; keep only the rows that have a verdict")
        rows = read_table(path, (*_NAMES, "verdict"), encoding, optional=("note", "reviewer"))
        return list(filter(None, map(_checked, rows)))


def _checked(row: Row) -> VerdictRow | None:
    place, cells = row[0], {name.replace("_", ""): _FORMULA_GUARD.sub("", cell) for name, cell in row[1].items()}

    def cell(column: str) -> str:
        return tidy(cells.get(column, ""))

    is_corrected = any(map(cell, _CORRECTIONS))
    if is_corrected and not cell("verdict"):
        cells["verdict"] = CORRECT
    if not (verdict := verdict_of((place, cells), _WORDS, _NAMES)):
        return None
    if verdict == CORRECT and not is_corrected:
        raise UnreadableFile(
            f"{place} corrects nothing; fill in new subject, new predicate, new object or new qualifiers. "
            "If the edge is right as it is, write accept"
        )
    if is_corrected and verdict not in (CORRECT, "accept", "reject"):
        raise UnreadableFile(f"{place} has a correction, which does not go with the verdict {verdict}")
    for column in (*_NAMES, *_CORRECTIONS):
        if len(cell(column)) > _LONGEST_NAME:
            raise UnreadableFile(f"the {column} in {place} is longer than {_LONGEST_NAME:,} characters")
    return VerdictRow(
        place,
        **{column: cell(column) for column in (*_NAMES, "reviewer", "seen", "time", "doc", "evidence")},
        verdict=CORRECT if is_corrected else verdict,
        note=cells.get("note", "").strip(),
        new_names=(cell("newsubject"), cell("newpredicate"), cell("newobject")),
        new_qualifiers=_qualifiers(place, cells["newqualifiers"]) if cell("newqualifiers") else None,
        says_accept=verdict == "accept",
    )


def _qualifiers(place: str, cell: str) -> tuple[tuple[str, str], ...]:
    if identity(cell) in ("none", "无"):
        return ()
    matches = [_QUALIFIER.fullmatch(tidy(part).rstrip(";；")) for part in _NEXT_QUALIFIER.split(cell)]
    if not all(matches) or " | " in cell:
        raise UnreadableFile(
            f"the new qualifiers in {place} must be those of one quote, as in `when: 儿童; grade: 首选`, or `none`"
        )
    return tuple((tidy(match[1]), tidy(match[2])) for match in matches if match)
