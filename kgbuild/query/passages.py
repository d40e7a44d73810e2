"""Searching the documents' passages. Only terms reach FTS5, each in quotes, so no text is ever read as an operator."""

import json
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kgbuild.graph.projection import Graph
from kgbuild.query.results import Passage
from kgbuild.store.passages import OBJECT_START
from kgbuild.text.search_terms import search_terms

_SAMPLE, _SAME_CHARS = 500, 30
_MATCHING = "SELECT rowid FROM passage_terms WHERE passage_terms MATCH ?"
# Copies of a file share their passages, and are cited by the first name.
_READ = """
    SELECT min(doc), root, section, page, text, reading, start, end FROM passages CROSS JOIN documents USING (reading)
    WHERE id = ? GROUP BY id
"""
_TRIPLES = f"""
    SELECT DISTINCT s.key, predicate, o.key FROM statements
    CROSS JOIN names AS s ON s.spelling = full_subject CROSS JOIN names AS o ON o.spelling = full_object
    WHERE reading = ? AND {OBJECT_START} >= ? AND {OBJECT_START} < ?
"""


class Hit(NamedTuple):
    passage: Passage
    reading: int
    start: int
    end: int

    def repeats(self, other: "Hit") -> bool:
        """Neighbouring passages overlap, and some labels say the same thing twice."""
        text, middle = self.passage["text"], len(self.passage["text"]) // 2
        is_alike = text[max(middle - _SAME_CHARS, 0) : middle + _SAME_CHARS] in other.passage["text"]
        return self.reading == other.reading and (is_alike or (self.start < other.end and other.start < self.end))


def any_of(phrases: Iterable[str]) -> str:
    """The expression for passages that have one of them. Empty if none has a term."""
    quoted = dict.fromkeys(_phrase(terms) for phrase in phrases if (terms := search_terms(phrase)))
    return f"({' OR '.join(quoted)})" if quoted else ""


def _phrase(terms: list[str]) -> str:
    """A hanzi that ends a name, as in B超, is indexed together with the one that follows it in the text."""
    return f'"{" ".join(terms)}"' + "*" * (len(terms[-1]) == 1 and terms[-1] > "\u3000")


def without_repeats(hits: Iterable[Hit], count: int) -> list[Hit]:
    kept: list[Hit] = []
    for hit in hits:
        if len(kept) < count and not any(map(hit.repeats, kept)):
            kept.append(hit)
    return kept


class PassageIndex:
    def __init__(self, graph: Graph) -> None:
        self._db = graph.db
        self._last_id = self._db.execute("SELECT coalesce(max(id), 0) FROM passages").fetchone()[0]
        self._first_id = self._db.execute("SELECT coalesce(min(id), 1) FROM passages").fetchone()[0]
        self.size: int = self._last_id - self._first_id + 1
        """About how many passages there are."""

    def frequency(self, expression: str) -> float:
        """How many passages match. If they are many, it is judged by how far into the index the first few reach."""
        query = f"SELECT count(*), max(rowid) FROM ({_MATCHING} LIMIT {_SAMPLE})"
        count, reached = self._db.execute(query, (expression,)).fetchone()
        return float(count if count < _SAMPLE else count * self.size / (reached - self._first_id + 1))

    def rarity(self, frequency: float) -> float:
        """The inverse document frequency, as BM25 has it."""
        return math.log(1 + (max(self.size - frequency, 0) + 0.5) / (max(frequency, 1) + 0.5))

    def best(self, expression: str, count: int) -> list[Hit]:
        """By BM25. It scores every match, so keep it to terms that are not common."""
        return self._read(self._db.execute(f"{_MATCHING} ORDER BY rank LIMIT ?", (expression, count)))

    def some(self, expression: str, count: int) -> list[Hit]:
        """The last that were stored."""
        return self._read(self._db.execute(f"{_MATCHING} ORDER BY rowid DESC LIMIT ?", (expression, count)))

    def triples_in(self, hit: Hit) -> Iterator[tuple[str, str, str]]:
        """The keys of what the model found there, whether or not it is an edge."""
        return self._db.execute(_TRIPLES, (hit.reading, hit.start, hit.end))

    def _read(self, ids: Iterable[tuple[int]]) -> list[Hit]:
        rows = (row for number in list(ids) for row in self._db.execute(_READ, number))
        return [
            Hit(Passage(root=root, doc=doc, section=json.loads(section), page=page, text=text), *place)
            for doc, root, section, page, text, *place in rows
        ]
