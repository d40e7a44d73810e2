"""People's own properties and labels, kept here while their node or edge is not in Neo4j."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypedDict

from kgbuild.store.neo4j_history import History, Place
from kgbuild.store.tables import insert_into

_COLUMNS = ("key", "history", "item", "place", "properties", "labels", "supersedes", "loans", "is_settled")
_SAVE = insert_into("neo4j_annotations", _COLUMNS, "REPLACE")


class Loan(TypedDict):
    """What an annotation put on an item that stands for its own, to be taken off when that one is back."""

    ends: list[str] | None
    """Of an edge, the ids of its nodes."""
    properties: list[str]
    labels: list[str]


@dataclass
class Annotation:
    item: str
    """The id of the node or edge that it was on."""
    place: Place
    properties: dict[str, Any]
    """As JSON values."""
    labels: list[str]
    supersedes: list[str]
    """The items whose lent values a person changed on this one."""
    loans: dict[str, Loan] = field(default_factory=dict)
    is_settled: bool = False
    """The item is back but has other values, so these are kept only for a person to look up."""
    key: int | None = None


def waiting_annotations(history: History) -> list[Annotation]:
    """The newest first."""
    rows = history.connection.execute(
        "SELECT key, item, place, properties, labels, supersedes, loans FROM neo4j_annotations "
        "WHERE history = ? AND NOT is_settled ORDER BY key DESC",
        (history.key,),
    )
    loads = json.loads
    return [
        Annotation(item, Place.from_json(place), loads(properties), loads(labels), loads(older), loads(loans), key=key)
        for key, item, place, properties, labels, older, loans in rows
    ]


def save_annotations(history: History, annotations: Iterable[Annotation]) -> None:
    """One that has nothing left in it is dropped."""
    with history.connection as connection:
        for one in annotations:
            if one.properties or one.labels:
                values = one.properties, one.labels, one.supersedes, one.loans
                texts = (json.dumps(value, ensure_ascii=False) for value in values)
                one.key = connection.execute(
                    _SAVE, (one.key, history.key, one.item, one.place.to_json(), *texts, one.is_settled)
                ).lastrowid
            else:
                connection.execute("DELETE FROM neo4j_annotations WHERE key = ?", (one.key,))
