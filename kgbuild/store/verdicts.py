"""What people decided. Verdicts are only ever appended, so the table is also their history."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kgbuild.core.json_text import to_json
from kgbuild.core.statements import Review
from kgbuild.store.store import Store
from kgbuild.store.tables import insert_into

ACCEPT, REJECT, CLEAR = "accept", "reject", "clear"


class Verdict(NamedTuple):
    subject: str
    predicate: str
    object: str
    verdict: str
    note: str = ""
    reviewer: str = ""
    time: str = ""
    subject_type: str = ""
    """The types are for an accepted edge that no document gives."""
    object_type: str = ""
    subject_aliases: tuple[str, ...] = ()
    """What the alias table then merged with the subject. The verdict holds for these too, if the table changes."""
    object_aliases: tuple[str, ...] = ()

    @property
    def review(self) -> Review:
        return Review(verdict=self.verdict, note=self.note, reviewer=self.reviewer)


def add_verdicts(store: Store, verdicts: Iterable[Verdict]) -> None:
    """All or none. They cannot be inferred again, so they are on the disk itself when this returns."""
    rows = ([to_json(value) if isinstance(value, tuple) else value for value in verdict] for verdict in verdicts)
    store.connection.execute("PRAGMA synchronous = FULL")
    with store.connection:
        store.connection.executemany(insert_into("verdicts", Verdict._fields), rows)


def verdict_history(store: Store) -> Iterator[Verdict]:
    """The oldest first."""
    rows = store.connection.execute(f"SELECT {', '.join(Verdict._fields)} FROM verdicts ORDER BY id")
    for row in rows:
        fields = dict(zip(Verdict._fields, row, strict=True))
        for name in ("subject_aliases", "object_aliases"):
            fields[name] = tuple(json.loads(fields[name]))
        yield Verdict(**fields)
