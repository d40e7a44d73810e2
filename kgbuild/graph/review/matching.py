"""From the rows of a verdict file to verdicts on this store's edges."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from itertools import product
from typing import NamedTuple

from kgbuild.core.errors import KgbuildError
from kgbuild.core.qualifiers import worded_triple
from kgbuild.core.schema import load_schema
from kgbuild.graph.names import NameSearch, near_spellings, types_of
from kgbuild.graph.projection import Graph
from kgbuild.graph.review.binding import bound, unseen_opposition
from kgbuild.graph.review.corrections import checked_qualifiers, quotes_for
from kgbuild.graph.review.listing import Seen
from kgbuild.store.stated import Triple
from kgbuild.store.verdicts import ACCEPT, CLEAR_FACT, CONFIRM, DISMISS, FACT, REJECT, SIDES, Verdict
from kgbuild.text.spelling import identity
from kgbuild.user_tables.verdict_file import CORRECT, VerdictRow

_EDGES_OF_NAME = """
    SELECT DISTINCT s.key, predicate, o.key, s.shown, o.shown FROM names AS s
    CROSS JOIN statements ON full_subject = s.spelling CROSS JOIN names AS o ON o.spelling = full_object
    WHERE s.key = ? AND score >= ?
"""


class Decision(NamedTuple):
    """What one row says. A correction is two verdicts, which stand or fall together."""

    row: VerdictRow
    verdicts: list[tuple[Verdict, Seen | None]]
    """Each with what its reviewer saw of that edge, or None if the row was typed by hand."""

    @property
    def verdict(self) -> Verdict:
        """Of a correction, the one that accepts."""
        return next((one for one, _ in self.verdicts if one.verdict == ACCEPT), self.verdicts[0][0])


class Matcher:
    def __init__(self, graph: Graph) -> None:
        self._store, self._db, self._view = graph.store, graph.db, graph.view
        self._rulings, self._statements = graph.rulings, graph.rulings.statements
        self._time = datetime.now(UTC).isoformat(timespec="seconds")

    def decisions(self, rows: Iterable[VerdictRow]) -> list[Decision]:
        """Rows that say the same count once. A row that cannot be meant as it stands is an error."""
        first: dict[tuple[Triple, str], tuple[Verdict, VerdictRow]] = {}
        plain: dict[tuple[Triple, str], Decision] = {}
        quoting: list[Decision] = []
        for decision in map(self._decision, rows):
            row = decision.row
            for verdict, _ in decision.verdicts:
                triple = verdict.triple.keyed(self._view)
                for side in SIDES[verdict.verdict]:
                    earlier, its_row = first.setdefault((triple, side), (verdict, row))
                    if earlier.verdict != verdict.verdict and not (earlier.is_clear and verdict.is_clear):
                        raise KgbuildError(
                            f"{verdict} has the verdict {its_row.verdict} in {its_row.place}, and {row.verdict} in "
                            f"{row.place}. Keep one."
                        )
            if verdict.quotes or verdict.counterpart:
                quoting.append(decision)
            elif (triple, verdict.verdict) not in plain or row.note or row.reviewer:
                plain[triple, verdict.verdict] = decision
        decisions = [*plain.values(), *quoting]
        for _, verdicts in decisions:
            other_half = self._other_half(verdicts[0][0])
            if other_half and (other_half.triple.keyed(self._view), FACT) not in first:
                verdicts.insert(1, (bound(other_half, None, self._rulings), None))
        return decisions

    def _decision(self, row: VerdictRow) -> Decision:
        seen = Seen.parsed(row.seen) if row.seen else None
        old = self._spelt_out(Triple(row.subject, self._predicate(row.predicate), row.object), row)
        verdict = Verdict(*old, row.verdict, row.note, row.reviewer, self._time, decided=row.time if seen else "")
        if row.verdict not in (ACCEPT, CORRECT):
            return Decision(row, [(bound(verdict, seen, self._rulings), seen)])
        subject, predicate, obj = (new or name for new, name in zip(row.new_names, old, strict=True))
        new = Triple(subject, self._predicate(predicate), obj)
        if new != old:
            new = self._spelt_out(new, row._replace(seen=""))
        accepted = self._accepted(replace(verdict, **new._asdict(), verdict=ACCEPT), row, old)
        if new.keyed(self._view) == old.keyed(self._view):
            return Decision(row, [(bound(accepted, seen, self._rulings), seen)])
        halves = [
            (replace(verdict, verdict=REJECT, counterpart=list(new)), seen),
            (replace(accepted, counterpart=list(old)), seen and Seen()),
        ]
        return Decision(row, [(bound(half, its_seen, self._rulings), its_seen) for half, its_seen in halves])

    def _accepted(self, verdict: Verdict, row: VerdictRow, old: Triple) -> Verdict:
        triple = verdict.triple.keyed(self._view)
        if triple.subject == triple.object:
            raise KgbuildError(f"{row.place} accepts an edge from '{verdict.subject}' to itself.")
        if identity(triple.predicate) not in self._predicates:
            near = self._near_predicates(triple.predicate)
            advice = f"Did you mean: {', '.join(near)}?" if near else f"It has: {', '.join(self._signatures)}."
            raise KgbuildError(f"{row.place} has the predicate '{triple.predicate}', which the schema lacks. {advice}")
        verdict.subject_type, verdict.object_type = self._types_for(verdict, old.keyed(self._view))
        verdict.quotes = quotes_for(row, old, verdict.triple, self._rulings)
        if (qualifiers := checked_qualifiers(row, triple.predicate, self._view.meanings)) is not None:
            verdict.qualifiers = [{kind: [text for its, text in qualifiers if its == kind] for kind, _ in qualifiers}]
        elif corrected := self._rulings.of(old.keyed(self._view)).fact:
            verdict.qualifiers = corrected.qualifiers
        return verdict

    def _other_half(self, verdict: Verdict) -> Verdict | None:
        """Clearing either half of a correction clears both. So does a new verdict on the edge that was corrected."""
        triple = verdict.triple.keyed(self._view)
        held = self._rulings.of(triple).fact
        if not (held and held.counterpart and FACT in SIDES[verdict.verdict]):
            return None
        if held.verdict == ACCEPT and not verdict.is_clear:
            return None
        other = self._rulings.of(Triple(*held.counterpart).keyed(self._view)).fact
        if not (other and other.counterpart and Triple(*other.counterpart).keyed(self._view) == triple):
            return None
        return Verdict(*other.triple, CLEAR_FACT, "", verdict.reviewer, self._time)

    def doubt(self, decision: Decision) -> str | None:
        """What the reviewer may not have meant, or known."""
        row, verdict, seen = decision.row, decision.verdict, decision.verdicts[0][1]
        triple = verdict.triple.keyed(self._view)
        if verdict.verdict in (CONFIRM, DISMISS):
            if seen and any(one.is_negated for one in unseen_opposition(triple, seen, self._rulings)):
                return "It has a denial that its reviewer did not see, and that one stays"
            return None if verdict.sightings else "No document denies it"
        if not self.matches_nothing(verdict):
            return None
        if verdict.verdict == ACCEPT:
            is_unfound = row.doc and row.evidence
            return "No document gives it, so it is added" + f". {row.doc} does not have that quote" * bool(is_unfound)
        return "It has no verdict to clear" if verdict.is_clear else "It matches no edge, and is kept in case one comes"

    def matches_nothing(self, verdict: Verdict) -> bool:
        triple = verdict.triple.keyed(self._view)
        ruling = self._rulings.of(triple)
        if verdict.is_clear:
            return not any(map(ruling.on, SIDES[verdict.verdict]))
        stated = self._statements.of(triple) or self._statements.parts_of(verdict.triple)
        return not (ruling.is_accepted or verdict.quotes or stated)

    def near(self, verdict: Verdict) -> list[str]:
        """What may have been meant: names like those that the store lacks, or else edges like this one."""
        subject, predicate, obj = verdict.triple.keyed(self._view)
        unknown = [name for name in (verdict.subject, verdict.object) if not self._types(name)]
        near = [other for name in unknown for other in self._search.near(name)]
        near += [full for name in (verdict.subject, verdict.object) for full in self._statements.full_names(name)]
        if identity(predicate) not in self._predicates:
            near += self._near_predicates(predicate)
        if near or unknown:
            return list(dict.fromkeys(near))
        rows = [row for key in (subject, obj) for row in self._db.execute(_EDGES_OF_NAME, (key, self._view.min_score))]
        edges = {Triple(s, p, o): worded_triple(s_name, p, o_name) for s, p, o, s_name, o_name in rows}
        alike = near_spellings(obj, [edge.object for edge in edges if edge.subject == subject])
        return [
            text
            for edge, text in edges.items()
            if {edge.subject, edge.object} == {subject, obj} or (edge.subject == subject and edge.object in alike)
        ]

    def _spelt_out(self, typed: Triple, row: VerdictRow) -> Triple:
        """A short name stands for the name that documents give it, if that leaves no doubt.

        A page or sheet has full names. Its short name means another only if the quoted document now defines it.
        """
        triple = typed.keyed(self._view)
        if self._statements.of(triple) or self._rulings.of(triple).fact:
            return typed
        ends = [
            [name, *(self._statements.full_names(name) if row.seen or not self._types(name) else ())]
            for name in (typed.subject, typed.object)
        ]
        readings = [Triple(subject, typed.predicate, obj) for subject, obj in product(*ends)]
        found = [one for one in readings if self._is_stated(one, row)]
        if len(found) == 1:
            return found[0]
        subject, obj = (names[1] if len(names) == 2 and not row.seen else names[0] for names in ends)
        return Triple(subject, typed.predicate, obj)

    def _is_stated(self, names: Triple, row: VerdictRow) -> bool:
        return any(
            not row.seen
            or (
                identity(one.source["text"]) == identity(row.evidence)
                and any(place.doc == row.doc for place in self._statements.places_of(one.reading))
            )
            for one in self._statements.of(names.keyed(self._view))
        )

    def _types_for(self, verdict: Verdict, old: Triple) -> tuple[str, str]:
        """As the documents have them, or else the signature that best fits the two names and the corrected edge."""
        if found := self._statements.of(verdict.triple.keyed(self._view)):
            return found[0].subject_type, found[0].object_type
        subject, obj = self._types(verdict.subject), self._types(verdict.object)
        for one in self._statements.of(old)[:1]:
            subject[one.subject_type] += 1
            obj[one.object_type] += 1
        return max(self._signatures[verdict.predicate], key=lambda types: subject[types[0]] + obj[types[1]])

    def _predicate(self, typed: str) -> str:
        return self._predicates.get(identity(typed), typed)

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
            (one.predicate, one.subject_type, one.object_type)
            for one in self._rulings.verdicts.values()
            if one.verdict == ACCEPT
        ]
        for predicate, subject, obj in (*stated, *accepted):
            signatures.setdefault(predicate, [(subject, obj)])
        return signatures
