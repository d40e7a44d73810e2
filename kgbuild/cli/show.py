"""What `show`, `ask` and `warnings` print for a person."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from kgbuild.cli.fact_lines import as_triple, cited, fact_lines
from kgbuild.core.meanings import Meanings
from kgbuild.graph.links import LinkKind
from kgbuild.query.ask import Found
from kgbuild.query.entity import Entity
from kgbuild.query.warnings import Checked, conclusion

_QUOTES_OF_WARNING = 2


def entity_lines(entity: Entity, meanings: Meanings, n_evidence: int) -> Iterator[str]:
    node = entity.node
    yield node.name + (f" ({', '.join(node.types)})" if node.types else "")
    if node.aliases:
        yield f"Also written: {', '.join(node.aliases)}"
    yield from (f"{code['system']}: {code['code']} {code['name']}" for code in node.codes)
    yield from (f"{kind.value}: {', '.join(names)}" for kind in LinkKind if (names := entity.names(kind)))
    for group, members in groupby(entity.edges, attrgetter("group")):
        state = "Rejected: " if group.is_rejected else "Denied: " if group.is_denied else ""
        yield ""
        yield state + (f"<-{group.predicate}-" if group.is_object else f"-{group.predicate}->")
        for _, edge, under in members:
            title = (edge.subject if group.is_object else edge.object) + (f"  (under {under})" if under else "")
            yield from fact_lines(title, edge, meanings, n_evidence)


def answer_lines(found: Found, meanings: Meanings) -> Iterator[str]:
    yield f"About: {', '.join(found.entities)}" if found.entities else "The question names no entity of the graph."
    for heading, edges in (("Facts", found.facts), ("Denied", found.denied)):
        yield from ("", heading) if edges else ()
        for edge in edges:
            yield from fact_lines(as_triple(edge), edge, meanings, edge.support)
    yield from ("", "Passages") if found.passages else ()
    yield from (f"  {cited(passage)}" for passage in found.passages)
    if not (found.facts or found.denied or found.passages):
        yield "Nothing in these documents fits it."


def warning_lines(checked: Checked, meanings: Meanings) -> Iterator[str]:
    for (drug, against), warnings in groupby(checked.warnings, attrgetter("drug", "against")):
        yield f"{drug} with {against}"
        for warning in warnings:
            yield from fact_lines(as_triple(warning.edge), warning.edge, meanings, _QUOTES_OF_WARNING)
            if steps := [name for name in warning.via if name not in (drug, against)]:
                yield f"      Found through {', '.join(steps)}"
        yield ""
    for (drug, against), mentions in groupby(checked.mentions, lambda one: (one["drug"], one["against"])):
        yield f"{drug} with {against}: no warning was extracted, but these passages name both"
        yield from (f"  {cited(mention)}" for mention in mentions)
        yield ""
    if checked.unknown:
        yield f"In no document: {', '.join(checked.unknown)}"
    yield conclusion(bool(checked.warnings), bool(checked.mentions))
