"""The model's mentions in each passage, as entities of the whole text."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from kgbuild.documents.heading_words import heading_words
from kgbuild.extraction.passages import Passage
from kgbuild.model.candidates import Mention


def placed(passage: Passage, mentions: list[Mention]) -> Iterator[Mention]:
    """From offsets in the passage to offsets in the text."""
    if passage.topic:
        yield passage.topic
    for mention in _without_padding(mentions):
        if (place := passage.place(mention)) and place[0] >= passage.window.start:
            yield mention._replace(start=place[0], end=place[1])


def best_at_each_place(mentions: Iterable[Mention]) -> list[Mention]:
    """In order. Passages overlap, so one name can be found twice."""
    return sorted({mention[:2]: mention for mention in sorted(mentions, key=lambda mention: mention.score)}.values())


def mentions_within(mentions: list[Mention], start: int, end: int) -> list[Mention]:
    """`mentions` are in order."""
    starting = mentions[bisect_left(mentions, (start,)) : bisect_left(mentions, (end,))]
    return [mention for mention in starting if mention.end <= end]


def _without_padding(mentions: list[Mention]) -> list[Mention]:
    """Where the model wavers between 青霉素 and 青霉素治疗, the bare name gets both scores: they are one thing."""
    kept: list[Mention] = []
    for mention in sorted(mentions):
        bare = kept[-1] if kept and kept[-1].start == mention.start and kept[-1].types[0] == mention.types[0] else None
        if bare and heading_words().is_aspect_word(mention.name[len(bare.name) :]):
            kept[-1] = bare._replace(score=min(1.0, bare.score + mention.score))
        else:
            kept.append(mention)
    return kept
