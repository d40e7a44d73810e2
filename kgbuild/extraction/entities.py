"""The model's mentions in each passage, as entities of the whole text."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from operator import attrgetter

from kgbuild.extraction.passages import Passage
from kgbuild.model.candidates import Mention


def placed(passage: Passage, mentions: list[Mention]) -> list[Mention]:
    """From offsets in the passage to offsets in the text."""
    return [mention.moved(start - mention.start) for mention, (start, _) in passage.places(mentions).items()]


def offered_in(passage: Passage, entities: list[Mention]) -> Iterator[Mention]:
    """The entities that lie in the passage, with offsets into it. `entities` are in order."""
    for (start, end), shift in passage.parts():
        starting = entities[bisect_left(entities, (start,)) : bisect_left(entities, (end,))]
        yield from (mention.moved(-shift) for mention in starting if mention.end <= end)


def best_at_each_place(mentions: Iterable[Mention]) -> list[Mention]:
    """In order. Passages overlap, so one name can be found twice."""
    return sorted({mention.place: mention for mention in sorted(mentions, key=attrgetter("score"))}.values())
