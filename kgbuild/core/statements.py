"""What is stored about a document, and what the sinks are given."""

import json
from typing import Literal, NamedTuple, NotRequired, TypedDict

Range = tuple[int, int]
"""Start and end in code points, the end exclusive."""

Assertion = Literal["affirmed", "possible", "negated"]
_NEGATED = '"assertion": "negated"'
"""In the JSON of a negated piece of evidence. A text cannot hold it, as its quotes would be escaped."""


class Qualifier(TypedDict):
    """Words without which a statement would be misapplied, such as whom it holds for."""

    kind: str
    """One of the schema's `qualifiers`."""
    text: str
    span: Range
    words: NotRequired[str]
    """Only where `text` also holds what is not read, such as markup, the end of a line or a page's footer."""


Way = dict[str, list[str]]
"""One way in which a fact is stated: the words of one statement's qualifiers, by kind. Empty for a plain statement."""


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
    qualifiers: NotRequired[list[Qualifier]]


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


class Code(TypedDict):
    """A row of the user's code table."""

    system: str
    code: str
    name: str


class Node(NamedTuple):
    id: str
    name: str
    types: list[str]
    """The commonest first."""
    aliases: list[str]
    codes: list[Code]


class Review(TypedDict):
    """A person's verdict on an edge."""

    verdict: str
    note: str
    reviewer: str
    origin: NotRequired[str]
    """Set if a person gave the edge a quote, by adding or correcting it."""


class Opposition(TypedDict):
    """What speaks against an edge, with its best evidence. One that a person added has none."""

    subject: str
    predicate: str
    object: str
    doc: str | None
    page: int | None
    text: str | None
    qualifiers: NotRequired[list[Way]]
    """The one way of that evidence, unless it is plain."""
    denied: NotRequired[bool]
    """Set for a denial of the edge itself."""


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
    """Affirmed first and negated last, and the best first within each. Left as JSON, as the busiest sinks want it."""
    qualifiers: list[Way]
    """Each distinct way in which it is stated, the best first. For what is only denied, those of the denials."""
    conditional: bool
    """Whether every one of those ways has a condition."""
    review: Review | None = None
    opposed_since_review: list[str] | None = None
    """The predicates of what speaks against an accepted edge, and its reviewer did not see. Its own, for a denial."""
    is_added: bool = False
    """Whether it rests on a person's word alone. It then has no evidence, or only negated evidence."""
    opposed_by: list[Opposition] | None = None
    """Other edges that contradict it."""
    exceptions: list[Opposition] | None = None
    """Denials and opposing edges that are limited to other patients, and so do not contradict it."""
    subject_codes: list[Code] | None = None
    object_codes: list[Code] | None = None

    @property
    def origin(self) -> str | None:
        return "added by a person" if self.is_added else self.review.get("origin") if self.review else None

    @property
    def is_rejected(self) -> bool:
        return self.review is not None and self.review["verdict"] == "reject"

    @property
    def support(self) -> int:
        return len(self.evidence_json)

    @property
    def evidence(self) -> list[Evidence]:
        return list(map(json.loads, self.evidence_json))

    @property
    def has_denial(self) -> bool:
        return bool(self.evidence_json) and _NEGATED in self.evidence_json[-1]

    @property
    def denials(self) -> list[Evidence]:
        return [json.loads(piece) for piece in self.evidence_json if _NEGATED in piece] if self.has_denial else []

    def best_evidence(self, count: int) -> list[Evidence]:
        return list(map(json.loads, self.best_evidence_json(count)))

    def best_evidence_json(self, count: int) -> list[str]:
        """Where some of it is negated, both sides."""
        chosen = self.evidence_json[:count]
        if count > 1 and self.assertion == "disputed" and self.has_denial and _NEGATED not in chosen[-1]:
            chosen[-1] = next(piece for piece in self.evidence_json if _NEGATED in piece)
        return chosen
