"""The vectors of a Doc's passages, on their way from the component that encoded them to `sef_bert`."""

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc

from kgbuild.extraction.work import Work
from kgbuild.model.interface import Encoded, Model
from kgbuild.model.qualifiers import QualifierSpan


class _Vectors(NamedTuple):
    model: Model
    encoded: list[Encoded]
    qualifier_spans: list[list[QualifierSpan]]


class Handover:
    """One for each pipeline. It keeps the vectors off the Doc, so that they are never saved or sent with it."""

    def __init__(self, has_taker: bool = False) -> None:
        self.has_taker = has_taker
        """In a pipeline with no `sef_bert` nothing is kept, as nothing would let it go."""
        self._vectors = WeakKeyDictionary[Doc, _Vectors]()

    def __reduce__(self) -> tuple[Any, ...]:
        return Handover, (self.has_taker,)

    def give(self, doc: Doc, model: Model, work: Work) -> None:
        if self.has_taker:
            self._vectors[doc] = _Vectors(model, work.encoded, work.qualifier_spans)

    def take(self, doc: Doc, model: Model, work: Work) -> None:
        """Fills in `work`, if that model encoded these very passages."""
        given = self._vectors.pop(doc, None)
        if given and given.model is model and [e.text for e in given.encoded] == [p.text for p in work.passages]:
            work.encoded, work.qualifier_spans = given.encoded, given.qualifier_spans


_handovers = WeakKeyDictionary[Language, Handover]()


def handover_of(nlp: Language) -> Handover:
    return _handovers.setdefault(nlp, Handover())
