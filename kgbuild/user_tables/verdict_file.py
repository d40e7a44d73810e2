"""A table of verdicts, as a person or the explorer saved it: CSV, TSV or xlsx."""

import re
from pathlib import Path
from typing import NamedTuple

from kgbuild.core.errors import KgbuildError, UnreadableFile
from kgbuild.documents.tables.sheets import NoHeader, table_rows
from kgbuild.text.spelling import identity, tidy

_COLUMNS = ("subject", "predicate", "object", "verdict")
_VERDICTS = {
    "accept": "accept",
    "reject": "reject",
    "clear": "clear",
    "接受": "accept",
    "拒绝": "reject",
    "清除": "clear",
}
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
    suffix = path.suffix.lower()
    try:
        if path.stat().st_size > MAX_MB * 1e6:
            raise UnreadableFile(f"it is past the limit of {MAX_MB} MB; keep only the rows that have a verdict")
        rows = table_rows(path.read_bytes(), suffix, lambda names: set(_COLUMNS) <= set(names), encoding)
        return [_checked(place, cells) for place, cells in rows if tidy(cells["verdict"])]
    except NoHeader as error:
        raise KgbuildError(
            f"{path} needs a header with the columns {', '.join(_COLUMNS)} (it has: {error.columns})."
        ) from error
    except OSError as error:
        raise KgbuildError(f"{path}: {error.strerror}.") from error
    except UnreadableFile as error:
        raise KgbuildError(f"{path}: {error}. No verdict was stored.") from error
    except Exception as error:  # openpyxl raises all sorts on a damaged file.
        raise KgbuildError(f"{path} is damaged, or no {suffix} file ({type(error).__name__}).") from error


def _checked(place: str, cells: dict[str, str]) -> VerdictRow:
    def cell(column: str) -> str:
        return _FORMULA_GUARD.sub("", cells.get(column, ""))

    if identity(cells["verdict"]) not in _VERDICTS:
        raise UnreadableFile(
            f"{place} has the verdict '{tidy(cells['verdict'])[:30]}'; write accept, reject or clear, or leave it empty"
        )
    names = {column: tidy(cell(column)) for column in ("subject", "predicate", "object")}
    for column, name in names.items():
        if not name:
            raise UnreadableFile(f"{place} has a verdict but no {column}")
        if len(name) > _LONGEST_NAME:
            raise UnreadableFile(f"the {column} in {place} is longer than {_LONGEST_NAME:,} characters")
    note = cell("note").strip()
    verdict = _VERDICTS[identity(cells["verdict"])]
    return VerdictRow(place, **names, verdict=verdict, note=note, reviewer=tidy(cell("reviewer")))
