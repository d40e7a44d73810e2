"""The user's table of codes and names, such as ICD-10, as it comes from its publisher."""

from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.text.code_systems import systems_of
from kgbuild.user_tables.code_columns import CODE, CodeRow, code_rows
from kgbuild.user_tables.grids import read_grids
from kgbuild.user_tables.table import reading


def read_code_table(path: Path, encoding: str | None = None) -> list[CodeRow]:
    """Each row has its system: as the table says, as its codes show, or else the file's name."""
    with reading(path):
        grids = read_grids(path.read_bytes(), path.suffix.lower(), encoding, CODE)
    rows = list(dict.fromkeys(row for grid in grids for row in code_rows(grid)))
    if not rows:
        raise KgbuildError(
            f"{path} has no column of codes with a column of names. If it has both, head them `code` and `name`."
        )
    systems = systems_of([row.code for row in rows], default=path.stem)
    return [row._replace(system=row.system or system) for row, system in zip(rows, systems, strict=True)]
