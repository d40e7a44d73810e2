"""What a reviewer saw: the statements that a verdict was given on, and how to find them again."""

from collections.abc import Iterable
from typing import NamedTuple

from kgbuild.store.stated import Place, Stated, Statements, Triple
from kgbuild.text.name_keys import name_key


class Sighting(NamedTuple):
    """A statement in one document or, with no `wording`, names that a person put there."""

    subject: str
    """In full, as the document then defined it."""
    predicate: str
    object: str
    is_opposition: bool = False
    """It speaks against an accepted fact, and the reviewer knew of it. Otherwise the verdict is about it."""
    wording: str = ""
    """Of opposition, its `Statements.objection`."""
    place: Place = Place()

    @property
    def names(self) -> Triple:
        return Triple(name_key(self.subject), self.predicate, name_key(self.object))

    def defined_by(self, stated: Stated) -> "Sighting":
        """A short name that had no definition takes the first one that its document gives it, and keeps it."""
        return self._replace(
            subject=stated.full_subject if name_key(self.subject) == name_key(stated.subject) else self.subject,
            object=stated.full_object if name_key(self.object) == name_key(stated.object) else self.object,
        )


def sightings_of(statements: Statements, seen: Iterable[Stated], is_opposition: bool = False) -> list[Sighting]:
    sightings = (
        Sighting(one.full_subject, one.predicate, one.full_object, is_opposition, wording, place)
        for one in seen
        for wording in [statements.objection(one) if is_opposition else one.wording]
        for place in statements.places_of(one.reading)
    )
    return list(dict.fromkeys(sightings))


def find_again(statements: Statements, sighting: Sighting) -> list[Stated]:
    """The same sentence in the same document, also if a short name in it has gained or lost its definition."""
    found = []
    for reading in statements.readings_at(sighting.place) if sighting.wording else ():
        under_its_names = statements.by_reading(sighting.names.keyed(statements.view)).get(reading, ())
        same = [one for one in under_its_names if one.wording == sighting.wording and one.names == sighting.names]
        found += same or [
            one
            for one in statements.by_wording(reading, sighting.predicate).get(sighting.wording, ())
            if _may_mean(sighting.subject, one.subject, one.full_subject)
            and _may_mean(sighting.object, one.object, one.full_object)
        ]
    return found


def _may_mean(seen: str, written: str, full: str) -> bool:
    """False only if the name was defined then and is defined now, as two things."""
    return written == full or name_key(seen) in (name_key(written), name_key(full))
