"""`show`: one entity's facts and their evidence."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from kgbuild.core.json_text import to_json
from kgbuild.core.meanings import Meanings
from kgbuild.core.statements import Edge, Evidence
from kgbuild.core.terminal import printable
from kgbuild.exports.entity import entity_record
from kgbuild.graph.entities import Entity, Group, find_entities
from kgbuild.store.store import read_store
from kgbuild.text.spelling import tidy


def entity_report(name: str, folder: Path, min_score: float | None, n_evidence: int) -> str:
    with read_store(folder) as store:
        view = store.view().at(min_score)
        entities = find_entities(store, view, printable(name))
    return "\n\n".join("\n".join(_lines(entity, view.meanings, n_evidence)) for entity in entities)


def entity_json(name: str, folder: Path, min_score: float | None, n_evidence: int | None) -> str:
    with read_store(folder) as store:
        text = to_json(entity_record(store, printable(name), min_score, n_evidence))
    # JSON leaves these control characters as they are, and a terminal may obey them.
    return text.translate({code: f"\\u{code:04x}" for code in range(0x7F, 0xA0)})


def _lines(entity: Entity, meanings: Meanings, n_evidence: int) -> Iterator[str]:
    node = entity.node
    yield node.name + (f" ({', '.join(node.types)})" if node.types else "")
    if node.aliases:
        yield f"Also written: {', '.join(node.aliases)}"
    yield from (f"{code['system']}: {code['code']} {code['name']}" for code in node.codes)
    related = {"Products": entity.products, "Product of": entity.ingredients, "Elsewhere short for": entity.short_for}
    yield from (f"{label}: {', '.join(names)}" for label, names in related.items() if names)
    for group, members in groupby(entity.edges, lambda edge: Group.of(edge, node, meanings)):
        state = "Rejected: " if group.is_rejected else "Denied: " if group.is_denied else ""
        yield ""
        yield state + (f"<-{group.predicate}-" if group.is_object else f"-{group.predicate}->")
        for edge in members:
            doubt = "" if edge.assertion == "affirmed" else f"  {edge.assertion}"
            yield f"  {edge.subject if group.is_object else edge.object}  {edge.score:.2f}{doubt}"
            yield from (f"      {line}" for line in _grounds(edge, n_evidence))


def _grounds(edge: Edge, n_evidence: int) -> Iterator[str]:
    if review := edge.review:
        done = edge.origin.capitalize() if edge.origin else f"{review['verdict'].capitalize()}ed by a person"
        who, why = f" ({review['reviewer']})", f": {tidy(review['note'])}"
        yield f"{done}{who * bool(review['reviewer'])}{why * bool(review['note'])}"
    yield from map(_quote, edge.best_evidence(n_evidence))
    if 0 < n_evidence < edge.support:
        yield f"and {edge.support - n_evidence} more"
    for other in edge.opposed_by or []:
        quote = f": {tidy(other['text'])}  [{other['doc']}]" if other["text"] and n_evidence else ""
        yield f"But {other['subject']} -{other['predicate']}-> {other['object']}{quote}"


def _quote(evidence: Evidence) -> str:
    place = [evidence["doc"], *([f"p. {evidence['page']}"] if evidence["page"] else []), *evidence["section"]]
    doubt = "" if evidence["assertion"] == "affirmed" else f"({evidence['assertion']}) "
    return f"{doubt}{tidy(evidence['text'])}  [{' > '.join(place)}]"
