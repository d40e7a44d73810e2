"""A fact as `show`, `ask` and `warnings` print it: its conditions beside it, and its grounds below."""

from collections.abc import Iterator

from kgbuild.core.meanings import Meanings
from kgbuild.core.qualifiers import way_of, worded, worded_fact, worded_other, worded_triple
from kgbuild.core.statements import Edge, Evidence, Opposition
from kgbuild.query.results import Passage
from kgbuild.text.spelling import tidy


def fact_lines(title: str, edge: Edge, meanings: Meanings, n_evidence: int) -> Iterator[str]:
    conditions = f"  [{words}]" if (words := worded_fact(edge)) else ""
    doubt = "" if edge.assertion == "affirmed" else f"  {edge.assertion}"
    yield f"  {title}{conditions}  {edge.score:.2f}{doubt}"
    yield from (f"      {line}" for line in _grounds(edge, meanings, n_evidence))


def as_triple(edge: Edge) -> str:
    return worded_triple(edge.subject, edge.predicate, edge.object)


def cited(place: Evidence | Passage) -> str:
    parts = [place["doc"], *([f"p. {place['page']}"] if place["page"] else []), *place["section"]]
    return f"{tidy(place['text'])}  [{' > '.join(parts)}]"


def _grounds(edge: Edge, meanings: Meanings, n_evidence: int) -> Iterator[str]:
    if review := edge.review:
        done = edge.origin.capitalize() if edge.origin else f"{review['verdict'].capitalize()}ed by a person"
        who, why = f" ({review['reviewer']})", f": {tidy(review['note'])}"
        yield f"{done}{who * bool(review['reviewer'])}{why * bool(review['note'])}"
    for piece in edge.best_evidence(n_evidence):
        # Where a fact is stated in several ways, each quote says which is its own.
        way = worded([way_of(piece, meanings)]) if len(edge.qualifiers) > 1 or edge.exceptions else ""
        remarks = "; ".join(filter(None, ["" if piece["assertion"] == "affirmed" else piece["assertion"], way]))
        yield f"({remarks}) " * bool(remarks) + cited(piece)
    if 0 < n_evidence < edge.support:
        yield f"and {edge.support - n_evidence} more"
    yield from (f"But {_other_side(other, n_evidence)}" for other in edge.opposed_by or ())
    yield from (f"Except {_other_side(other, n_evidence)}" for other in edge.exceptions or ())


def _other_side(other: Opposition, n_evidence: int) -> str:
    return worded_other(other) + (f": {tidy(other['text'])}  [{other['doc']}]" if other["text"] and n_evidence else "")
