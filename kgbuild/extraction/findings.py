"""What the extractor finds in a text. All offsets count that text's characters."""

from typing import NamedTuple

from kgbuild.core.statements import Assertion, Range


class FoundQualifier(NamedTuple):
    kind: str
    place: Range
    score: float


class Finding(NamedTuple):
    """One relation."""

    subject: Range
    subject_type: str
    predicate: str
    object: Range
    object_type: str
    score: float
    evidence: Range
    """The sentences that state it."""
    section: tuple[Range, ...] = ()
    """The titles of the headings above the evidence, the outermost first."""
    assertion: Assertion = "affirmed"
    is_surely_stated: bool = False
    """The model has a denial output, and that sees no sign of a denial."""
    qualifiers: tuple[FoundQualifier, ...] = ()
    """In the order of the text. One that is not in a heading lies within the evidence."""


class Definition(NamedTuple):
    """A short or English name that the text defines."""

    short: Range
    full: Range
    types: tuple[str, ...]
    """Of the full name."""


class Analysis(NamedTuple):
    findings: list[Finding]
    abbreviations: list[Definition]
    dropped_pairs: int
