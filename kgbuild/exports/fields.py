"""The fields of nodes and edges, for every export.

To add one, give `Node` or `Edge` the attribute and list it here: it then reaches every format. Where its value is
None it is left out, or its cell is empty.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, Flag, auto
from functools import cache, cached_property
from operator import attrgetter
from typing import Any

from kgbuild.core.statements import Edge, Node


class Format(Flag):
    JSONL = auto()
    NETWORKX = auto()
    """The Python object, GraphML, GEXF and node-link JSON."""
    CSV = auto()
    TURTLE = auto()
    NEO4J = auto()
    """Over Bolt, and in the importer's files."""
    ALL = JSONL | NETWORKX | CSV | TURTLE | NEO4J


class Kind(Enum):
    TEXT = auto()
    NUMBER = auto()
    COUNT = auto()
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


_FLAT = Format.CSV | Format.NEO4J

NODE_FIELDS = (
    # Turtle has RDF's own words for these: rdfs:label, rdf:type and skos:altLabel.
    Field("name", Kind.TEXT, ~Format.TURTLE),
    Field("type", Kind.TEXT, Format.NETWORKX | Format.CSV, lambda node: node.types[0]),
    Field("types", Kind.TEXTS, ~Format.TURTLE),
    Field("aliases", Kind.TEXTS, ~Format.TURTLE),
    Field("codes", Kind.RECORDS, ~_FLAT),
    # Three lists in step, so that a query or a sheet can join on the codes themselves.
    Field("codes", Kind.TEXTS, _FLAT, _part_of_codes("codes", "code")),
    Field("code_systems", Kind.TEXTS, _FLAT, _part_of_codes("codes", "system")),
    Field("code_names", Kind.TEXTS, _FLAT, _part_of_codes("codes", "name")),
)

EDGE_FIELDS = (
    Field("subject", Kind.TEXT, Format.JSONL | Format.CSV),
    Field("subject_type", Kind.TEXT, Format.JSONL | Format.CSV | Format.NETWORKX),
    Field("predicate", Kind.TEXT, Format.JSONL | Format.CSV | Format.NETWORKX),
    Field("object", Kind.TEXT, Format.JSONL | Format.CSV),
    Field("object_type", Kind.TEXT, Format.JSONL | Format.CSV | Format.NETWORKX),
    Field("score", Kind.NUMBER),
    Field("assertion", Kind.TEXT),
    Field("support", Kind.COUNT, Format.CSV | Format.NETWORKX | Format.NEO4J),
    Field("docs", Kind.TEXTS, Format.NETWORKX | Format.NEO4J),
    # Each format chooses how much of the evidence it holds.
    Field("evidence", Kind.RECORDS),
    Field("review", Kind.RECORD),
    Field("origin", Kind.TEXT),
    Field("opposed_by", Kind.RECORDS),
    # Only for the files that hold edges without their nodes.
    Field("subject_codes", Kind.RECORDS, Format.JSONL),
    Field("object_codes", Kind.RECORDS, Format.JSONL),
    Field("subject_codes", Kind.TEXTS, Format.CSV, _part_of_codes("subject_codes", "code")),
    Field("object_codes", Kind.TEXTS, Format.CSV, _part_of_codes("object_codes", "code")),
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
