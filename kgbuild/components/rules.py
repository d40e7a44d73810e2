"""`kg_terms` and `kg_assertion`: the components that need no weights."""

from pathlib import Path

from spacy.tokens import Doc

from kgbuild.components.annotations import Annotations
from kgbuild.components.sentences import outline_of
from kgbuild.components.spans import own_entities, set_own_entities
from kgbuild.core.meanings import meanings_from
from kgbuild.extraction.assertion.cues import load_cues
from kgbuild.extraction.assertion.marker import mark_assertions
from kgbuild.extraction.terms import TermMatcher
from kgbuild.model.manifest import locate_model, read_manifest


class TermAdder:
    def __init__(self, model: str, terms: str) -> None:
        self._terms = TermMatcher(Path(terms), read_manifest(locate_model(model)).labels)

    def __call__(self, doc: Doc) -> Doc:
        annotations = Annotations(doc)
        set_own_entities(annotations, self._terms.added_to(own_entities(annotations), annotations.text))
        return doc


class AssertionMarker:
    def __init__(self, cues: str) -> None:
        self._cues = load_cues(cues)

    def __call__(self, doc: Doc) -> Doc:
        annotations = Annotations(doc)
        meanings = meanings_from(annotations.own_meanings)
        annotations.set_findings(mark_assertions(outline_of(annotations), annotations.findings(), self._cues, meanings))
        return doc
