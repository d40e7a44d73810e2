"""One text on its way through the extractor's stages."""

from dataclasses import dataclass, field
from itertools import chain

from kgbuild.documents.excerpts import OutlinedText
from kgbuild.extraction.entities import best_at_each_place, placed
from kgbuild.extraction.passages import Passage
from kgbuild.model.candidates import Candidates, Mention
from kgbuild.model.decoding import Link
from kgbuild.model.interface import Encoded
from kgbuild.model.qualifiers import QualifierSpan


@dataclass
class Work:
    """Each list but `entities` has an item a passage, once its stage has run."""

    source: OutlinedText
    passages: list[Passage] = field(default_factory=list)
    encoded: list[Encoded] = field(default_factory=list)
    guesses: list[list[Mention]] = field(default_factory=list)
    """The mentions that the model found, with offsets into their passage."""
    qualifier_spans: list[list[QualifierSpan]] = field(default_factory=list)
    entities: list[Mention] | None = None
    """In order, with offsets into the text. Set only where a term list or another component has a say in them."""
    candidates: list[Candidates] = field(default_factory=list)
    links: list[list[Link]] = field(default_factory=list)
    dropped_pairs: int = 0

    def guessed_entities(self) -> list[Mention]:
        """The best guess at each place of the text."""
        return best_at_each_place(chain.from_iterable(map(placed, self.passages, self.guesses)))
