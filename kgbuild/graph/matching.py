"""From the rows of a verdict file to verdicts on this store's edges."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cached_property
from itertools import product

from kgbuild.core.errors import KgbuildError
from kgbuild.core.schema import load_schema
from kgbuild.graph.index import open_index
from kgbuild.graph.names import NameSearch, near_spellings, types_of
from kgbuild.graph.verdicts import Triple, in_force, matches, triple_of, with_full_names
from kgbuild.store.store import Store
from kgbuild.store.verdicts import ACCEPT, CLEAR, Verdict, verdict_history
from kgbuild.store.view import View
from kgbuild.text.spelling import identity
from kgbuild.user_tables.verdict_file import VerdictRow

_EDGES_OF_NAME = """
    SELECT DISTINCT s.key, predicate, o.key, s.shown, o.shown FROM names AS s
    CROSS JOIN statements ON full_subject = s.spelling CROSS JOIN names AS o ON o.spelling = full_object
    WHERE s.key = ? AND score >= ?
"""


class Matcher:
    def __init__(self, store: Store, view: View) -> None:
        self._store, self._db, self._view = store, store.connection, view
        open_index(store, view)
        self._history = list(verdict_history(store))
        self._in_force = in_force(with_full_names(self._db, self._history, view), view)

    def verdicts(self, rows: Iterable[VerdictRow]) -> dict[VerdictRow, Verdict]:
        """One for each edge. A row that cannot be meant as it stands is an error."""
        time = datetime.now(UTC).isoformat(timespec="seconds")
        by_triple: dict[Triple, tuple[VerdictRow, Verdict]] = {}
        for row in rows:
            verdict = self._verdict(row)._replace(time=time)
            triple = triple_of(verdict, self._view)
            if triple in by_triple and (first := by_triple[triple][0]).verdict != row.verdict:
                raise KgbuildError(
                    f"{described(verdict)} has the verdict {first.verdict} in {first.place}, and {row.verdict} in "
                    f"{row.place}. Keep one."
                )
            if triple not in by_triple or row.note or row.reviewer:
                by_triple[triple] = row, verdict
        return dict(by_triple.values())

    def is_new(self, verdict: Verdict) -> bool:
        """False if it would change nothing, as when a file is read twice."""
        held = self._in_force.get(triple_of(verdict, self._view))
        if held is None:
            return verdict.verdict != CLEAR
        return held._replace(time=verdict.time) != verdict

    def matches_nothing(self, verdict: Verdict) -> bool:
        triple = triple_of(verdict, self._view)
        held = self._in_force.get(triple)
        if verdict.verdict == CLEAR:
            return held is None
        is_added = held is not None and held.verdict == ACCEPT
        return not (is_added or matches(self._db, triple))

    def near(self, verdict: Verdict) -> list[str]:
        """What may have been meant: names like those that the store lacks, or else edges like this one."""
        subject, predicate, obj = triple_of(verdict, self._view)
        unknown = [name for name in (verdict.subject, verdict.object) if not self._types(name)]
        near = [other for name in unknown for other in self._search.near(name)]
        if identity(predicate) not in self._predicates:
            near += self._near_predicates(predicate)
        if near or unknown:
            return near
        rows = [row for key in (subject, obj) for row in self._db.execute(_EDGES_OF_NAME, (key, self._view.min_score))]
        edges = {Triple(s, p, o): f"{s_name} -{p}-> {o_name}" for s, p, o, s_name, o_name in rows}
        alike = near_spellings(obj, [edge.object for edge in edges if edge.subject == subject])
        return [
            text
            for edge, text in edges.items()
            if {edge.subject, edge.object} == {subject, obj} or (edge.subject == subject and edge.object in alike)
        ]

    def _verdict(self, row: VerdictRow) -> Verdict:
        predicate = self._predicates.get(identity(row.predicate), row.predicate)
        verdict = self._spelt_out(Verdict(row.subject, predicate, row.object, row.verdict, row.note, row.reviewer))
        triple = triple_of(verdict, self._view)
        if row.verdict == ACCEPT:
            if triple.subject == triple.object:
                raise KgbuildError(f"{row.place} accepts an edge from '{row.subject}' to itself.")
            if identity(predicate) not in self._predicates:
                near = self._near_predicates(predicate)
                advice = f"Did you mean: {', '.join(near)}?" if near else f"It has: {', '.join(self._signatures)}."
                raise KgbuildError(f"{row.place} has the predicate '{predicate}', which the schema lacks. {advice}")
            subject_type, object_type = self._types_for(verdict, triple)
            verdict = verdict._replace(subject_type=subject_type, object_type=object_type)
        return verdict._replace(
            subject_aliases=tuple(self._view.aliases_of(triple.subject)),
            object_aliases=tuple(self._view.aliases_of(triple.object)),
        )

    def _spelt_out(self, verdict: Verdict) -> Verdict:
        """An abbreviation stands for the name that documents give it, if just one such edge exists."""
        triple = triple_of(verdict, self._view)
        if triple in self._in_force or matches(self._db, triple):
            return verdict
        ends = [[name, *self._search.meanings(name)] for name in (verdict.subject, verdict.object)]
        readings = [verdict._replace(subject=subject, object=obj) for subject, obj in product(*ends)]
        found = {triple_of(one, self._view): one for one in readings if matches(self._db, triple_of(one, self._view))}
        if len(found) == 1:
            return next(iter(found.values()))
        subject, obj = (names[1] if len(names) == 2 and not self._types(names[0]) else names[0] for names in ends)
        return verdict._replace(subject=subject, object=obj)

    def _types_for(self, verdict: Verdict, triple: Triple) -> tuple[str, str]:
        """As the documents have them, or else the predicate's signature that best fits the two names."""
        if found := matches(self._db, triple):
            return found[0].subject_type, found[0].object_type
        subject, obj = self._types(verdict.subject), self._types(verdict.object)
        return max(self._signatures[triple.predicate], key=lambda types: subject[types[0]] + obj[types[1]])

    def _types(self, name: str) -> Counter[str]:
        return types_of(self._db, self._view.key(name))

    def _near_predicates(self, predicate: str) -> list[str]:
        return [self._predicates[near] for near in near_spellings(identity(predicate), self._predicates)]

    @cached_property
    def _search(self) -> NameSearch:
        return NameSearch(self._db, self._view)

    @cached_property
    def _predicates(self) -> dict[str, str]:
        return {identity(predicate): predicate for predicate in self._signatures}

    @cached_property
    def _signatures(self) -> dict[str, list[tuple[str, str]]]:
        """Of the last run's model, and of whatever else the store holds."""
        relations = self._store.metadata.get("relations") or load_schema("medical").relations
        signatures = {name: [(subject, obj) for subject, obj in pairs] for name, pairs in relations.items()}
        stated = self._db.execute(
            "SELECT DISTINCT predicate, subject_type, object_type FROM statements ORDER BY 1, 2, 3"
        )
        accepted = [
            (one.predicate, one.subject_type, one.object_type) for one in self._history if one.verdict == ACCEPT
        ]
        for predicate, subject, obj in (*stated, *accepted):
            signatures.setdefault(predicate, [(subject, obj)])
        return signatures


def described(verdict: Verdict) -> str:
    return f"{verdict.subject} -{verdict.predicate}-> {verdict.object}"
