"""What is stored about a document, and what the sinks are given."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypedDict

Range = tuple[int, int]
"""Start and end in code points, the end exclusive."""

Assertion = Literal["affirmed", "possible", "negated"]


class Source(TypedDict):
    """Where a statement stands. The spans count from the start of the document's text."""

    section: list[str]
    page: int | None
    text: str
    text_span: Range
    subject_text: str
    subject_span: Range
    object_text: str
    object_span: Range


class Evidence(Source):
    root: str
    doc: str
    score: float
    assertion: Assertion


class Statement(NamedTuple):
    """One relation in one document. Names are as written there, less markup."""

    subject: str
    subject_type: str
    predicate: str
    object: str
    object_type: str
    score: float
    assertion: Assertion
    source: Source
    full_subject: str
    """The subject, or the name that the document says it abbreviates."""
    full_object: str


@dataclass(frozen=True)
class Node:
    id: str
    name: str
    types: list[str]
    """The commonest first."""
    aliases: list[str]


@dataclass(frozen=True)
class Edge:
    id: str
    subject_id: str
    object_id: str
    subject: str
    subject_type: str
    predicate: str
    object: str
    object_type: str
    score: float
    assertion: Assertion | Literal["disputed"]
    evidence: list[Evidence]
    """The best first."""

    @property
    def docs(self) -> list[str]:
        return list(dict.fromkeys(piece["doc"] for piece in self.evidence))
