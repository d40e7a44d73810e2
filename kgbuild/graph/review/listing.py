"""What a reviewer is shown of the verdicts so far, and the record of that which their own verdict carries."""

from typing import NamedTuple, TypedDict

from kgbuild.core.statements import Edge
from kgbuild.graph.review.rulings import Rulings
from kgbuild.store.stated import Stated, Triple, short_digest
from kgbuild.store.verdicts import ACCEPT, DENIAL, FACT, REJECT, Verdict

_NOTHING = "none"


class ListedVerdict(TypedDict):
    subject: str
    predicate: str
    object: str
    verdict: str
    note: str
    reviewer: str
    time: str
    """As its file gave it. Empty if it was typed by hand."""
    seen: str
    corrected_to: list[str] | None
    corrected_from: list[str] | None


class Seen(NamedTuple):
    """The column `seen`: short digests of an edge's two verdicts, and of each statement that speaks against it."""

    fact: str = ""
    denial: str = ""
    opposition: frozenset[str] = frozenset()

    def __str__(self) -> str:
        verdicts = f"v{self.fact}.{self.denial}" if self.fact or self.denial else _NOTHING
        return "-".join([verdicts, *sorted(self.opposition)])

    @classmethod
    def parsed(cls, cell: str) -> "Seen":
        verdicts, *opposition = cell.split("-")
        fact, _, denial = ("" if verdicts == _NOTHING else verdicts.removeprefix("v")).partition(".")
        return cls(fact, denial, frozenset(opposition))

    def on(self, side: str) -> str:
        return self.fact if side == FACT else self.denial


class Reviews:
    def __init__(self, rulings: Rulings) -> None:
        self._rulings, self._view = rulings, rulings.statements.view
        self._reviewed = set(rulings.triples)

    def seen(self, edge: Edge) -> str:
        """For the row of a verdict on this edge."""
        is_opposed = edge.has_denial or edge.opposed_by or edge.exceptions
        if not (is_opposed or self._reviewed):
            return _NOTHING
        triple = Triple(edge.subject, edge.predicate, edge.object).keyed(self._view)
        return str(self.state(triple)) if is_opposed or triple in self._reviewed else _NOTHING

    def state(self, triple: Triple) -> Seen:
        """An edge whose verdict was cleared is told from one that never had any."""
        rulings = self._rulings
        fact, denial = (rulings.of(triple).on(side) or rulings.newest(triple, side) for side in (FACT, DENIAL))
        return Seen(_digest(fact), _digest(denial), frozenset(map(digest_of, rulings.opposition(triple))))

    def listed(self) -> list[ListedVerdict]:
        """Every verdict in force, the newest first."""
        found = [
            (verdict, triple)
            for triple in self._rulings.triples
            for side in (FACT, DENIAL)
            if (verdict := self._rulings.of(triple).on(side))
        ]
        # Names that a verdict merely covers are left out, where it has an edge to show.
        with_edge = {verdict.id for verdict, triple in found if self._has_edge(triple)}
        return [
            self._described(verdict, triple)
            for verdict, triple in sorted(found, key=lambda pair: (-pair[0].id, pair[1]))
            if self._has_edge(triple) or (verdict.id not in with_edge and triple == verdict.triple.keyed(self._view))
        ]

    def _has_edge(self, triple: Triple) -> bool:
        return bool(self._rulings.statements.of(triple)) or self._rulings.of(triple).is_accepted

    def _described(self, verdict: Verdict, triple: Triple) -> ListedVerdict:
        stated, added = self._rulings.statements.of(triple), self._rulings.of(triple).added
        named = added or verdict
        subject, obj = (stated[0].full_subject, stated[0].full_object) if stated else (named.subject, named.object)
        return ListedVerdict(
            subject=self._view.shown(subject),
            predicate=triple.predicate,
            object=self._view.shown(obj),
            verdict=verdict.verdict,
            note=verdict.note,
            reviewer=verdict.reviewer,
            time=verdict.decided,
            seen=str(self.state(triple)),
            corrected_to=verdict.counterpart or None if verdict.verdict == REJECT else None,
            corrected_from=verdict.counterpart or None if verdict.verdict == ACCEPT else None,
        )


def digest_of(stated: Stated) -> str:
    return stated.wording[:6]


def _digest(verdict: Verdict | None) -> str:
    """Not its number or time, which differ in a store that was built again from the same files."""
    return short_digest(verdict.verdict, verdict.reviewer, verdict.note, verdict.decided)[:6] if verdict else ""
