"""Keeping verdicts with their documents, which are renamed and edited one step at a time."""

from collections.abc import Iterator
from dataclasses import replace

from kgbuild.graph.review.quotes import quotes_now
from kgbuild.graph.review.rulings import Rulings
from kgbuild.store.sightings import Sighting, find_again, sightings_of
from kgbuild.store.verdicts import REJECT, MarkedQuote, save_bindings


def follow_documents(rulings: Rulings) -> None:
    """Notes where each verdict's sentences stand now. That changes no edge, but lets the next change be followed."""
    statements = rulings.statements
    newly_covered = _newly_covered(rulings)
    with statements.db:
        for verdict in rulings.verdicts.values():
            sightings = [now for one in verdict.sightings for now in _where_now(rulings, one)]
            sightings = list(dict.fromkeys([*sightings, *newly_covered.get(verdict.id, ())]))
            quotes = [
                now
                for one in verdict.quotes
                for now in [MarkedQuote(*quote[1:]) for quote in quotes_now(statements, one)] or [one]
            ]
            quotes = list({(one.place, one.source["text"]): one for one in quotes}.values())
            if (sightings, quotes) != (verdict.sightings, verdict.quotes):
                save_bindings(statements.db, replace(verdict, sightings=sightings, quotes=quotes))


def _where_now(rulings: Rulings, sighting: Sighting) -> Iterator[Sighting]:
    """One that is not found stays as it is, since its sentence may come back."""
    found = [] if sighting.is_opposition else find_again(rulings.statements, sighting)
    for one in found:
        for place in rulings.statements.places_of(one.reading):
            yield sighting.defined_by(one)._replace(place=place)
    if not found:
        yield sighting


def _newly_covered(rulings: Rulings) -> dict[int, list[Sighting]]:
    """New sentences with a defined short name stay rejected when the definition goes.

    Not those that an alias brought under the verdict, nor those with no definition: they may be about something else.
    """
    covered: dict[int, list[Sighting]] = {}
    for triple in rulings.triples:
        for one, verdict in rulings.of(triple).left_out:
            is_defined = (one.subject, one.object) != (one.full_subject, one.full_object)
            if is_defined and verdict.verdict == REJECT and one.names in rulings.names_held[verdict.id]:
                covered.setdefault(verdict.id, []).extend(sightings_of(rulings.statements, [one]))
    return covered
