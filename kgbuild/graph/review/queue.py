"""The order in which to review edges: the likeliest harm first. The sheet and the explorer both use it."""

from collections.abc import Iterable
from typing import NamedTuple

from kgbuild.core.meanings import Meanings
from kgbuild.core.statements import Edge

_SURE_FROM = 0.8
# A wrong treatment or dose can hurt a patient. A greater weight would put sound ones before other facts' errors.
_WEIGHT_OF_HARM = 1.1

_Ends = tuple[str, str, str]


class Queued(NamedTuple):
    position: int
    """Of the edge, among those that were given."""
    reason: str
    against: list[int]
    """The positions of the edges that contradict it."""
    is_done: bool
    """Whether a verdict has settled it."""


class _Entry(NamedTuple):
    rank: tuple[bool, bool, float]
    reason: str
    opponents: list[_Ends]


def review_queue(edges: Iterable[Edge], meanings: Meanings) -> list[Queued]:
    """Disputes come first, each once: the other side is in its `against`, and has no place of its own."""
    entries, positions = list[_Entry](), dict[_Ends, int]()
    opposing = {opposite.predicate for _, opposite in meanings.disputing()}
    for position, edge in enumerate(edges):
        entries.append(_entry(edge, meanings))
        if edge.predicate in opposing:
            positions[edge.subject, edge.predicate, edge.object] = position
    against = {
        position: [positions[ends] for ends in entry.opponents if ends in positions]
        for position, entry in enumerate(entries)
        if entry.opponents
    }
    other_sides = {position for some in against.values() for position in some} - against.keys()
    return [
        Queued(position, entries[position].reason, against.get(position, []), is_done=entries[position].rank[0])
        for position in sorted(range(len(entries)), key=lambda position: entries[position].rank)
        if position not in other_sides
    ]


def _entry(edge: Edge, meanings: Meanings) -> _Entry:
    is_disputed = edge.assertion == "disputed"
    if edge.assertion == "negated":
        kind = "denial"
    elif meanings.predicate(edge.predicate).role == "treats":
        kind = "treatment"
    else:
        kind = "dose" if meanings.type(edge.object_type).role == "dose" else "fact"
    # On labelled passages, other signs of an error, such as a rival subject, added little to the model's own score.
    risk = (1 - edge.score) * (_WEIGHT_OF_HARM if kind in ("treatment", "dose") else 1)
    if is_disputed:
        reason = "disputed again" if edge.review else "disputed"
    else:
        reason = "reviewed" if edge.review else kind if edge.score >= _SURE_FROM else f"doubtful {kind}"
    opponents = [(one["subject"], one["predicate"], one["object"]) for one in edge.opposed_by or () if is_disputed]
    return _Entry((bool(edge.review) and not is_disputed, not is_disputed, -risk), reason, opponents)
