"""Which of a paragraph's headings the model reads. Training and inference both ask here."""

from collections.abc import Sequence

from kgbuild.documents.outline.heading_words import heading_words

_N_NEAREST = 4


def headings_to_read(titles: Sequence[str]) -> dict[int, str]:
    """Some of `titles`, by their places. The document's stands before every passage, so its edition is cut off."""
    return {place: titles[place] if place else heading_words().without_edition(titles[0]) for place in _places(titles)}


def _places(titles: Sequence[str]) -> list[int]:
    """The places, in a path from the outermost heading in, of the document's title and the nearest four.

    From a longer path, labels such as 注释 go first. And a chapter that names the disease is worth more than 治疗原则.
    """
    places = list(range(len(titles)))
    if len(places) <= 1 + _N_NEAREST:
        return places
    words = heading_words()
    for label in [place for place in places[1:] if words.is_aside(titles[place])][: len(places) - 1 - _N_NEAREST]:
        places.remove(label)
    far, near = places[1:-_N_NEAREST], places[-_N_NEAREST:]
    diseases = [place for place in (*far, *near) if words.names_a_disease(titles[place])]
    farthest = titles[near[0]]
    if diseases and diseases[-1] in far and words.is_aspect(farthest) and not words.is_drug_aspect(farthest):
        near[0] = diseases[-1]
    return [0, *near]
