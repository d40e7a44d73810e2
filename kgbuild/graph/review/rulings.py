"""Which verdict holds for which statement, and what becomes of each edge.

A verdict holds for the statements that its reviewer saw, whatever they are called later, and for new statements
under the same full names. Where several do, the newest wins.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import NamedTuple

from kgbuild.graph.review.quotes import Quote, quotes_now
from kgbuild.store.sightings import Sighting, find_again
from kgbuild.store.stated import Stated, Statements, Triple
from kgbuild.store.verdicts import (
    ACCEPT,
    CONFIRM,
    DENIAL,
    DISMISS,
    FACT,
    REJECT,
    SIDES,
    Verdict,
    verdict_history,
)
from kgbuild.text.name_keys import name_key
from kgbuild.text.spelling import identity


class _Claim(NamedTuple):
    """A verdict's hold on a statement, or on a pair of names. The greater one wins."""

    number: int = 0
    holds: bool = False
    """If not, it only withdraws the earlier ones."""


_NO_CLAIM = _Claim()


@dataclass
class Ruling:
    """All that the verdicts make of one triple."""

    fact: Verdict | None = None
    denial: Verdict | None = None
    is_accepted: bool = False
    is_rejected: bool = False
    kept: list[Stated] = field(default_factory=list)
    """The evidence of its edge, whatever their score."""
    left_out: list[tuple[Stated, Verdict]] = field(default_factory=list)
    """Rejected, dismissed or corrected, each with the verdict that did it. A rejected edge keeps its own too."""
    quotes: list[tuple[Quote, Verdict]] = field(default_factory=list)
    added: Sighting | None = None
    """The names of an accepted edge that no document gives."""

    def on(self, side: str) -> Verdict | None:
        return self.fact if side == FACT else self.denial


