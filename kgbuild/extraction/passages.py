"""What the model reads at once, a run of sentences behind its topic."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from kgbuild.core.statements import Range
from kgbuild.documents.excerpts import Block, OutlinedText
from kgbuild.documents.heading_words import heading_words
from kgbuild.documents.headings import LONGEST_TITLE
from kgbuild.documents.numbering import read_marker
from kgbuild.extraction.topics import Naming, naming_by_model, naming_by_words
from kgbuild.model.candidates import Mention
from kgbuild.model.inference import Model
from kgbuild.text.sentences import Window, windows
from kgbuild.text.spelling import simplified

_LONGEST_PREFIX = 2 * (LONGEST_TITLE + 5)
_CLOSED = re.compile("[。！？；：，、!?;:,.][”’」』）)]*$")


@dataclass(frozen=True)
class Passage:
    text: str
    """`topic@subheading sentences`, in simplified characters: the form that the model learnt topics in."""
    n_prefix: int
    """Characters of `text` before the window's."""
    section: tuple[Range, ...]
    window: Window
    topic: Mention | None

    @property
    def _shift(self) -> int:
        return self.window.start - self.n_prefix

    def localised(self, mention: Mention) -> Mention:
        """From offsets in the Doc to offsets in `text`, for the topic or a mention inside the window."""
        shift = mention.start if mention.start < self.window.start else self._shift
        return mention._replace(start=mention.start - shift, end=mention.end - shift)

    def place(self, mention: Mention) -> Range | None:
        """From offsets in `text` to offsets in the Doc. None for the subheading, and for what a cut may have halved."""
        start, end = mention.start + self._shift, mention.end + self._shift
        if self.topic and mention.start == 0 and mention.name == self.topic.name:
            return self.topic.start, self.topic.end
        return (start, end) if self.window.safe_start <= start and end <= self.window.safe_end else None


def cut_passages(texts: Sequence[OutlinedText], model: Model, max_chars: int) -> list[list[Passage]]:
    max_chars = min(max_chars, model.max_chars - _LONGEST_PREFIX)
    texts = [OutlinedText(simplified(text), blocks) for text, blocks in texts]
    titles = {
        text[start:end][:LONGEST_TITLE]: None
        for text, blocks in texts
        for block in blocks
        for start, end in block.headings
    }
    namings = {title: naming for title in titles if (naming := naming_by_words(title, model.schema))}
    undecided = model.encode([title for title in titles if title not in namings])
    namings |= {title.text: naming_by_model(title, model) for title in undecided}
    return [
        [passage for block in blocks for passage in _cut(text, block, namings, max_chars)] for text, blocks in texts
    ]


def _cut(text: str, block: Block, namings: Mapping[str, Naming], max_chars: int) -> Iterator[Passage]:
    headings = [(start, text[start:end][:LONGEST_TITLE]) for start, end in block.headings]
    if headings and headings[-1][0] >= block.start and not text[block.headings[-1][1] : block.end].strip("】〗：: "):
        # A heading on its own line is read under the headings above it: 并发症 / 1. 肺炎.
        _, own = headings.pop()
        is_subtype = namings[own].decisive and headings and namings[headings[-1][1]].decisive
        if is_subtype or heading_words().is_aspect(own):
            return
    topic, below = _topic(headings, namings)
    for window in windows(text, block.start, block.end, max_chars):
        outside = topic if topic and topic.start < window.start else None
        subheading = next((f"{title} " for start, title in reversed(below) if start < window.start), "")
        body = text[window.start : window.end]
        # The model learnt from whole sentences, and from lists written this way. It doubts a bare fragment.
        stop = "" if _CLOSED.search(body) else "。"
        if stop and subheading and len(body) <= LONGEST_TITLE and not read_marker(body):
            subheading = f"### {subheading}* "
        prefix = f"{outside.name}@{subheading}" if outside else "" if topic else subheading
        yield Passage(prefix + body + stop, len(prefix), tuple(block.headings), window, outside)


def _topic(
    headings: list[tuple[int, str]], namings: Mapping[str, Naming]
) -> tuple[Mention | None, list[tuple[int, str]]]:
    """The subject of the nearest heading that names one, and the headings below that."""
    topic, below = None, headings
    for depth, (start, title) in enumerate(headings):
        subject, decisive = namings[title]
        if decisive or (subject and not topic):
            topic = subject and subject._replace(start=start + subject.start, end=start + subject.end)
            rest = title[subject.end :].lstrip("的 ") if subject else ""
            below = [(start, rest)] * bool(rest) + headings[depth + 1 :]
    return topic, below
