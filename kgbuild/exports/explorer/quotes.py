"""The evidence that the page shows. A large graph has much of it, so what several pieces share is held once."""

from collections.abc import Iterable
from sys import intern
from typing import Any, NamedTuple

from kgbuild.core.meanings import Meanings
from kgbuild.core.qualifiers import way_of, words_of
from kgbuild.core.statements import Edge, Evidence, Range
from kgbuild.exports.explorer.excerpts import Excerpts, Quoted

MOST_QUOTES, MOST_WAYS = 5, 20
"""For each side of an edge, the stating and the denying. A side has more quotes only to show each of its ways."""

Place = tuple[str, int | None, tuple[str, ...]]
"""A document, a page and a section."""


class Quote(NamedTuple):
    quoted: Quoted
    place: int
    subject: Range | str
    """Within the quoted text. A name that stands outside it, in a heading, is given as text."""
    object: Range | str
    assertion: str
    qualifiers: tuple[tuple[str, str, Range | str], ...]
    """Each kind, its words, and their place as for a name."""

    def described(self, excerpts: Excerpts) -> dict[str, Any]:
        """Spans count code points of the excerpt."""
        excerpt, start = excerpts.locate(self.quoted)

        def mention(name: Range | str) -> Range | str:
            return name if isinstance(name, str) else (start + name[0], start + name[1])

        qualifiers = [{"kind": kind, "text": text, "at": mention(at)} for kind, text, at in self.qualifiers]
        return {
            "place": self.place,
            "excerpt": excerpt,
            "span": (start, start + len(self.quoted["text"])),
            "subject": mention(self.subject),
            "object": mention(self.object),
            **({} if self.assertion == "affirmed" else {"assertion": self.assertion}),
            **({"qualifiers": qualifiers} if qualifiers else {}),
        }


class Quotes:
    def __init__(self, meanings: Meanings) -> None:
        self._meanings = meanings
        self.places: dict[Place, int] = {}
        self._quoted: dict[tuple[str, str, Range], Quoted] = {}

    @property
    def quoted(self) -> Iterable[Quoted]:
        return self._quoted.values()

    def of(self, edge: Edge) -> list[Quote]:
        if not edge.has_denial and len(edge.qualifiers) == 1:
            return list(map(self._quote, edge.best_evidence(MOST_QUOTES)))
        evidence = edge.evidence
        stating = [piece for piece in evidence if piece["assertion"] != "negated"]
        denying = [piece for piece in evidence if piece["assertion"] == "negated"]
        return list(map(self._quote, [*self._each_way_first(stating), *self._each_way_first(denying)]))

    def _each_way_first(self, evidence: list[Evidence]) -> list[Evidence]:
        first: dict[str, Evidence] = {}
        others = [one for one in evidence if first.setdefault(repr(way_of(one, self._meanings)), one) is not one]
        return [*first.values(), *others][: max(MOST_QUOTES, min(len(first), MOST_WAYS))]

    def _quote(self, evidence: Evidence) -> Quote:
        root, doc, (origin, end) = intern(evidence["root"]), intern(evidence["doc"]), evidence["text_span"]
        text, span = evidence["text"], (origin, end)
        quoted = self._quoted.get((root, doc, span))
        if not quoted or quoted["text"] != text:
            quoted = self._quoted[root, doc, span] = Quoted(root=root, doc=doc, text=text, text_span=span)

        def mention(span: Range, name: str) -> Range | str:
            return (span[0] - origin, span[1] - origin) if origin <= span[0] < span[1] <= end else intern(name)

        return Quote(
            quoted,
            self.places.setdefault((doc, evidence["page"], tuple(map(intern, evidence["section"]))), len(self.places)),
            mention(evidence["subject_span"], evidence["subject_text"]),
            mention(evidence["object_span"], evidence["object_text"]),
            intern(evidence["assertion"]),
            tuple(
                (intern(one["kind"]), words_of(one), mention(one["span"], words_of(one)))
                for one in evidence.get("qualifiers", ())
            ),
        )
