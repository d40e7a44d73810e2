"""Marking a treatment as disputed where another edge forbids the drug, or blames it for the disease."""

import sqlite3
from collections import defaultdict

from kgbuild.core.json_text import to_json
from kgbuild.core.meanings import Meanings
from kgbuild.core.statements import Edge, Opposition
from kgbuild.graph.edges import IN_GRAPH, read_edges

_CONFLICTS = f"""
    SELECT treatment.rowid, harm.rowid FROM edges AS harm CROSS JOIN edges AS treatment
    ON treatment.subject_id = harm.{{disease}} AND treatment.object_id = harm.{{drug}}
    WHERE treatment.predicate = ? AND harm.predicate = ? AND treatment.{IN_GRAPH} AND harm.{IN_GRAPH}
"""
# A person who accepted the treatment has settled the matter, but its readers still see the other side.
_MARK = "UPDATE edges SET opposed_by = ?, assertion = iif(review IS NULL, 'disputed', assertion) WHERE rowid = ?"


def mark_disputes(db: sqlite3.Connection, meanings: Meanings) -> None:
    harms = defaultdict[int, list[int]](list)
    with db:
        db.execute("CREATE INDEX temp.edges_by_triple ON edges (predicate, subject_id, object_id)")
        for predicate, opposite in meanings.disputing():
            disease, drug = ("object_id", "subject_id") if opposite.is_reversed else ("subject_id", "object_id")
            query = _CONFLICTS.format(disease=disease, drug=drug)
            for treatment, harm in db.execute(query, (predicate, opposite.predicate)):
                harms[treatment].append(harm)
        for treatment, rows in harms.items():
            others = [_opposition(edge) for row in rows for edge in read_edges(db, "rowid = ?", row)]
            db.execute(_MARK, (to_json(others), treatment))


def _opposition(edge: Edge) -> Opposition:
    best = None if edge.is_added else edge.best_evidence(1)[0]
    return Opposition(
        subject=edge.subject,
        predicate=edge.predicate,
        object=edge.object,
        doc=best["doc"] if best else None,
        page=best["page"] if best else None,
        text=best["text"] if best else None,
    )