class Rulings:
    def __init__(self, statements: Statements) -> None:
        self.statements, self._view = statements, statements.view
        self.verdicts = {verdict.id: verdict for verdict in verdict_history(statements.db)}
        self._by_names = defaultdict[Triple, dict[tuple[str, Triple], _Claim]](dict)
        """By edge, and then by side and the names without aliases."""
        self._by_statement: dict[tuple[str, int], _Claim] = {}
        self.names_held: dict[int, set[Triple]] = {}
        """By each verdict's number."""
        self._unstated: dict[tuple[int, Triple], Sighting] = {}
        """By verdict and edge, names that were seen and whose sentence is gone."""
        self._quoting = defaultdict[Triple, dict[Triple, list[Verdict]]](dict)
        self.of = cache(self._ruling)
        for verdict in self.verdicts.values():
            self._enter(verdict)
        for verdict in self.verdicts.values():
            self._enter_parts(verdict)

    @property
    def triples(self) -> list[Triple]:
        """Those that any verdict has touched."""
        return list(self._by_names)

    def _enter(self, verdict: Verdict) -> None:
        subjects = (name_key(verdict.subject), *verdict.subject_aliases)
        objects = (name_key(verdict.object), *verdict.object_aliases)
        # An alias may be wrong, so only a rejection, which is safe, holds for names under which nothing was seen.
        holds = {Triple(*names): verdict.verdict == REJECT for names in product(subjects, [verdict.predicate], objects)}
        for sighting in (one for one in verdict.sightings if not one.is_opposition):
            found = find_again(self.statements, sighting)
            for now in [sighting.defined_by(one) for one in found] or [sighting]:
                holds[now.names] = verdict.verdict in (ACCEPT, REJECT, CONFIRM)
            if not found:
                self._unstated.setdefault((verdict.id, sighting.names.keyed(self._view)), sighting)
            for side, one in product(SIDES[verdict.verdict], found):
                self._by_statement[side, one.rowid] = _Claim(verdict.id, not verdict.is_clear)
                self._by_names.setdefault(one.names.keyed(self._view), {})
        self.names_held[verdict.id] = {names for names in holds if holds[names]}
        for side, names in product(SIDES[verdict.verdict], holds):
            triple = names.keyed(self._view)
            self._by_names[triple][side, names] = _Claim(verdict.id, holds[names])
            if side == FACT and verdict.verdict != ACCEPT:
                self._quoting[triple].pop(names, None)
        if verdict.quotes:
            names = Triple(subjects[0], verdict.predicate, objects[0])
            self._quoting[names.keyed(self._view)].setdefault(names, []).append(verdict)

    def _enter_parts(self, verdict: Verdict) -> None:
        """A verdict on 肝、肾功能不全 holds for each name that those words give, unless that one has its own."""
        if verdict.verdict == DISMISS or verdict.quotes:
            return  # These are about certain quotes, and not about the names.
        for names in {verdict.triple, *(Triple(*one[:3]) for one in verdict.sightings if not one.is_opposition)}:
            for side, one in product(SIDES[verdict.verdict], self.statements.parts_of(names)):
                triple = one.names.keyed(self._view)
                self._by_names.setdefault(triple, {})
                self._unstated.pop((verdict.id, names.keyed(self._view)), None)
                if not any(claim.holds for claim in self._claims(triple, side)):
                    earlier = self._by_statement.get((side, one.rowid), _NO_CLAIM)
                    self._by_statement[side, one.rowid] = max(earlier, _Claim(verdict.id, not verdict.is_clear))

    def newest(self, triple: Triple, side: str) -> Verdict | None:
        """Also one that only cleared the others."""
        claims = [
            *self._claims(triple, side),
            *(self._by_statement.get((side, one.rowid), _NO_CLAIM) for one in self.statements.of(triple)),
        ]
        return self.verdicts.get(max(claims, default=_NO_CLAIM).number)

    def _claims(self, triple: Triple, side: str) -> Iterator[_Claim]:
        return (claim for (own, _), claim in self._by_names.get(triple, {}).items() if own == side)

    def _verdicts(self, triple: Triple, side: str, stated: list[Stated]) -> tuple[Verdict | None, dict[int, Verdict]]:
        """The verdict on the edge, and by their row those on its statements."""
        on_edge = max((claim for claim in self._claims(triple, side) if claim.holds), default=_NO_CLAIM)
        by_names, each = self._by_names.get(triple, {}), {}
        for one in stated:
            own = by_names.get((side, one.names), _NO_CLAIM), self._by_statement.get((side, one.rowid), _NO_CLAIM)
            if (claim := max(on_edge, *own)).holds:
                each[one.rowid] = self.verdicts[claim.number]
        return _newest(each.values()) if stated else self.verdicts.get(on_edge.number), each

    def _ruling(self, triple: Triple) -> Ruling:
        stated = self.statements.of(triple)
        affirming, denying = [one for one in stated if not one.is_negated], [one for one in stated if one.is_negated]
        if triple not in self._by_names:
            return Ruling(kept=self._strong(stated))
        fact, on_fact = self._verdicts(triple, FACT, stated)
        denial, on_denial = self._verdicts(triple, DENIAL, denying)
        ruling = Ruling(fact, denial)
        if fact and fact.verdict == ACCEPT:
            ruling.quotes = self._quotes(triple)
        corrected = {(quote.reading, identity(quote.source["text"])): by for quote, by in ruling.quotes}
        for one in stated:
            verdict = on_denial.get(one.rowid) or on_fact.get(one.rowid)
            if verdict and verdict.verdict in (REJECT, DISMISS):
                ruling.left_out.append((one, verdict))
            elif (
                corrected and not one.is_negated and (by := corrected.get((one.reading, identity(one.source["text"]))))
            ):
                ruling.left_out.append((one, by))
        out = {one.rowid for one, _ in ruling.left_out}
        affirming, denying = ([one for one in some if one.rowid not in out] for some in (affirming, denying))
        if fact and fact.verdict == ACCEPT:
            ruling.kept = self._strong(affirming) or ([] if ruling.quotes else affirming)
            ruling.added = None if ruling.kept or ruling.quotes else self._unstated.get((fact.id, triple))
            ruling.is_accepted = bool(ruling.kept or ruling.quotes or ruling.added)
        else:
            ruling.kept = self._strong(affirming)
        ruling.kept += self._strong(denying) or [one for one in denying if one.rowid in on_denial]
        if not (ruling.kept or ruling.is_accepted):
            rejected = [one for one, verdict in ruling.left_out if verdict.verdict == REJECT]
            ruling.kept, ruling.is_rejected = self._strong(rejected) or rejected, bool(rejected)
        if fact and fact.verdict == ACCEPT and not ruling.is_accepted:
            ruling.fact = None  # Its statements now stand under other names.
        return ruling

    def _strong(self, stated: Iterable[Stated]) -> list[Stated]:
        return [one for one in stated if one.score >= self._view.min_score]

    def _quotes(self, triple: Triple) -> list[tuple[Quote, Verdict]]:
        """Of those that people marked in one sentence, the newest."""
        verdicts = sorted((one for some in self._quoting[triple].values() for one in some), key=lambda one: one.id)
        found = {
            (quote.place, quote.source["text"]): (quote, verdict)
            for verdict in verdicts
            for marked in verdict.quotes
            for quote in quotes_now(self.statements, marked)
        }
        return list(found.values())

    def opposition(self, triple: Triple) -> list[Stated]:
        """What the graph shows against it: its denials, and the statements of the edges that contradict it."""
        others = [ruling for other in self.statements.against(triple) if not (ruling := self.of(other)).is_rejected]
        # Denials that went with a rejected fact come back if it is accepted.
        rejected = self._strong(one for one, verdict in self.of(triple).left_out if verdict.verdict == REJECT)
        return [
            *(one for one in (*self.of(triple).kept, *rejected) if one.is_negated),
            *(one for ruling in others for one in ruling.kept if not one.is_negated),
        ]

    def opposed_since(self, triple: Triple) -> list[str]:
        """The predicates of what speaks against an accepted edge, and its reviewer did not see."""
        if not ((fact := self.of(triple).fact) and self.of(triple).is_accepted):
            return []
        # The same sentence in one more document is nothing new.
        seen = {one.wording for one in fact.sightings if one.is_opposition}
        predicates = {
            one.predicate
            for one in self.opposition(triple)
            if seen.isdisjoint(self.statements.objection(one, for_all) for for_all in (False, True))
        }
        for other in self.statements.against(triple):
            ruling = self.of(other)
            by_people = [verdict for _, verdict in ruling.quotes] + (
                [ruling.fact] if ruling.fact and ruling.added else []
            )
            if any(verdict.file > fact.file for verdict in by_people):
                predicates.add(other.predicate)
        return sorted(predicates)


def _newest(verdicts: Iterable[Verdict]) -> Verdict | None:
    return max(verdicts, key=lambda verdict: verdict.id, default=None)
