"""RDF Turtle. Every edge is an `rdf:Statement` with its evidence; an affirmed one is also a plain triple."""

import re
from typing import BinaryIO
from urllib.parse import quote

from kgbuild.core.json_text import to_json as literal  # A JSON string is a Turtle string.
from kgbuild.core.statements import Evidence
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
        file.write(f"{_iri('node', node.id)} a {types} ; rdfs:label {literal(node.name)}{aliases} .\n".encode())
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
            f"  kg:score {edge.score:.4f} ; kg:assertion {literal(edge.assertion)} ;\n"
            f"  kg:evidence {', '.join(map(_evidence, edge.evidence))} .\n".encode()
        )


def _evidence(piece: Evidence) -> str:
    start, end = piece["text_span"]
    fields = {**piece, "start": start, "end": end}
    names = ("root", "doc", "page", "text", "start", "end", "score", "assertion")
    return f"[ {' ; '.join(f'kg:{name} {literal(fields[name])}' for name in names if fields[name] is not None)} ]"
