"""What the queries return: plain values, the same that the commands print with `--json`."""

from typing import NotRequired, TypedDict, cast

from kgbuild.core.statements import Code, Edge, Evidence, Opposition, Review, Way
from kgbuild.exports.fields import Format, edge_fields, values


class Fact(TypedDict):
    """An edge, like a line of `triples.jsonl`."""

    subject: str
    subject_type: str
    predicate: str
    object: str
    object_type: str
    score: float
    assertion: str
    conditional: bool
    qualifiers: list[Way]
    evidence: list[Evidence]
    review: NotRequired[Review]
    origin: NotRequired[str]
    opposed_by: NotRequired[list[Opposition]]
    exceptions: NotRequired[list[Opposition]]
    subject_codes: NotRequired[list[Code]]
    object_codes: NotRequired[list[Code]]
    under: NotRequired[str]
    """In an entity's facts: the linked name that it stands under, if not the entity's own."""


class LinkedName(TypedDict):
    name: str
    kind: str


class EntityResult(TypedDict):
    name: str
    aliases: list[str]
    types: list[str]
    codes: list[Code]
    products: list[str]
    ingredients: list[str]
    short_for: list[str]
    links: list[LinkedName]
    facts: list[Fact]
    denied: list[Fact]
    omitted: NotRequired[int]
    """How many facts a limit left out."""


class Passage(TypedDict):
    root: str
    doc: str
    section: list[str]
    page: int | None
    text: str


class Answer(TypedDict):
    entities: list[str]
    facts: list[Fact]
    denied: list[Fact]
    passages: list[Passage]


class DrugWarning(TypedDict):
    drug: str
    """As it was typed, like `against`."""
    against: str
    fact: Fact
    via: list[str]
    """The names that lead from the drug to the fact, and then those that lead from what it is warned against."""


class Mention(Passage):
    drug: str
    against: str


class Warnings(TypedDict):
    warnings: list[DrugWarning]
    mentions: list[Mention]
    unknown: list[str]


def fact_of(edge: Edge, n_evidence: int | None = None) -> Fact:
    fields = values(edge, edge_fields(Format.JSONL))
    return cast(Fact, fields | {"evidence": edge.evidence if n_evidence is None else edge.best_evidence(n_evidence)})
