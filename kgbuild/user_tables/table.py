"""Reading a table that a user keeps, whatever it is for."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import yaml

from kgbuild.core.errors import KgbuildError, UnreadableFile
from kgbuild.documents.tables.sheets import NoHeader, Row, table_rows
from kgbuild.text.spelling import identity, tidy

_OTHER_HEADERS = {"name": ("term", "canonical", "名称", "标准名", "术语"), "alias": ("别名",), "type": ("类型",)}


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


def read_table(path: Path, columns: Collection[str], encoding: str | None) -> Iterator[Row]:
    """The rows under a header that has `columns`, by these names or others for them. Use it within `reading`."""

    def is_header(names: list[str]) -> bool:
        return all(_header_of(column, names) for column in columns)

    try:
        for place, cells in table_rows(path.read_bytes(), path.suffix.lower(), is_header, encoding):
            renamed = {_header_of(column, cells): column for column in columns}
            yield place, {renamed.get(name, name): cell for name, cell in cells.items()}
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
        raise UnreadableFile(
            f"{place} has the verdict '{tidy(cells['verdict'])[:30]}'; write {', '.join(words)}, or leave it empty"
        )
    if empty := [column for column in needed if not tidy(cells[column])]:
        raise UnreadableFile(f"{place} has a verdict but no {empty[0]}")
    return verdict
