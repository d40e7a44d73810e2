"""A graph's size. It takes a fraction of the time that putting the edges together does."""

import sqlite3
from collections import Counter
from typing import Any

from kgbuild.graph.codes import Coder
from kgbuild.graph.verdicts import Triple
from kgbuild.store.verdicts import Verdict

_TRIPLES = """
    SELECT subject_key, predicate, object_key, max(is_rejected), max(assertion != 'negated') FROM selected
    WHERE subject_key != object_key GROUP BY 1, 2, 3
"""


def count_graph(db: sqlite3.Connection, verdicts: dict[Triple, Verdict], coder: Coder | None) -> dict[str, Any]:
    """Needs the view `selected`."""
    nodes, predicates, others = set[str](), Counter[str](), Counter(denied=0, accepted=0, rejected=0)
    for subject, predicate, obj, is_rejected, is_stated in db.execute(_TRIPLES):
        if is_rejected or not is_stated:
            others["rejected" if is_rejected else "denied"] += 1
            continue
        nodes.update((subject, obj))
        predicates[predicate] += 1
        if (subject, predicate, obj) in verdicts:
            others["accepted"] += 1
    if coder:
        others["coded"] = sum(bool(coder.codes_of(key)) for key in nodes)
    commonest_first = sorted(predicates.items(), key=lambda item: (-item[1], item[0]))
    return {"nodes": len(nodes), "edges": predicates.total(), **others, "predicates": dict(commonest_first)}
