"""SanWen's rows, with the offsets that only its brat originals have.

A row's text is a few clauses of an original, with numbers masked and line ends removed, so the two are compared by
their hanzi alone. Labels play no part in the match.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from benchmarks.paper.questions import Passage, Question, Span, Task, occurrences
from kgbuild.core.terminal import say
from kgbuild.datasets import tsv
from kgbuild.datasets.items import text_of
from kgbuild.datasets.labelled import Record, Triple
from kgbuild.datasets.reading import read_records

_HANZI = re.compile("[\u4e00-\u9fff]")
_NOT_IN_ROWS = "Coreference"


def _hanzi(text: str) -> str:
    return "".join(_HANZI.findall(text))


class _Original(NamedTuple):
    """A related pair in its document. Positions count hanzi."""

    document: str
    subject: int
    object: int
    types: tuple[str, str]


class Originals:
    def __init__(self, documents: Iterable[Record]) -> None:
        self._by_names = defaultdict[tuple[str, str], list[_Original]](list)
        for document in documents:
            hanzi, places = _hanzi(document.text), [match.start() for match in _HANZI.finditer(document.text)]
            for triple in (triple for triple in document.triples if triple.predicate != _NOT_IN_ROWS):
                # A row names the two in the order of the text, whichever leads the relation.
                for ends in (triple.ends, triple.ends[::-1]):
                    first, second = (bisect_left(places, end.start or 0) for end in ends)
                    original = _Original(hanzi, first, second, (ends[0].type or "", ends[1].type or ""))
                    self._by_names[_hanzi(ends[0].name), _hanzi(ends[1].name)].append(original)

    def meant(self, text: str, triple: Triple) -> dict[tuple[Span, Span], tuple[str, str]]:
        """The pairs of occurrences in `text` that an original relates, and their types."""
        hanzi, originals = _hanzi(text), self._by_names[_hanzi(triple.subject), _hanzi(triple.object)]
        related = {}
        for pair in _candidates(text, triple):
            first, second = (len(_hanzi(text[:start])) for start, _ in pair)
            for one in originals:
                start = one.subject - first
                if start == one.object - second >= 0 and one.document.startswith(hanzi, start):
                    related[pair] = one.types
        return related


def _candidates(text: str, triple: Triple) -> Iterator[tuple[Span, Span]]:
    return product(occurrences(text, triple.subject), occurrences(text, triple.object))


def read_split(rows: Path, originals: Path) -> list[Passage]:
    """A row that no original explains keeps every occurrence of its names."""
    known, by_text = Originals(read_records(originals)), defaultdict[str, list[Question]](list)
    n_ambiguous = n_settled = 0
    for _, triple, text in tsv.rows(text_of(rows), str(rows)):
        if triple.predicate.lower() in tsv.NO_RELATION:
            continue
        pairs, meant = list(_candidates(text, triple)), known.meant(text, triple)
        if len(pairs) > 1:
            pairs = list(meant) or pairs
            n_ambiguous, n_settled = n_ambiguous + 1, n_settled + (len(pairs) == 1)
        subjects, objects = (sorted({pair[end] for pair in pairs}) for end in (0, 1))
        by_text[text].append(Question(subjects, objects, triple.predicate, next(iter(meant.values()), None)))
    say(f"{rows.name}: a name repeats in {n_ambiguous:,} rows, and the originals settle {n_settled:,} of them.")
    return [Passage(*item) for item in by_text.items()]


def sanwen(folder: Path) -> Task:
    training, validation, test = (
        read_split(folder / f"{rows}.tsv", folder / "brat" / originals)
        for rows, originals in (("train", "Training"), ("valid", "Validation"), ("test", "Testing"))
    )
    return Task(training, {"validation": validation, "test": test})
