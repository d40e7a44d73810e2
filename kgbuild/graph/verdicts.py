"""The verdicts as the projection takes them: two temporary tables, and a few words on each reviewed edge."""

import sqlite3
from typing import NamedTuple

from kgbuild.core.json_text import to_json
from kgbuild.core.statements import Review, Way
from kgbuild.graph.review.rulings import Ruling, Rulings
from kgbuild.store.stated import Statements, Triple
from kgbuild.store.verdicts import ACCEPT, CONFIRM
from kgbuild.store.view import View

_TABLES = """
DROP TABLE IF EXISTS temp.reviewed; DROP TABLE IF EXISTS temp.added;
CREATE TEMP TABLE reviewed (statement INTEGER PRIMARY KEY, is_rejected, is_dropped);
CREATE TEMP TABLE added (
    subject_key, predicate, object_key, subject, subject_type, object, object_type, assertion, root, doc, source
);
"""


class Reviewed(NamedTuple):
    review: Review | None
    opposed_since: list[str]
    ways: list[Way]
    """Of an added edge, which has no quote to take them from."""


def fill_verdicts(db: sqlite3.Connection, view: View) -> dict[Triple, Reviewed]:
    """Needs the table `names`.

    Makes `reviewed`, of statements that count or do not whatever their score, and `added`, of those that people gave.
    """
    db.executescript(_TABLES)
    rulings, reviewed = Rulings(Statements(db, view)), {}
    with db:
        for triple in rulings.triples:
            ruling = rulings.of(triple)
            rows = {one.rowid: (False, True) for one, _ in ruling.left_out}
            rows |= {one.rowid: (ruling.is_rejected, False) for one in ruling.kept}
            db.executemany("INSERT INTO reviewed VALUES (?, ?, ?)", ((row, *rows[row]) for row in rows))
            db.executemany(f"INSERT INTO added VALUES ({', '.join('?' * 11)})", _added(triple, ruling, view))
            ways = ruling.fact.qualifiers if ruling.fact and ruling.added else []
            reviewed[triple] = Reviewed(_review(ruling), rulings.opposed_since(triple), ways)
    return reviewed


def _added(triple: Triple, ruling: Ruling, view: View) -> list[tuple[object, ...]]:
    pieces: list[tuple[str, str, *tuple[object, ...]]] = [
        (verdict.subject, verdict.object, quote.assertion, quote.place.root, quote.place.doc, to_json(quote.source))
        for quote, verdict in ruling.quotes
    ]
    if not (fact := ruling.fact):
        return []
    if ruling.added:
        pieces.append((ruling.added.subject, ruling.added.object, fact.assertion, None, None, None))
    return [
        (*triple, view.shown(subject), fact.subject_type, view.shown(obj), fact.object_type, *rest)
        for subject, obj, *rest in pieces
    ]


def _review(ruling: Ruling) -> Review | None:
    if ruling.fact and ruling.quotes:
        replaces_a_quote = any(verdict.verdict == ACCEPT for _, verdict in ruling.left_out)
        if replaces_a_quote or any(verdict.counterpart for _, verdict in ruling.quotes):
            return ruling.fact.review | {"origin": "corrected by a person"}
        if all(one.is_negated for one in ruling.kept):
            return ruling.fact.review | {"origin": "added by a person"}
    if ruling.fact and (ruling.is_accepted or ruling.is_rejected):
        return ruling.fact.review
    if ruling.denial and ruling.denial.verdict == CONFIRM and all(one.is_negated for one in ruling.kept):
        return ruling.denial.review
    return None
