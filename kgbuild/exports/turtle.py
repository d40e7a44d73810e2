"""RDF Turtle. Every edge is an `rdf:Statement` with its evidence; one that simply holds is also a triple."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO
from urllib.parse import quote

from kgbuild.core.json_text import to_json as literal  # A JSON string is a Turtle string.
from kgbuild.core.meanings import Meanings
from kgbuild.core.qualifiers import is_conditional, way_of, ways_of
from kgbuild.core.statements import Edge, Evidence, Node
from kgbuild.exports.fields import Field, Format, Kind, edge_fields, node_fields
from kgbuild.graph.projection import Graph

_PREFIXES = """@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix kg: <urn:kgbuild:vocabulary:> .

"""
_QUOTATION = ("root", "doc", "page", "text", "start", "end", "score", "assertion", "qualifiers")


def _iri(kind: str, name: str) -> str:
    return f"<urn:kgbuild:{kind}:{re.sub('[^一-鿿（）:]+', lambda part: quote(part[0], safe=''), name)}>"


def write_turtle(graph: Graph, file: BinaryIO) -> None:
    file.write(_PREFIXES.encode())
    meanings = graph.view.meanings
    for node in graph.nodes():
        types = ", ".join(_iri("type", kind) for kind in node.types)
        aliases = "".join(f" ; skos:altLabel {literal(alias)}" for alias in node.aliases)
        label = f"rdfs:label {literal(node.name)}{aliases}"
        described = " ; ".join([f"a {types}", label, *_properties(node, node_fields(Format.TURTLE), meanings)])
        file.write(f"{_iri('node', node.id)} {described} .\n".encode())
    for name in graph.counts["predicates"]:
        file.write(f"{_iri('predicate', name)} a rdf:Property ; rdfs:label {literal(name)} .\n".encode())
    for edge in graph.edges():
        subject, obj = _iri("node", edge.subject_id), _iri("node", edge.object_id)
        predicate = _iri("predicate", edge.predicate)
        if _holds_in_general(edge, meanings):
            file.write(f"{subject} {predicate} {obj} .\n".encode())
        file.write(
            f"{_iri('edge', edge.id)} a rdf:Statement ;\n"
            f"  rdf:subject {subject} ; rdf:predicate {predicate} ; rdf:object {obj} ;\n"
            f"  {' ; '.join(_properties(edge, edge_fields(Format.TURTLE), meanings))} .\n".encode()
        )


def _holds_in_general(edge: Edge, meanings: Meanings) -> bool:
    """A plain triple has no room for a doubt, a condition or an exception."""
    if edge.assertion != "affirmed" or edge.conditional or edge.exceptions:
        return False
    # It may be stated firmly for some patients, and only as a possibility for all.
    firm = (piece for piece in edge.evidence if piece["assertion"] == "affirmed")
    return not (any(edge.qualifiers) and is_conditional(ways_of(firm, meanings), meanings))


def _properties(item: Node | Edge, fields: Iterable[Field], meanings: Meanings) -> Iterator[str]:
    for field in fields:
        value = field.of(item)
        if value is None or value == []:
            continue
        if field.name == "evidence":
            value = [_quotation(piece, meanings) for piece in value]
        yield f"kg:{field.name} " + (f"{value:.4f}" if field.kind is Kind.NUMBER else _term(value))


def _term(value: Any) -> str:
    """A record is a blank node, and each member of a list an object of its own."""
    if isinstance(value, dict):
        parts = (f"{_property(name)} {_term(part)}" for name, part in value.items() if part not in (None, []))
        return f"[ {' ; '.join(parts)} ]"
    return ", ".join(map(_term, value)) if isinstance(value, list) else literal(value)


def _property(name: str) -> str:
    """A user's kind of qualifier can have any name."""
    return f"kg:{name}" if name.isascii() and name.isidentifier() else _iri("vocabulary", name)


def _quotation(piece: Evidence, meanings: Meanings) -> dict[str, Any]:
    start, end = piece["text_span"]
    fields = {**piece, "start": start, "end": end, "qualifiers": way_of(piece, meanings) or None}
    return {name: fields[name] for name in _QUOTATION}
