"""A table of suggested aliases or codes that a person has ticked, in its column `verdict`."""

from pathlib import Path
from typing import NamedTuple

from kgbuild.text.spelling import tidy
from kgbuild.user_tables.table import MissingColumns, read_table, reading, verdict_of

COLUMNS = {"aliases": ("name", "alias"), "codes": ("node", "code", "name", "system")}
"""By the option that names the file. The first two are needed."""
# Not x, which is a tick to some people and a cross to others.
_WORDS = {
    "accept": ("接受", "✓", "✔", "√", "y", "yes", "是", "对", "1", "true"),
    "reject": ("拒绝", "✗", "✘", "×", "n", "no", "否", "错", "0", "false"),
}


class Suggestion(NamedTuple):
    is_accepted: bool
    cells: list[str]


def read_suggestions(option: str, path: Path, encoding: str | None) -> list[Suggestion] | None:
    """The rows that have a verdict. None if the file is no such table."""
    if path.suffix.lower() in (".yaml", ".yml", ".json", ".jsonl", ".ndjson"):
        return None
    columns = COLUMNS[option]
    with reading(path):
        try:
            rows = list(read_table(path, (*columns[:2], "verdict"), encoding))
        except MissingColumns:
            return None
        reviewed = [(verdict, row[1]) for row in rows if (verdict := verdict_of(row, _WORDS, columns[:2]))]
    found = [Suggestion(word == "accept", [tidy(cells.get(name, "")) for name in columns]) for word, cells in reviewed]
    return found if rows else None
