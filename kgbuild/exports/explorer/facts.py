"""The page's facts: each with its quotes, its qualifiers, what speaks against it, and its place in the queue."""

from collections.abc import Iterator
from typing import Any

from kgbuild.core.statements import Edge, Opposition
from kgbuild.exports.explorer.excerpts import Excerpts
from kgbuild.exports.explorer.quotes import Quote, Quotes
from kgbuild.exports.explorer.selection import held_facts, opposites_of, triple_of
from kgbuild.graph.projection import Graph
from kgbuild.graph.review.listing import Reviews
from kgbuild.graph.review.queue import review_queue
from kgbuild.store.stated import Triple


class Facts:
    def __init__(self, graph: Graph, reviews: Reviews) -> None:
        self._meanings, self.quotes = graph.view.meanings, Quotes(graph.view.meanings)
        self.edges: list[Edge] = []
        """Without their evidence, which would fill the memory."""
        self._evidence: list[tuple[list[Quote], int, str]] = []
        # Rejected edges come last, so leaving them out of the queue shifts no position.
        self.queue = review_queue((edge for edge in self._read(graph, reviews) if not edge.is_rejected), self._meanings)
        self._standing = {triple_of(edge): position for position, edge in enumerate(self.edges) if _stands(edge)}

    def _read(self, graph: Graph, reviews: Reviews) -> Iterator[Edge]:
        for edge in held_facts(graph):
            self.edges.append(edge._replace(docs=[], evidence_json=[]))
            self._evidence.append((self.quotes.of(edge), edge.support, reviews.seen(edge)))
            yield edge

    def described(self, node_numbers: dict[str, int], excerpts: Excerpts) -> Iterator[dict[str, Any]]:
        for edge, (quotes, support, seen) in zip(self.edges, self._evidence, strict=True):
            opposites = opposites_of(edge, self._meanings) if _stands(edge) else ()
            if_any = {
                "ways": any(edge.qualifiers) and edge.qualifiers,
                "isConditional": edge.conditional,
                "isReviewed": bool(edge.review),
                "isRejected": edge.is_rejected,
                "origin": edge.origin,
                "against": sorted(self._standing[one] for one in opposites if one in self._standing),
                "disputedBy": list(map(self._position, edge.opposed_by or ())),
                "exceptions": [
                    {"way": one["qualifiers"][0], "edge": self._position(one)} for one in edge.exceptions or ()
                ],
            }
            yield {
                "subject": node_numbers[edge.subject_id],
                "object": node_numbers[edge.object_id],
                **{name: getattr(edge, name) for name in ("predicate", "score", "assertion")},
                "support": support,
                "seen": seen,
                **{name: value for name, value in if_any.items() if value},
                "evidence": [quote.described(excerpts) for quote in quotes],
            }

    def _position(self, other: Opposition) -> int | None:
        """For a denial, that of the edge which it denies."""
        return self._standing.get(Triple(other["subject"], other["predicate"], other["object"]))


def _stands(edge: Edge) -> bool:
    return edge.assertion != "negated" and not edge.is_rejected
