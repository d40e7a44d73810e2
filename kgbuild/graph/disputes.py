"""Weighing what speaks against an edge: its denials, and other edges that forbid the drug or blame it.

What is limited to other patients is an exception, and the edge stands. Anything else disputes it.
"""

from collections.abc import Iterable, Iterator

from kgbuild.core.meanings import Meanings
from kgbuild.core.qualifiers import contradicts, way_of
from kgbuild.core.statements import Edge, Evidence, Opposition


def with_disputes(edges: list[Edge], meanings: Meanings) -> list[Edge]:
    """`edges` are all those between two nodes, in either direction. Sets `assertion`, `opposed_by` and `exceptions`."""
    standing = {(edge.subject_id, edge.predicate): edge for edge in edges if _stands(edge)}
    return [_weighed(edge, _opponents(edge, standing, meanings), meanings) if _stands(edge) else edge for edge in edges]


def _stands(edge: Edge) -> bool:
    return edge.assertion != "negated" and not edge.is_rejected


def _opponents(edge: Edge, standing: dict[tuple[str, str], Edge], meanings: Meanings) -> Iterator[Edge]:
    for subject, predicate, _ in meanings.against(edge.subject_id, edge.predicate, edge.object_id):
        if other := standing.get((subject, predicate)):
            yield other


def _weighed(edge: Edge, opponents: Iterable[Edge], meanings: Meanings) -> Edge:
    opposed_by, exceptions, is_denied = list[Opposition](), list[Opposition](), False
    for denial in _each_way(edge, edge.denials, meanings):
        if _disputes(denial, edge, meanings):
            is_denied = True
        else:
            exceptions.append({**denial, "denied": True})
    for other in opponents:
        stated = [piece for piece in other.evidence if piece["assertion"] != "negated"]
        objections = _each_way(other, stated, meanings) or [_opposition(other, None)]
        opposed_by += [one for one in objections if _disputes(one, edge, meanings)][:1]
        exceptions += [one for one in objections if not _disputes(one, edge, meanings)]
    if not (is_denied or opposed_by or exceptions):
        return edge
    against = {one["predicate"] for one in opposed_by} | ({edge.predicate} if is_denied else set())
    # A person who accepted the edge has settled what they saw, but its readers still see the other side.
    is_disputed = bool(against.intersection(edge.opposed_since_review or ()) if edge.review else against)
    return edge._replace(
        assertion="disputed" if is_disputed else edge.assertion,
        opposed_by=opposed_by or None,
        exceptions=exceptions or None,
    )


def _disputes(objection: Opposition, edge: Edge, meanings: Meanings) -> bool:
    return contradicts(objection.get("qualifiers", [{}])[0], edge.qualifiers, meanings)


def _each_way(edge: Edge, evidence: list[Evidence], meanings: Meanings) -> list[Opposition]:
    """For each way in which the evidence speaks, the edge with the best piece of that way."""
    found: dict[str, Opposition] = {}
    for piece in evidence:
        way, opposition = way_of(piece, meanings), _opposition(edge, piece)
        found.setdefault(repr(way), {**opposition, "qualifiers": [way]} if way else opposition)
    return list(found.values())


def _opposition(edge: Edge, piece: Evidence | None) -> Opposition:
    return Opposition(
        subject=edge.subject,
        predicate=edge.predicate,
        object=edge.object,
        doc=piece["doc"] if piece else None,
        page=piece["page"] if piece else None,
        text=piece["text"] if piece else None,
    )
