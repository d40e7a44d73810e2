"""What the model reads at once: `heading@heading@…@text`, a run of sentences behind the titles above it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kgbuild.core.statements import Range
from kgbuild.documents.excerpts import Block, OutlinedText
from kgbuild.documents.outline.context import headings_to_read
from kgbuild.model.candidates import Mention
from kgbuild.text.sentences import Window, windows
from kgbuild.text.spelling import simplified

_HANZI = re.compile("[一-鿿]")
# In small letters, and straight after another word: a list of drugs has commas between its names.
_ENGLISH_WORD = re.compile(r"(?<=\w )[a-zａ-ｚ]{2,}")
_PROSE_WORDS = 4


class Passage(NamedTuple):
    """Its ranges count the characters of the whole text that it was cut from."""

    text: str
    """In simplified characters."""
    titles: tuple[Range, ...]
    """The headings that `text` starts with."""
    window: Window
    """The sentences that follow them."""
    section: tuple[Range, ...]
    """All the headings of its paragraph, also those too far out to be read, and one that runs into the text."""

    def parts(self) -> list[tuple[Range, int]]:
        """Each range in which a whole name can lie, with what turns an offset into `text` into one of the range."""
        parts, offset = [], 0
        for start, end in self.titles:
            parts.append(((start, end), start - offset))
            offset += end - start + 1
        return [*parts, ((self.window.safe_start, self.window.safe_end), self.window.start - offset)]

    def own_parts(self) -> list[Range]:
        """The same ranges, as offsets into `text`."""
        return [(start - shift, end - shift) for (start, end), shift in self.parts()]

    def places(self, mentions: Iterable[Mention]) -> dict[Mention, Range]:
        """Where mentions in `text` lie, but for those that run out of their part, or that a cut may have halved."""
        parts, places = self.parts()[::-1], {}
        for mention in mentions:
            for (start, end), shift in parts:
                if start <= mention.start + shift and mention.end + shift <= end:
                    places[mention] = mention.start + shift, mention.end + shift
                    break
        return places


def cut_passages(source: OutlinedText, passage_chars: int, max_chars: int, keeps_at_signs: bool) -> list[Passage]:
    """`passage_chars` limits the sentences of a passage, and `max_chars` all of it."""
    text = simplified(source.text if keeps_at_signs else source.text.replace("@", " "))
    passage_chars = min(passage_chars, max_chars * 3 // 4)
    passages = (passage for block in source.blocks for passage in _cut(text, block, passage_chars, max_chars))
    return [passage for passage in passages if not _states_nothing(passage)]


def _states_nothing(passage: Passage) -> bool:
    """A dash in an empty cell, a number in a grid of numbers, or English sentences under a Chinese heading."""
    body = passage.text[passage.window.start - passage.window.end :]
    if not any(map(str.isalnum, body)):
        return True
    if not _HANZI.search(passage.text) or _HANZI.search(body):
        return False
    if any(map(str.isalpha, body)):
        return len(_ENGLISH_WORD.findall(body)) >= _PROSE_WORDS
    # A bare number may be a dose or a target. Then its row or its column says so, as those of percentiles do not.
    return not any(map(_HANZI.search, passage.text.split("@")[-3:-1]))


def _cut(text: str, block: Block, passage_chars: int, max_chars: int) -> Iterator[Passage]:
    for window in windows(text, block.start, block.end, passage_chars):
        body = text[window.start : window.end]
        above = [title for title in block.headings if title[1] <= window.start]
        read = headings_to_read([text[start:end] for start, end in above])
        titles = [(above[place][0], above[place][0] + len(title)) for place, title in read.items()]
        while sum(end - start + 1 for start, end in titles) + len(body) > max_chars:
            del titles[1 if len(titles) > 2 else 0]  # The title and the nearest heading go last.
        parts = [*(text[start:end] for start, end in titles), body]
        yield Passage("@".join(parts), tuple(titles), window, tuple(block.headings))
