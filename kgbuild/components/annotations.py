"""What the components leave on a Doc: plain data with character offsets, so that it survives `DocBin`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from kgbuild.core.statements import Assertion, Range

ENTITIES = "entities"


def notes(doc: Doc) -> dict[str, Any]:
    found: dict[str, Any] = doc.user_data.setdefault("kgbuild", {})
    return found


class Finding(NamedTuple):
    """A relation, as stored."""

    subject: Range
    subject_type: str
    predicate: str
    object: Range
    object_type: str
    score: float
    evidence: Range
    block: int
    assertion: Assertion = "affirmed"


@dataclass(frozen=True)
class Relation:
    subject: Span
    predicate: str
    object: Span
    score: float
    assertion: Assertion
    evidence: Span
    """The sentences that state it. A subject from a heading lies outside them."""


def findings(doc: Doc) -> list[Finding]:
    return [Finding(*row) for row in notes(doc).get("relations", ())]


def set_findings(doc: Doc, found: Iterable[Finding]) -> None:
    notes(doc)["relations"] = [tuple(finding) for finding in found]


def finish_labelling(doc: Doc, found: Iterable[Finding], n_dropped_pairs: int, graph_threshold: float) -> None:
    # Passages overlap, so one relation can be found twice.
    best = {(f.object, f.subject, f.predicate): f for f in sorted(found, key=lambda finding: finding.score)}
    set_findings(doc, (best[key] for key in sorted(best)))
    notes(doc).update(dropped_pairs=n_dropped_pairs, min_score=graph_threshold)


def stating(sentences: list[Range], *mentions: Range) -> Range:
    """From the first to the last sentence that holds one of the mentions."""
    holding = [(start, end) for start, end in sentences if any(low < end and start < high for low, high in mentions)]
    return holding[0][0], holding[-1][1]


def span_at(doc: Doc, place: Range, label: str = "") -> Span:
    span = doc.char_span(*place, label=label, alignment_mode="expand")
    assert span is not None  # Expanding always finds tokens.
    return span


def relations(doc: Doc) -> list[Relation]:
    return [
        Relation(
            span_at(doc, found.subject, found.subject_type),
            found.predicate,
            span_at(doc, found.object, found.object_type),
            found.score,
            found.assertion,
            span_at(doc, found.evidence),
        )
        for found in findings(doc)
    ]
