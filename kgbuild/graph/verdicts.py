"""Which verdict holds for which edge, and what that does to the statements."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from kgbuild.graph.names import short_names
from kgbuild.store.verdicts import ACCEPT, CLEAR, REJECT, Verdict
from kgbuild.store.view import View
from kgbuild.text.name_keys import name_key

_TABLES = """
DROP TABLE IF EXISTS temp.reviewed; DROP TABLE IF EXISTS temp.added;
CREATE TEMP TABLE reviewed (statement INTEGER PRIMARY KEY, is_rejected);
CREATE TEMP TABLE added (subject_key, predicate, object_key, subject, subject_type, object, object_type);
"""
_STATEMENTS_OF_TRIPLE = """
    SELECT statements.rowid, score, assertion = 'negated', subject_type, object_type FROM names AS s
    CROSS JOIN names AS o CROSS JOIN statements ON full_subject = s.spelling AND full_object = o.spelling
    WHERE s.key = ? AND predicate = ? AND o.key = ? AND reading IN (SELECT reading FROM documents)
    ORDER BY 3, score DESC, subject_type, object_type
"""


class Triple(NamedTuple):
    """An edge, by its nodes' keys."""

    subject: str
    predicate: str
    object: str


class Match(NamedTuple):
    """A stored statement of a triple."""

    statement: int
    score: float
    is_negated: bool
    subject_type: str
    object_type: str


def triple_of(verdict: Verdict, view: View) -> Triple:
    return Triple(view.key(verdict.subject), verdict.predicate, view.key(verdict.object))


def matches(db: sqlite3.Connection, triple: Triple) -> list[Match]:
    """Whatever their score, the best first. Needs the table `names`."""
    return list(map(Match._make, db.execute(_STATEMENTS_OF_TRIPLE, triple)))


def with_full_names(db: sqlite3.Connection, history: Iterable[Verdict], view: View) -> Iterator[Verdict]:
    """A verdict on 甲亢 follows its edge when a document comes to define that as short for another name."""
    meanings: defaultdict[str, set[str]] | None = None
    for verdict in history:
        triple = triple_of(verdict, view)
        if not matches(db, triple):
            if meanings is None:
                meanings = defaultdict(set)
                for short, key in short_names(db):
                    meanings[view.key(short)].add(key)
            subjects, objects = ({key, *meanings[key]} for key in (triple.subject, triple.object))
            found = [
                one for one in map(Triple._make, product(subjects, [triple.predicate], objects)) if matches(db, one)
            ]
            if len(found) == 1:
                verdict = verdict._replace(subject=found[0].subject, object=found[0].object)
        yield verdict


def in_force(history: Iterable[Verdict], view: View) -> dict[Triple, Verdict]:
    """The last verdict on each pair of names. Where aliases make one edge of several, the last of those."""
    by_names: dict[Triple, Verdict] = {}
    for verdict in history:
        subjects = (name_key(verdict.subject), *verdict.subject_aliases)
        objects = (name_key(verdict.object), *verdict.object_aliases)
        for names in map(Triple._make, product(subjects, [verdict.predicate], objects)):
            by_names.pop(names, None)
            if verdict.verdict != CLEAR:
                by_names[names] = verdict
    return {
        Triple(view.key(names.subject), names.predicate, view.key(names.object)): verdict
        for names, verdict in by_names.items()
    }


def fill_verdicts(db: sqlite3.Connection, verdicts: dict[Triple, Verdict], view: View) -> None:
    """Makes the temporary tables `reviewed`, of statements that count whatever their score, and `added`."""
    db.executescript(_TABLES)
    stated: set[Verdict] = set()
    with db:
        for triple, verdict in verdicts.items():
            found = matches(db, triple)
            if any(not match.is_negated for match in found):
                stated.add(verdict)
            # A verdict on an edge that is shown anyway leaves its evidence as it is.
            if any(match.score >= view.min_score and not match.is_negated for match in found):
                found = [match for match in found if match.score >= view.min_score]
            rows = ((match.statement, verdict.verdict == REJECT) for match in found)
            db.executemany("INSERT INTO reviewed VALUES (?, ?)", rows)
        for triple, verdict in verdicts.items():
            if verdict.verdict == ACCEPT and verdict not in stated and triple == triple_of(verdict, view):
                ends = (
                    view.shown(verdict.subject),
                    verdict.subject_type,
                    view.shown(verdict.object),
                    verdict.object_type,
                )
                db.execute("INSERT INTO added VALUES (?, ?, ?, ?, ?, ?, ?)", (*triple, *ends))
