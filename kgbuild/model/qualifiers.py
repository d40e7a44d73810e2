"""Which spans may be qualifiers, and which link each belongs to.

The qualifier head pairs each such span with each end of a link. For each kind it has two outputs: that the span
qualifies a fact with this subject, and one with this object. A qualifier needs both.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kgbuild.core.schema import Schema
from kgbuild.core.statements import Range
from kgbuild.model.candidates import ENTITY_WEIGHT, Candidates, Mention
from kgbuild.model.decoding import LEAST_TWIN_SCORE, Link, is_alike, joint_score, overlap
from kgbuild.model.limits import MAX_QUALIFIER_SPANS, MIN_QUALIFIER_SCORE, MIN_QUALIFIER_SPAN_SCORE
from kgbuild.nn.arrays import PairScores, Spans
from kgbuild.nn.pieces import Pieces


class QualifierSpan(NamedTuple):
    mention: Mention
    """It has no types."""
    probabilities: list[float]
    """Of each kind."""


def decode_qualifier_spans(text: str, pieces: Pieces, spans: Spans) -> list[QualifierSpan]:
    """The likeliest, in order."""
    best = spans.kinds.max(1, initial=0)
    likeliest = np.argsort(-best, kind="stable")[:MAX_QUALIFIER_SPANS]
    rows = np.sort(likeliest[best[likeliest] >= MIN_QUALIFIER_SPAN_SCORE])
    starts, ends = pieces.starts[spans.first[rows]].tolist(), pieces.ends[spans.last[rows]].tolist()
    return [
        QualifierSpan(Mention(start, end, text[start:end], ()), probabilities)
        for start, end, probabilities in zip(starts, ends, spans.kinds[rows].tolist(), strict=True)
    ]


def qualifier_pairs(spans: Sequence[QualifierSpan], links: Sequence[Link]) -> Candidates:
    """Each span with each end of a link. The spans are the first mentions.

    The head sees a pair's rivals, so which links count must not depend on the threshold that they were asked for with.
    """
    ends = {end for link in links if link.score >= LEAST_TWIN_SCORE for end in (link.subject, link.object)}
    mentions = [span.mention for span in spans] + sorted(Mention(end.start, end.end, end.name, ()) for end in ends)
    return Candidates(mentions, np.indices((len(spans), len(ends))).reshape(2, -1).T + np.array([0, len(spans)]))


def qualified(
    links: Sequence[Link],
    spans: Sequence[QualifierSpan],
    offered: Candidates,
    scored: PairScores,
    schema: Schema,
    thresholds: Mapping[str, float],
) -> list[Link]:
    """The links with their qualifiers. `scored` is the head's answer to `offered`, which `qualifier_pairs` gave."""
    kinds = list(schema.qualifiers)
    # By end, the score of each span and kind.
    as_subject, as_object = (defaultdict[Range, dict[tuple[int, int], float]](dict) for _ in range(2))
    columns = offered.pairs[scored.pair], scored.label, scored.score
    for (span, end), label, score in zip(*(array.tolist() for array in columns), strict=True):
        side = as_subject if label < len(kinds) else as_object
        side[offered.mentions[end].place][span, label % len(kinds)] = score

    def possible(link: Link) -> Iterator[Mention]:
        of_subject, of_object = as_subject[link.subject.place], as_object[link.object.place]
        for span, kind in sorted(of_subject.keys() & of_object.keys()):
            (mention, probabilities), predicates = spans[span], schema.meanings.qualifiers[kinds[kind]].predicates
            is_an_end = is_alike(mention, link.subject) or is_alike(mention, link.object)
            if not is_an_end and (predicates is None or link.predicate in predicates):
                score = of_subject[span, kind] * of_object[span, kind] * probabilities[kind] ** ENTITY_WEIGHT
                yield mention._replace(types=(kinds[kind],), score=round(score, 4))

    def kept(link: Link) -> Iterator[Mention]:
        merged = _merged_twins(list(possible(link)))
        return (one for one in merged if one.score >= thresholds.get(one.types[0], MIN_QUALIFIER_SCORE))

    return [link._replace(qualifiers=tuple(sorted(kept(link)))) for link in links]


def _merged_twins(qualifiers: list[Mention]) -> list[Mention]:
    """Of those that overlap or have the same words, the best. It gets the share of other boundaries of its kind."""
    kept: list[Mention] = []
    for qualifier in sorted(qualifiers, key=lambda one: -one.score):
        row = next((row for row, better in enumerate(kept) if is_alike(qualifier, better)), None)
        if row is None:
            kept.append(qualifier)
        elif qualifier.types == kept[row].types and overlap(qualifier, kept[row]):
            kept[row] = kept[row]._replace(score=joint_score(kept[row].score, qualifier.score))
    return kept
