"""A table's cells, each under its row and column."""

from dataclasses import dataclass, field

from kgbuild.documents.readers.pdf.layout.lines import Line

Cells = list[list[Line]]
"""The lines of each cell."""


class UnclearTable(Exception):
    """A cell might end up under another row's name."""


class ListsSideBySide(UnclearTable):
    """Each column is a list of its own, so there are no rows."""


@dataclass(eq=False)
class Table:
    page: int
    caption: str
    header: list[str]
    rows: list[list[str]]
    groups: list[str]
    """For each row, the name of the row above that heads its group, or nothing."""
    edges: list[float]
    """Its sides, and the borders between its columns."""
    note: str = ""
    tails: dict[int, str] = field(default_factory=dict)
    """By column, the rest of the last row's cells, from the next page."""
    continues: "Table | None" = None

    @property
    def first(self) -> "Table":
        """The part that it starts with."""
        part = self
        while part.continues:
            part = part.continues
        return part
