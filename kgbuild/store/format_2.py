"""Format 2 kept only the names of a verdict. Each is bound to the statements that it holds for now."""

import sqlite3
from itertools import product

from kgbuild.store.metadata import Metadata
from kgbuild.store.sightings import Sighting, sightings_of
from kgbuild.store.stated import Stated, Statements, Triple
from kgbuild.store.tables import SPELLINGS
from kgbuild.store.verdicts import ACCEPT, Verdict, save_bindings, verdict_history
from kgbuild.store.view import View


def bind_verdicts(db: sqlite3.Connection) -> None:
    if not (verdicts := list(verdict_history(db))):
        return
    view = View(**Metadata(db).get("view"))
    db.execute("CREATE TEMP TABLE names (spelling, key, shown, PRIMARY KEY (key, spelling))")
    db.executemany("INSERT INTO temp.names VALUES (?, ?, ?)", view.keyed([name for (name,) in db.execute(SPELLINGS)]))
    statements = Statements(db, view)
    for verdict in verdicts:
        found = _statements_of(verdict, statements)
        if verdict.verdict == ACCEPT:
            triples = {verdict.triple.keyed(view), *(one.names.keyed(view) for one in found)}
            others = [
                one for own in sorted(triples) for other in statements.against(own) for one in statements.of(other)
            ]
            verdict.sightings = [
                *(
                    sightings_of(statements, (one for one in found if not one.is_negated))
                    or [Sighting(*verdict.triple)]
                ),
                *sightings_of(statements, [*others, *(one for one in found if one.is_negated)], is_opposition=True),
            ]
        else:
            verdict.sightings = sightings_of(statements, found)
        save_bindings(db, verdict)
    db.execute("DROP TABLE temp.names")


def _statements_of(verdict: Verdict, statements: Statements) -> list[Stated]:
    """By its names and their aliases of that time, or else by the full names of just one edge."""

    def edges(subjects: list[str], objects: list[str]) -> set[Triple]:
        names = product([verdict.subject, *subjects], [verdict.predicate], [verdict.object, *objects])
        return {triple for one in names if statements.of(triple := Triple(*one).keyed(statements.view))}

    triples = edges(verdict.subject_aliases, verdict.object_aliases)
    if not edges([], []) and len(full := edges(*map(statements.full_names, verdict.triple[::2]))) == 1:
        triples |= full
    return [one for triple in sorted(triples) for one in statements.of(triple)]
