"""Reading a table that a user keeps, whatever it is for."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import yaml

from kgbuild.core.errors import KgbuildError, UnreadableFile
from kgbuild.documents.tables.sheets import NoHeader, Row, table_rows
from kgbuild.documents.tables.workbook import StruckOut
from kgbuild.text.spelling import identity, tidy

_OTHER_HEADERS = {
    "name": ("term", "canonical", "名称", "标准名", "术语"),
    "alias": ("别名",),
    "type": ("类型",),
    "subject": ("主体", "头实体"),
    "predicate": ("关系",),
    "object": ("客体", "尾实体"),
    "verdict": ("审核结果", "审核结论"),
    "note": ("notes", "comment", "comments", "备注", "审核意见"),
    "reviewer": ("审核人", "审核者", "审核员", "审阅人"),
}


class MissingColumns(KgbuildError):
    """The file may be a table of another kind."""


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Names the file in the error. A run can go on without a document, but not without a table."""
    try:
        yield
    except OSError as error:
        raise KgbuildError(f"{path}: {error.strerror}.") from error
    except (UnreadableFile, yaml.YAMLError) as error:
        raise KgbuildError(f"{path}: {' '.join(str(error).split())}.") from error


def read_table(
    path: Path, columns: Collection[str], encoding: str | None, optional: Collection[str] = ()
) -> Iterator[Row]:
    """The rows under a header that has `columns`, by these names or others for them. Use it within `reading`.

    A row is left out if one of `columns` is struck out in it. Any other cell that is struck out is empty.
    """

    def is_header(names: list[str]) -> bool:
        return all(_header_of(column, names) for column in columns)

    try:
        for place, cells in table_rows(path.read_bytes(), path.suffix.lower(), is_header, encoding):
            # A person may add 备注 beside the sheet's own `note`, and fill in either.
            filled = [name for name, cell in cells.items() if cell.strip()]
            renamed = {_header_of(column, cells): column for column in columns}
            renamed |= {_header_of(column, filled): column for column in optional}
            row = {name: cell for name, cell in cells.items() if name not in renamed}
            row |= {column: cells[name] for name, column in renamed.items() if name}
            if not any(isinstance(row[column], StruckOut) for column in columns):
                yield place, {name: "" if isinstance(cell, StruckOut) else cell for name, cell in row.items()}
    except NoHeader as error:
        needed = " and ".join(columns) if len(columns) == 2 else ", ".join(columns)
        raise MissingColumns(f"{path} needs a header with the columns {needed} (it has: {error.columns}).") from error


def _header_of(column: str, names: Collection[str]) -> str | None:
    return next((name for name in (column, *_OTHER_HEADERS.get(column, ())) if name in names), None)


def verdict_of(row: Row, words: Mapping[str, Collection[str]], needed: Collection[str]) -> str | None:
    """`words` has the ways to write each verdict. A row that has one must fill the columns `needed`."""
    place, cells = row
    if not (word := identity(cells["verdict"]).rstrip("\ufe0f")):
        return None
    verdict = next((verdict for verdict, others in words.items() if word in (identity(verdict), *others)), None)
    if verdict is None:
        *others, last = words
        typed, advice = tidy(cells["verdict"])[:30], f"Write {', '.join(others)} or {last}, or leave it empty"
        raise UnreadableFile(f"{place} has the verdict '{typed}'. {advice}")
    if empty := [column for column in needed if not tidy(cells[column])]:
        raise UnreadableFile(f"{place} has a verdict but no {empty[0]}")
    return verdict
