"""A table of suggestions that a person has ticked, in its column `verdict`."""

from collections.abc import Iterator
from pathlib import Path

from kgbuild.core.errors import KgbuildError, UnreadableFile
from kgbuild.documents.tables.sheets import NoHeader, table_rows
from kgbuild.text.spelling import identity, tidy

ALIAS_COLUMNS, CODE_COLUMNS = ("name", "alias"), ("node", "code", "name", "system")
# Not x, which is a tick to some people and a cross to others.
_YES = ("accept", "接受", "✓", "✔", "√", "y", "yes", "是", "对", "1", "true")
_NO = ("reject", "拒绝", "✗", "✘", "×", "n", "no", "否", "错", "0", "false")

Tick = tuple[bool, list[str]]
"""Whether the row is accepted, and its cells."""


def read_ticks(path: Path, columns: tuple[str, ...], encoding: str | None) -> list[Tick] | None:
    """The rows that have a verdict. None if the file is no such table."""
    if path.suffix.lower() not in (".xlsx", ".csv", ".tsv", ".txt"):
        return None
    try:
        rows = list(
            table_rows(
                path.read_bytes(), path.suffix.lower(), lambda names: {*columns[:2], "verdict"} <= set(names), encoding
            )
        )
    except NoHeader:
        return None
    except OSError as error:
        raise KgbuildError(f"{path}: {error.strerror}.") from error
    except UnreadableFile as error:
        raise KgbuildError(f"{path}: {error}.") from error
    return list(_ticks(path, rows, columns)) if rows else None


def _ticks(path: Path, rows: list[tuple[str, dict[str, str]]], columns: tuple[str, ...]) -> Iterator[Tick]:
    for place, row in rows:
        verdict, cells = identity(row["verdict"]).rstrip("\ufe0f"), [tidy(row.get(name, "")) for name in columns]
        if not verdict:
            continue
        if verdict not in (*_YES, *_NO):
            raise KgbuildError(
                f"{path}: {place} has the verdict '{verdict[:30]}'. Write accept or reject, or leave it empty."
            )
        if not all(cells[:2]):
            raise KgbuildError(f"{path}: {place} has a verdict but no {columns[cells.index('')]}.")
        yield verdict in _YES, cells
