"""The evidence that the page shows. A large graph has much of it, so what several pieces share is held once."""

from collections.abc import Iterable
from sys import intern
from typing import Any, NamedTuple

from kgbuild.core.statements import Edge, Evidence, Range
from kgbuild.exports.explorer.excerpts import Excerpts, Quoted

MOST_QUOTES = 5
"""For each side of an edge: those that state it, and those that deny it."""

Place = tuple[str, int | None, tuple[str, ...]]
"""A document, a page and a section."""


class Quote(NamedTuple):
    quoted: Quoted
    place: int
    subject: Range | str
    """Within the quoted text. A name that stands outside it, in a heading, is given as text."""
    object: Range | str
    assertion: str

    def described(self, excerpts: Excerpts) -> dict[str, Any]:
        """Spans count code points of the excerpt."""
        excerpt, start = excerpts.locate(self.quoted)

        def mention(name: Range | str) -> Range | str:
            return name if isinstance(name, str) else (start + name[0], start + name[1])

        return {
            "place": self.place,
            "excerpt": excerpt,
            "span": (start, start + len(self.quoted["text"])),
            "subject": mention(self.subject),
            "object": mention(self.object),
            **({} if self.assertion == "affirmed" else {"assertion": self.assertion}),
        }


class Quotes:
    def __init__(self) -> None:
        self.places: dict[Place, int] = {}
        self._quoted: dict[tuple[str, str, Range], Quoted] = {}

    @property
    def quoted(self) -> Iterable[Quoted]:
        return self._quoted.values()

    def of(self, edge: Edge) -> list[Quote]:
        return list(map(self._quote, _both_sides(edge)))

    def _quote(self, evidence: Evidence) -> Quote:
        root, doc, (origin, end) = intern(evidence["root"]), intern(evidence["doc"]), evidence["text_span"]
        text, span = evidence["text"], (origin, end)
        quoted = self._quoted.get((root, doc, span))
        if not quoted or quoted["text"] != text:
            quoted = self._quoted[root, doc, span] = Quoted(root=root, doc=doc, text=text, text_span=span)

        def mention(span: Range, name: str) -> Range | str:
            return (span[0] - origin, span[1] - origin) if origin <= span[0] and span[1] <= end else intern(name)

        return Quote(
            quoted,
            self.places.setdefault((doc, evidence["page"], tuple(map(intern, evidence["section"]))), len(self.places)),
            mention(evidence["subject_span"], evidence["subject_text"]),
            mention(evidence["object_span"], evidence["object_text"]),
            intern(evidence["assertion"]),
        )


def _both_sides(edge: Edge) -> list[Evidence]:
    if not edge.has_denial:
        return edge.best_evidence(MOST_QUOTES)
    ranked = edge.best_evidence(edge.support)
    stating = [quote for quote in ranked if quote["assertion"] != "negated"]
    denying = [quote for quote in ranked if quote["assertion"] == "negated"]
    return stating[:MOST_QUOTES] + denying[:MOST_QUOTES]
