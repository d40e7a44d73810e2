"""What a load did, for the user to be told."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import islice

from kgbuild.store.neo4j_history import Place

_LISTED = 3


@dataclass
class Outcome:
    """It adds up over the attempts of one load, so the places are kept by their items' ids."""

    changes: Counter[str] = field(default_factory=Counter)
    """How many nodes and edges were written and deleted."""
    left_out: list[Place] = field(default_factory=list)
    """The graph's edges that a person deleted in the database."""
    was_emptied: bool = False
    ignores_deletions: bool = False
    """The database starts afresh, and so gets edges that were deleted in another, or in it earlier."""
    annotations_kept: dict[str, Place] = field(default_factory=dict)
    annotations_given: dict[str, Place] = field(default_factory=dict)
    annotations_clashing: dict[str, Place] = field(default_factory=dict)
    displaced: set[str] = field(default_factory=set)
    """Names of people's properties that had to make way for one of kgbuild's."""


def listed(places: Collection[Place]) -> str:
    """Such as "5: 肺炎, 哮喘, 痛风, …"."""
    return f"{len(places):,}: {', '.join(map(str, islice(places, _LISTED)))}{', …' * (len(places) > _LISTED)}"
