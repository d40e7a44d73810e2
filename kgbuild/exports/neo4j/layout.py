"""The properties that kgbuild writes. `kgbuild_digest` marks them as its own, and shows whether they are current."""

import hashlib
from typing import Any

from kgbuild.core.json_text import to_json
from kgbuild.core.qualifiers import conditions_of
from kgbuild.core.statements import Edge, Node
from kgbuild.exports.fields import Field, Format, Kind, edge_fields, node_fields
from kgbuild.store.view import View

FORMAT_VERSION = 3
DISPLACED_PREFIX = "user_"

_NODE_FIELDS, _EDGE_FIELDS = node_fields(Format.NEO4J), edge_fields(Format.NEO4J)
_MARKS = {"kgbuild_fields": Kind.TEXTS, "kgbuild_digest": Kind.TEXT}
NODE_PROPERTIES = {"id": Kind.TEXT, "graph": Kind.TEXT, **{field.name: field.kind for field in _NODE_FIELDS}, **_MARKS}
EDGE_PROPERTIES = {
    "kgbuild_id": Kind.TEXT,
    "graph": Kind.TEXT,
    **{field.name: field.kind for field in _EDGE_FIELDS},
    "conditions": Kind.TEXTS,
    **_MARKS,
}

# These names are kgbuild's on every item. People may already use the name of any later field, so that is kgbuild's
# only on an item that lists it in `kgbuild_fields`.
ALWAYS_ON_NODES = ["id", "graph", "name", "types", "aliases", *_MARKS]
ALWAYS_ON_EDGES = ["kgbuild_id", "graph", "score", "assertion", "support", "docs", "evidence", *_MARKS]
OPTIONAL_ON_NODES = [name for name in NODE_PROPERTIES if name not in ALWAYS_ON_NODES]
OPTIONAL_ON_EDGES = [name for name in EDGE_PROPERTIES if name not in ALWAYS_ON_EDGES]


def node_properties(node: Node, graph: str) -> dict[str, Any]:
    """All of `NODE_PROPERTIES`, in that order. None stands for a property that the node lacks."""
    fields = {field.name: _property(field, node) for field in _NODE_FIELDS}
    # With the name among the aliases, a query finds any spelling in one place.
    return _signed({"id": node.id, "graph": graph, **fields, "aliases": [node.name, *node.aliases]}, OPTIONAL_ON_NODES)


def edge_properties(edge: Edge, view: View) -> dict[str, Any]:
    """All of `EDGE_PROPERTIES`, likewise."""
    fields = {field.name: _property(field, edge) for field in _EDGE_FIELDS}
    # Cypher cannot look inside JSON, so the words that it will filter on stand in a list of their own.
    fields["conditions"] = (
        sorted({text for way in edge.qualifiers for text in conditions_of(way, view.meanings)}) or None
    )
    return _signed({"kgbuild_id": edge.id, "graph": view.name, **fields}, OPTIONAL_ON_EDGES)


def _property(field: Field, item: Node | Edge) -> Any:
    """Neo4j has no nested values, and its importer neither empty lists nor empty texts."""
    value = field.of(item)
    if value is None or value in ([], ""):
        return None
    if field.kind is Kind.RECORDS:
        return list(map(to_json, value))
    return to_json(value) if field.kind is Kind.RECORD else value


def _signed(properties: dict[str, Any], optional: list[str]) -> dict[str, Any]:
    properties["kgbuild_fields"] = [name for name in optional if properties[name] is not None] or None
    # NUL parts the values; repr() would depend on Python's version of Unicode.
    # A field that the item lacks is left out, so that a new field does not make every item look changed.
    present = (value for value in properties.values() if value is not None)
    values = ["\0".join(value) if isinstance(value, list) else str(value) for value in present]
    properties["kgbuild_digest"] = hashlib.blake2b("\0\0".join(values).encode(), digest_size=8).hexdigest()
    return properties
