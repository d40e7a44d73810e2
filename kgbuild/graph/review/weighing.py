"""Whether a row is stored: it may repeat an earlier one, change nothing, or be given without sight of another."""

from collections.abc import Iterator
from datetime import UTC, datetime
from enum import Enum, auto
from typing import NamedTuple

from kgbuild.graph.review.listing import Reviews, Seen
from kgbuild.graph.review.matching import Decision
from kgbuild.graph.review.rulings import Rulings
from kgbuild.store.stated import short_digest
from kgbuild.store.verdicts import ACCEPT, DISMISS, SIDES, Verdict, VerdictFile, verdict_files
from kgbuild.text.spelling import identity
from kgbuild.user_tables.verdict_file import VerdictRow


class Outcome(Enum):
    STORED = auto()
    UNCHANGED = auto()
    APPLIED_BEFORE = auto()
    CONFLICT = auto()


class Weighed(NamedTuple):
    outcome: Outcome
    others: tuple[Verdict, ...] = ()
    """The verdicts that it overturns or, in a conflict, loses to."""


def row_digest(row: VerdictRow) -> str:
    return short_digest(*row[1:])


class Scales:
    def __init__(self, rulings: Rulings, file: VerdictFile, rows: list[VerdictRow]) -> None:
        self._rulings, self._reviews, self._view = rulings, Reviews(rulings), rulings.statements.view
        self._path, self._files = file.path, verdict_files(rulings.statements.db)
        # A store of format 2 did not record its files, so those are known by their rows.
        unrecorded = {_content(one) for one in rulings.verdicts.values() if not one.file}
        self.is_known = any(one.digest == file.digest for one in self._files.values()) or all(
            not row.seen and _content(row) in unrecorded for row in rows
        )
        """Whether this very file was applied before, under any name."""
        self._last_rows = next((one.rows for one in reversed(self._files.values()) if one.path == file.path), ())
        self._decided = {(one.decided, one.reviewer, one.triple) for one in rulings.verdicts.values() if one.decided}

    def was_applied(self, row: VerdictRow) -> bool:
        """A person who keeps one file and adds to it does not give the old rows again."""
        return self.is_known or row_digest(row) in self._last_rows

    def weigh(self, decision: Decision) -> Weighed:
        if any((one.decided, one.reviewer, one.triple) in self._decided for one, _ in decision.verdicts):
            return Weighed(Outcome.APPLIED_BEFORE)
        if not any(self._changes(verdict) for verdict, _ in decision.verdicts):
            return Weighed(Outcome.UNCHANGED)
        if unseen := [other for verdict, seen in decision.verdicts if seen for other in self._unseen(verdict, seen)]:
            agrees = all(not self._overturned(verdict) and not verdict.quotes for verdict, _ in decision.verdicts)
            agrees = agrees and not any(other.is_clear for other in unseen)
            return Weighed(Outcome.UNCHANGED) if agrees else Weighed(Outcome.CONFLICT, tuple(unseen))
        return Weighed(
            Outcome.STORED, tuple(one for verdict, _ in decision.verdicts for one in self._overturned(verdict))
        )

    def _held(self, verdict: Verdict) -> list[Verdict]:
        ruling = self._rulings.of(verdict.triple.keyed(self._view))
        return [held for side in SIDES[verdict.verdict] if (held := ruling.on(side))]

    def _overturned(self, verdict: Verdict) -> list[Verdict]:
        return [held for held in self._held(verdict) if held.verdict != verdict.verdict]

    def _changes(self, verdict: Verdict) -> bool:
        triple, held = verdict.triple.keyed(self._view), self._held(verdict)
        if verdict.is_clear:
            return bool(held)
        if verdict.verdict == DISMISS and not verdict.sightings:
            return False
        if not held or verdict.quotes or verdict.decided or held[0].review != verdict.review:
            return True
        if verdict.verdict == ACCEPT:
            return bool(self._rulings.opposed_since(triple)) or verdict.qualifiers != held[0].qualifiers
        # The edge may have statements that the earlier verdict does not reach.
        return not set(verdict.sightings) <= set(held[0].sightings) or verdict.counterpart != held[0].counterpart

    def _unseen(self, verdict: Verdict, seen: Seen) -> Iterator[Verdict]:
        """The verdicts that came after the reviewer's page or sheet was made, other than their own earlier ones."""
        triple = verdict.triple.keyed(self._view)
        for side in SIDES[verdict.verdict]:
            newest = self._rulings.newest(triple, side)
            if not newest:
                continue
            if not self._is_own(verdict, newest):
                if seen.on(side) != self._reviews.state(triple).on(side):
                    yield newest
            elif verdict.decided and _moment(verdict.decided) < _moment(newest.decided or newest.time):
                yield newest

    def _is_own(self, verdict: Verdict, other: Verdict) -> bool:
        """Unsigned rows are taken for one person's if they come from one file."""
        is_same_file = other.file in self._files and self._files[other.file].path == self._path
        return verdict.reviewer == other.reviewer and (bool(verdict.reviewer) or is_same_file)


def _content(one: Verdict | VerdictRow) -> tuple[str, ...]:
    return *map(identity, (one.subject, one.predicate, one.object)), one.verdict, one.note, one.reviewer


def _moment(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text).astimezone(UTC)
    except (ValueError, OverflowError):
        return datetime.now(UTC)
