"""Telling whether two texts share a sentence, however each was cut."""

from collections.abc import Iterable

from kgbuild.text.sentences import split_sentences

_SHORTEST = 5


class Sentences:
    def __init__(self, texts: Iterable[str]) -> None:
        self._seen = {sentence for text in texts for sentence in _sentences(text)}

    def occur_in(self, text: str) -> bool:
        return not self._seen.isdisjoint(_sentences(text))


def _sentences(text: str) -> list[str]:
    """Without headings and white space."""
    found = (text[start:end].rpartition("@")[2] for start, end in split_sentences(text, 0, len(text)))
    return [bare for sentence in found if len(bare := "".join(sentence.split())) >= _SHORTEST]
