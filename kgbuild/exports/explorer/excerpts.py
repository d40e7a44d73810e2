"""The stretches of the documents that the page holds: each quote with the text around it, and no text twice."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypedDict

from kgbuild.core.statements import Range
from kgbuild.exports.explorer.markup import Edit, markup_in
from kgbuild.store.store import Store

# The widest margin is used under which the excerpts fit the budget. Both count code points.
MARGINS, BUDGET = (200, 100, 50, 25), 3_000_000
_CUT = "…"
_MARKDOWN = (".md", ".markdown")

_Document = tuple[str, str]


class Quoted(TypedDict):
    """The part of a piece of evidence that says which text it quotes."""

    root: str
    doc: str
    text: str
    text_span: Range


class Excerpts:
    def __init__(self, store: Store, quotes: Iterable[Quoted]) -> None:
        spans = defaultdict[_Document, set[Range]](set)
        for quote in quotes:
            start, end = quote["text_span"]
            spans[quote["root"], quote["doc"]].add((start, end))
        self.margin = next((margin for margin in MARGINS if _size(spans.values(), margin) <= BUDGET), MARGINS[-1])
        self.texts: list[str] = []
        self.markup: dict[int, list[Edit]] = {}
        """By the number of an excerpt that has some."""
        # For each excerpt of a document: the offset in the document of its first character, and its number.
        self._starts = defaultdict[_Document, list[tuple[int, int]]](list)
        self._alone: dict[str, int] = {}
        for document, text in _texts(store, spans):
            for start, end in _merged(spans[document], self.margin):
                opening, closing = _CUT * (start > 0), _CUT * (end < len(text))
                self._starts[document].append((start - len(opening), len(self.texts)))
                if document[1].lower().endswith(_MARKDOWN) and (edits := markup_in(text, start, end)):
                    self.markup[len(self.texts)] = [(a + len(opening), b + len(opening), new) for a, b, new in edits]
                self.texts.append(opening + text[start:end] + closing)

    def locate(self, quote: Quoted) -> tuple[int, int]:
        """The number of the quote's excerpt, and where the quote starts in it, in code points."""
        start, text, starts = quote["text_span"][0], quote["text"], self._starts[quote["root"], quote["doc"]]
        if index := bisect_right(starts, start, key=lambda excerpt: excerpt[0]):
            origin, number = starts[index - 1]
            if self.texts[number].startswith(text, start - origin):
                return number, start - origin
        # Where the stored text does not have the quote at its place, no context is better than a wrong one.
        if text not in self._alone:
            self._alone[text] = len(self.texts)
            self.texts.append(text)
        return self._alone[text], 0


def _merged(spans: Iterable[Range], margin: int) -> list[Range]:
    merged: list[Range] = []
    for start, end in sorted(spans):
        if merged and start - margin <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], end + margin)
        else:
            merged.append((max(0, start - margin), end + margin))
    return merged


def _size(documents: Iterable[set[Range]], margin: int) -> int:
    return sum(end - start for spans in documents for start, end in _merged(spans, margin))


def _texts(store: Store, wanted: dict[_Document, set[Range]]) -> Iterator[tuple[_Document, str]]:
    """One at a time, in an order that owes nothing to the order in which documents came."""
    rows = store.connection.execute("SELECT root, doc, reading FROM documents")
    readings = {(root, doc): reading for root, doc, reading in rows if (root, doc) in wanted}
    for document, reading in sorted(readings.items()):
        yield document, store.connection.execute("SELECT text FROM readings WHERE id = ?", (reading,)).fetchone()[0]
