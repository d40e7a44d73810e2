"""What is stored about a document, and what the sinks are given."""

import json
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


class Node(NamedTuple):
    id: str
    name: str
    types: list[str]
    """The commonest first."""
    aliases: list[str]


class Edge(NamedTuple):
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
    docs: list[str]
    evidence_json: list[str]
    """Affirmed first and negated last. Left as JSON, which is how the busiest sinks want it."""

    @property
    def support(self) -> int:
        return len(self.evidence_json)

    @property
    def evidence(self) -> list[Evidence]:
        return list(map(json.loads, self.evidence_json))

    def best_evidence(self, count: int) -> list[Evidence]:
        """Of a disputed edge, both sides."""
        chosen = self.evidence_json[:count]
        if self.assertion == "disputed" and count > 1:
            chosen[-1] = self.evidence_json[-1]
        return list(map(json.loads, chosen))
