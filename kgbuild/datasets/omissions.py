"""What an export holds that cannot be learnt: telling the user, and learning nothing wrong from it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from kgbuild.core.statements import Range
from kgbuild.datasets.labelled import Entity, Record, cut
from kgbuild.model.limits import PASSAGE_CHARS
from kgbuild.text.sentences import split_sentences


class Omissions:
    def __init__(self) -> None:
        self._counts, self._first = Counter[str](), dict[str, str]()

    def add(self, what: str, source: str, count: int = 1) -> None:
        if count:
            self._counts[what] += count
            self._first.setdefault(what, source)

    def lines(self) -> list[str]:
        return [f"{what}: {count:,} (first in {self._first[what]})." for what, count in self._counts.items()]


def stretch(*entities: Entity) -> Range:
    """From the first of the entities to the last."""
    return min(e.start or 0 for e in entities), max((e.start or 0) + len(e.name) for e in entities)


def with_doubts(record: Record, doubts: Sequence[Range]) -> Iterator[Record]:
    """A label was lost in each of `doubts`, so what is not labelled there is no negative.

    A long record is divided between sentences, where no label crosses, so that the rest of it stays complete.
    """
    if not doubts:
        yield record
    elif len(record.text) <= PASSAGE_CHARS:
        yield replace(record, complete=False)
    else:
        yield from _divided(record, doubts)


def _divided(record: Record, doubts: Sequence[Range]) -> Iterator[Record]:
    length = len(record.text)
    # The offsets of a lost label may lie past the end.
    doubts = [(min(start, length - 1), min(end, length)) for start, end in doubts]
    whole = [*doubts, *map(stretch, record.entities), *(stretch(*triple.ends) for triple in record.triples)]
    starts = [start for start, _ in split_sentences(record.text, 0, length)[1:]]
    edges = [0, *(at for at in starts if not any(start < at < end for start, end in whole)), length]

    def is_sure(part: Range) -> bool:
        return not any(start < part[1] and part[0] < end for start, end in doubts)

    for complete, run in groupby(pairwise(edges), is_sure):
        parts = list(run)
        yield replace(cut(record, parts[0][0], parts[-1][1]), complete=complete)
