"""The model's mentions in each passage, as entities of the whole text."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from kgbuild.extraction.passages import Passage
from kgbuild.model.candidates import Mention


def placed(passage: Passage, mentions: list[Mention]) -> list[Mention]:
    """From offsets in the passage to offsets in the text."""
    return [Mention(start, end, *mention[2:]) for mention, (start, end) in passage.places(mentions).items()]


def offered_in(passage: Passage, entities: list[Mention]) -> Iterator[Mention]:
    """The entities that lie in the passage, with offsets into it. `entities` are in order."""
    for (start, end), shift in passage.parts():
        for mention in mentions_within(entities, start, end):
            yield Mention(mention.start - shift, mention.end - shift, *mention[2:])


def best_at_each_place(mentions: Iterable[Mention]) -> list[Mention]:
    """In order. Passages overlap, so one name can be found twice."""
    return sorted({mention[:2]: mention for mention in sorted(mentions, key=lambda mention: mention.score)}.values())


def mentions_within(mentions: list[Mention], start: int, end: int) -> list[Mention]:
    """`mentions` are in order."""
    starting = mentions[bisect_left(mentions, (start,)) : bisect_left(mentions, (end,))]
    return [mention for mention in starting if mention.end <= end]
