"""The fields of nodes and edges, for every export.

To add one, give `Node` or `Edge` the attribute and list it here: it then reaches every format. Where its value is
None it is left out, or its cell is empty.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, Flag, auto
from functools import cache, cached_property
from operator import attrgetter
from typing import Any

from kgbuild.core.json_text import to_json
from kgbuild.core.qualifiers import worded_fact
from kgbuild.core.statements import Edge, Node


class Format(Flag):
    JSONL = auto()
    NETWORKX = auto()
    """The Python object and node-link JSON."""
    XML = auto()
    """GraphML and GEXF."""
    CSV = auto()
    TURTLE = auto()
    NEO4J = auto()
    """Over Bolt, and in the importer's files."""
    ALL = JSONL | NETWORKX | XML | CSV | TURTLE | NEO4J


class Kind(Enum):
    TEXT = auto()
    NUMBER = auto()
    COUNT = auto()
    FLAG = auto()
    TEXTS = auto()
    RECORD = auto()
    """A dict of plain values. A format that has no such thing holds it as JSON."""
    RECORDS = auto()


@dataclass(frozen=True)
class Field:
    name: str
    kind: Kind
    formats: Format = Format.ALL
    """Those that write it under this name. The others leave it out, or have it in their own structure."""
    getter: Callable[[Any], Any] | None = None
    """How to get the value, if it is not simply the attribute of that name."""

    @cached_property
    def of(self) -> Callable[[Any], Any]:
        return self.getter or attrgetter(self.name)


def _part_of_codes(attribute: str, part: str) -> Callable[[Any], list[str] | None]:
    return lambda item: [code[part] for code in getattr(item, attribute) or ()] or None


def evidence_as_json(edge: Edge) -> str:
    """Spliced, as parsing it and writing it again would take most of an export's time."""
    return f"[{', '.join(edge.evidence_json)}]"


def _label(edge: Edge) -> str:
    """What a drawing shows, so a fact that is limited says so."""
    is_limited = edge.conditional or edge.exceptions
    return f"{edge.predicate} [{worded_fact(edge, _WAYS_IN_A_LABEL)}]" if is_limited else edge.predicate


def _best(part: str) -> Callable[[Edge], Any]:
    return lambda edge: json.loads(edge.evidence_json[0])[part] if edge.evidence_json else None


_FLAT, _GRAPHS = Format.CSV | Format.NEO4J, Format.NETWORKX | Format.XML
_EVIDENCE_IN_NEO4J, _WAYS_IN_A_LABEL = 5, 3

NODE_FIELDS = (
    # Turtle has RDF's own words for these: rdfs:label, rdf:type and skos:altLabel.
    Field("name", Kind.TEXT, ~Format.TURTLE),
    Field("type", Kind.TEXT, _GRAPHS | Format.CSV, lambda node: node.types[0]),
    Field("types", Kind.TEXTS, ~Format.TURTLE),
    Field("aliases", Kind.TEXTS, ~Format.TURTLE),
    Field("codes", Kind.RECORDS, ~_FLAT),
    # Three lists in step, so that a query or a sheet can join on the codes themselves.
    Field("codes", Kind.TEXTS, _FLAT, _part_of_codes("codes", "code")),
    Field("code_systems", Kind.TEXTS, _FLAT, _part_of_codes("codes", "system")),
    Field("code_names", Kind.TEXTS, _FLAT, _part_of_codes("codes", "name")),
    Field("label", Kind.TEXT, Format.XML, attrgetter("name")),
)

EDGE_FIELDS = (
    Field("subject", Kind.TEXT, Format.JSONL | Format.CSV),
    Field("subject_type", Kind.TEXT, Format.JSONL | Format.CSV | _GRAPHS),
    Field("predicate", Kind.TEXT, Format.JSONL | Format.CSV | _GRAPHS),
    Field("object", Kind.TEXT, Format.JSONL | Format.CSV),
    Field("object_type", Kind.TEXT, Format.JSONL | Format.CSV | _GRAPHS),
    Field("conditional", Kind.FLAG),
    Field("qualifiers", Kind.RECORDS, ~_FLAT),
    Field("qualifiers", Kind.RECORDS, Format.NEO4J, lambda edge: edge.qualifiers if any(edge.qualifiers) else None),
    Field("qualifiers", Kind.TEXT, Format.CSV, worded_fact),
    Field("score", Kind.NUMBER),
    Field("assertion", Kind.TEXT),
    Field("support", Kind.COUNT, Format.CSV | _GRAPHS | Format.NEO4J),
    Field("docs", Kind.TEXTS, _GRAPHS | Format.NEO4J),
    # JSONL has it too, but last, and its writer splices it in.
    Field("evidence", Kind.RECORDS, Format.NETWORKX | Format.TURTLE),
    Field("evidence", Kind.TEXT, Format.XML, evidence_as_json),
    Field("evidence", Kind.TEXTS, Format.NEO4J, lambda edge: edge.best_evidence_json(_EVIDENCE_IN_NEO4J)),
    Field("doc", Kind.TEXT, Format.CSV, _best("doc")),
    Field("page", Kind.COUNT, Format.CSV, _best("page")),
    Field("evidence", Kind.TEXT, Format.CSV, _best("text")),
    Field("review", Kind.RECORD),
    Field("origin", Kind.TEXT),
    Field("opposed_by", Kind.RECORDS),
    Field("exceptions", Kind.RECORDS),
    # Only for the files that hold edges without their nodes.
    Field("subject_codes", Kind.RECORDS, Format.JSONL),
    Field("object_codes", Kind.RECORDS, Format.JSONL),
    Field("subject_codes", Kind.TEXTS, Format.CSV, _part_of_codes("subject_codes", "code")),
    Field("object_codes", Kind.TEXTS, Format.CSV, _part_of_codes("object_codes", "code")),
    Field("label", Kind.TEXT, Format.XML, _label),
)


@cache
def node_fields(form: Format) -> tuple[Field, ...]:
    return tuple(field for field in NODE_FIELDS if form in field.formats)


@cache
def edge_fields(form: Format) -> tuple[Field, ...]:
    return tuple(field for field in EDGE_FIELDS if form in field.formats)


def values(item: Node | Edge, fields: Iterable[Field]) -> dict[str, Any]:
    """Those that are not None, by name."""
    return {field.name: value for field in fields if (value := field.of(item)) is not None}


def flat_values(item: Node | Edge, fields: Iterable[Field]) -> dict[str, Any]:
    """Lists and records become JSON, which also escapes what XML forbids."""
    found = values(item, fields).items()
    return {name: to_json(value) if isinstance(value, list | dict) else value for name, value in found}
