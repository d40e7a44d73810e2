"""`doc._.relations`. The Spans are made on each reading, as a Doc with Spans in its data cannot be saved."""

from dataclasses import dataclass

from spacy.tokens import Doc, Span

from kgbuild.components.annotations import Annotations
from kgbuild.core.statements import Assertion, Range


@dataclass(frozen=True)
class Relation:
    subject: Span
    predicate: str
    object: Span
    score: float
    assertion: Assertion
    evidence: Span
    """The sentences that state it. A name from a heading lies outside them."""
    qualifiers: tuple[Span, ...] = ()
    """Such as whom it holds for. The label of each is its kind."""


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
            tuple(span_at(doc, one.place, one.kind) for one in found.qualifiers),
        )
        for found in Annotations(doc).findings()
    ]
