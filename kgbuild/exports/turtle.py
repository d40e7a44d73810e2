"""RDF Turtle. Every edge is an `rdf:Statement` with its evidence; an affirmed one is also a plain triple."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO
from urllib.parse import quote

from kgbuild.core.json_text import to_json as literal  # A JSON string is a Turtle string.
from kgbuild.core.statements import Edge, Evidence, Node
from kgbuild.exports.fields import Field, Format, Kind, edge_fields, node_fields
from kgbuild.graph.projection import Graph

_PREFIXES = """@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix kg: <urn:kgbuild:vocabulary:> .

"""


def _iri(kind: str, name: str) -> str:
    return f"<urn:kgbuild:{kind}:{re.sub('[^一-鿿（）:]+', lambda part: quote(part[0], safe=''), name)}>"


def write_turtle(graph: Graph, file: BinaryIO) -> None:
    file.write(_PREFIXES.encode())
    for node in graph.nodes():
        types = ", ".join(_iri("type", kind) for kind in node.types)
        aliases = "".join(f" ; skos:altLabel {literal(alias)}" for alias in node.aliases)
        label = f"rdfs:label {literal(node.name)}{aliases}"
        described = " ; ".join([f"a {types}", label, *_properties(node, node_fields(Format.TURTLE))])
        file.write(f"{_iri('node', node.id)} {described} .\n".encode())
    for name in graph.counts["predicates"]:
        file.write(f"{_iri('predicate', name)} a rdf:Property ; rdfs:label {literal(name)} .\n".encode())
    for edge in graph.edges():
        subject, obj = _iri("node", edge.subject_id), _iri("node", edge.object_id)
        predicate = _iri("predicate", edge.predicate)
        if edge.assertion == "affirmed":
            file.write(f"{subject} {predicate} {obj} .\n".encode())
        file.write(
            f"{_iri('edge', edge.id)} a rdf:Statement ;\n"
            f"  rdf:subject {subject} ; rdf:predicate {predicate} ; rdf:object {obj} ;\n"
            f"  {' ; '.join(_properties(edge, edge_fields(Format.TURTLE)))} .\n".encode()
        )


def _properties(item: Node | Edge, fields: Iterable[Field]) -> Iterator[str]:
    for field in fields:
        value = field.of(item)
        if value is None or value == []:
            continue
        if field.name == "evidence":
            value = list(map(_quotation, value))
        members = value if field.kind in (Kind.TEXTS, Kind.RECORDS) else [value]
        terms = [f"{value:.4f}"] if field.kind is Kind.NUMBER else map(_term, members)
        yield f"kg:{field.name} {', '.join(terms)}"


def _term(value: Any) -> str:
    """A record is a blank node."""
    if isinstance(value, dict):
        return f"[ {' ; '.join(f'kg:{name} {literal(part)}' for name, part in value.items() if part is not None)} ]"
    return literal(value)


def _quotation(piece: Evidence) -> dict[str, Any]:
    start, end = piece["text_span"]
    fields = {**piece, "start": start, "end": end}
    return {name: fields[name] for name in ("root", "doc", "page", "text", "start", "end", "score", "assertion")}
