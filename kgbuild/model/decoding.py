"""From the pair head's scores to the links of one passage."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from kgbuild.core.schema import Schema
from kgbuild.model.candidates import Candidates, Mention
from kgbuild.nn.arrays import PairScores

# Fixed, so that a link's score does not depend on the threshold that it was asked for with.
LEAST_TWIN_SCORE = 0.1


class Link(NamedTuple):
    subject: Mention
    subject_type: str
    predicate: str
    object: Mention
    object_type: str
    score: float
    denial: float
    qualifiers: tuple[Mention, ...] = ()
    """In order. The one type of each is its kind."""


def decode_links(
    candidates: Candidates, scored: PairScores, predicates: Sequence[str], schema: Schema, min_score: float = 0
) -> list[Link]:
    """The links that `schema` allows. `predicates` are the model's, and `scored` goes down to `LEAST_TWIN_SCORE`."""
    links, mentions, relations = [], candidates.mentions, schema.relations
    columns = candidates.pairs[scored.pair], scored.label, scored.score, scored.denial
    for (first, second), column, score, denial in zip(*(array.tolist() for array in columns), strict=True):
        subject, obj, predicate = mentions[first], mentions[second], predicates[column]
        if signature := likeliest_signature(subject, obj, relations.get(predicate, ())):
            links.append(Link(subject, signature[0], predicate, obj, signature[1], round(score, 4), denial))
    return [link for link in _merged_twins(links) if link.score >= min_score]


def likeliest_signature(subject: Mention, obj: Mention, allowed: Sequence[tuple[str, str]]) -> tuple[str, str] | None:
    for signature in product(subject.types, obj.types):
        if signature in allowed:
            return signature
    return None


def _merged_twins(links: list[Link]) -> list[Link]:
    """Of links that say one thing with other boundaries (CT, CT检查) or another mention of the subject, the best.

    A model that is torn between two boundaries splits its score between them, so the best gets its twin's share too.
    """
    kept: list[Link] = []
    by_predicate: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
    for link in sorted(links, key=attrgetter("score"), reverse=True):
        subject, start, end = link.subject, link.object.start, link.object.end
        better = by_predicate[link.predicate]
        for low, high, row in better:
            if start < high and low < end and is_alike(subject, kept[row].subject):
                if subject == kept[row].subject:
                    kept[row] = kept[row]._replace(score=joint_score(kept[row].score, link.score))
                break
        else:
            better.append((start, end, len(kept)))
            kept.append(link)
    return kept


def joint_score(best: float, twin: float) -> float:
    """The chance that either holds."""
    return round(1 - (1 - best) * (1 - twin), 4) if twin >= LEAST_TWIN_SCORE else best


def overlap(one: Mention, other: Mention) -> bool:
    return one.start < other.end and other.start < one.end


def is_alike(one: Mention, other: Mention) -> bool:
    return one.name == other.name or overlap(one, other)
