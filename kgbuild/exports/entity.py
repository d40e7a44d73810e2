"""One entity with its facts, as plain values: for `show --json` and `kgbuild.read_entity`."""

from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import Edge
from kgbuild.exports.fields import Format, edge_fields, values
from kgbuild.graph.entities import find_entities
from kgbuild.store.store import Store


def entity_record(store: Store, name: str, min_score: float | None, n_evidence: int | None) -> dict[str, Any]:
    entity, *others = find_entities(store, store.view().at(min_score), name)
    if others:
        meanings = ", ".join(one.node.name for one in (entity, *others))
        raise KgbuildError(f"'{name}' stands for several entities: {meanings}. Name one of them.")
    node, edges = entity.node, [edge for edge in entity.edges if not edge.is_rejected]
    return {
        "name": node.name,
        "aliases": node.aliases,
        "types": node.types,
        "codes": node.codes,
        "products": entity.products,
        "ingredients": entity.ingredients,
        "short_for": entity.short_for,
        "facts": [_fact(edge, n_evidence) for edge in edges if edge.assertion != "negated"],
        "denied": [_fact(edge, n_evidence) for edge in edges if edge.assertion == "negated"],
    }


def _fact(edge: Edge, n_evidence: int | None) -> dict[str, Any]:
    fields = values(edge, (field for field in edge_fields(Format.JSONL) if field.name != "evidence"))
    return fields | {"evidence": edge.evidence if n_evidence is None else edge.best_evidence(n_evidence)}
