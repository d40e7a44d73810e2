"""The properties that kgbuild writes. `kgbuild_digest` marks them as its own, and shows whether they are current."""

import hashlib
from typing import Any

from kgbuild.core.statements import Edge, Node

FORMAT_VERSION = 1
NODE_PROPERTIES = ("id", "graph", "name", "types", "aliases", "kgbuild_digest")
_EVIDENCE_SHOWN = 5


def node_properties(node: Node, graph: str) -> dict[str, Any]:
    # With the name among them the aliases are never an empty list, which the importer would leave out.
    spellings = [node.name, *node.aliases]
    return _signed({"id": node.id, "graph": graph, "name": node.name, "types": node.types, "aliases": spellings})


def edge_properties(edge: Edge, graph: str) -> dict[str, Any]:
    best = edge.evidence_json[:_EVIDENCE_SHOWN]
    if edge.assertion == "disputed":
        first_denial = [piece["assertion"] for piece in edge.evidence].index("negated")
        best[-1] = edge.evidence_json[max(first_denial, len(best) - 1)]
    return _signed(
        {
            "kgbuild_id": edge.id,
            "graph": graph,
            "score": edge.score,
            "assertion": edge.assertion,
            "support": edge.support,
            "docs": edge.docs,
            "evidence": best,
        }
    )


def _signed(properties: dict[str, Any]) -> dict[str, Any]:
    # NUL parts the values; repr() would depend on Python's version of Unicode.
    values = ("\0".join(value) if isinstance(value, list) else str(value) for value in properties.values())
    return properties | {"kgbuild_digest": hashlib.blake2b("\0\0".join(values).encode(), digest_size=8).hexdigest()}
