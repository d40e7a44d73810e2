"""From the pair head's probabilities to the statements of one passage."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kgbuild.core.schema import Schema
from kgbuild.model.candidates import Floats, Mention
from kgbuild.nn.pieces import Ints

# The pair head has already learnt to doubt poor spans, so the finder's scores count only in part.
_ENTITY_WEIGHT = 0.25


class Link(NamedTuple):
    subject: Mention
    subject_type: str
    predicate: str
    object: Mention
    object_type: str
    score: float


def decode_links(
    mentions: Sequence[Mention],
    pairs: Ints,
    probabilities: Floats,
    predicates: Sequence[str],
    schema: Schema,
    min_score: float,
) -> list[Link]:
    """The links that `schema` allows, best first. `probabilities` is [n_pairs, n_predicates]."""
    certainty = np.array([mention.score for mention in mentions]) ** _ENTITY_WEIGHT
    scores = probabilities * certainty[pairs].prod(1)[:, None]
    links = []
    for row, column in np.argwhere(scores >= min_score):
        subject, obj = (mentions[index] for index in pairs[row])
        predicate = predicates[column]
        if signature := likeliest_signature(subject, obj, schema.relations.get(predicate, [])):
            score = round(float(scores[row, column]), 4)
            links.append(Link(subject, signature[0], predicate, obj, signature[1], score))
    return _without_twins(links)


def likeliest_signature(subject: Mention, obj: Mention, allowed: Sequence[tuple[str, str]]) -> tuple[str, str] | None:
    return next(((left, right) for left in subject.types for right in obj.types if (left, right) in allowed), None)


def _without_twins(links: list[Link]) -> list[Link]:
    """Of links that say one thing with other boundaries (CT, CT检查) or another mention of the subject, the best."""
    kept: list[Link] = []
    by_predicate = defaultdict[str, list[Link]](list)
    for link in sorted(links, key=lambda link: -link.score):
        if not any(_are_twins(link, other) for other in by_predicate[link.predicate]):
            by_predicate[link.predicate].append(link)
            kept.append(link)
    return kept


def _are_twins(one: Link, other: Link) -> bool:
    return _overlap(one.object, other.object) and (
        one.subject.name == other.subject.name or _overlap(one.subject, other.subject)
    )


def _overlap(one: Mention, other: Mention) -> bool:
    return one.start < other.end and other.start < one.end
