"""`kg_pairs`: in each passage, the ordered pairs of entities that the schema allows a relation between."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from kgbuild.components.annotations import notes
from kgbuild.components.passages import Passage, PassageCutter, passages
from kgbuild.components.runtime import BatchedComponent
from kgbuild.components.spans import entity_mentions, mentions_within
from kgbuild.core.errors import KgbuildError
from kgbuild.model.candidates import Mention, candidate_pairs
from kgbuild.model.inference import Encoded
from kgbuild.model.limits import MAX_PAIRS
from kgbuild.nn.pieces import Ints


class Candidates(NamedTuple):
    mentions: list[Mention]
    """With offsets into the passage's text."""
    pairs: Ints
    n_dropped: int


def stored_candidates(doc: Doc) -> list[Candidates] | None:
    if "pairs" not in notes(doc):
        return None
    return [Candidates([Mention(*row) for row in rows], pairs, n) for rows, pairs, n in notes(doc)["pairs"]]


class PairEnumerator(BatchedComponent):
    def __init__(
        self,
        model: str,
        device: str,
        relations: str | None,
        max_pairs: int = MAX_PAIRS,
        label_map: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(model, device)
        self.schema = self.runtime.manifest.narrowed(relations)
        self._max_pairs, self._cutter = max_pairs, PassageCutter(model, device)
        types = self.runtime.model.schema.types
        if unknown := set((label_map or {}).values()) - set(types):
            raise KgbuildError(f"label_map names the type '{min(unknown)}'. The model has: {', '.join(types)}.")
        self._type_of = {kind: kind for kind in types} | dict(label_map or {})

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc, found in zip(docs, self.predict(docs), strict=True):
            notes(doc)["pairs"] = [(list(map(tuple, mentions)), pairs, n) for mentions, pairs, n in found]

    def predict(self, docs: Sequence[Doc]) -> list[list[Candidates]]:
        self._cutter.supply(docs)
        cut = [passages(doc) for doc in docs]
        encoded = self.runtime.encode([passage.text for group in cut for passage in group])
        return [
            [self._candidates(passage, next(encoded), mentions) for passage in group]
            for group, mentions in zip(cut, map(entity_mentions, docs), strict=True)
        ]

    def _candidates(self, passage: Passage, encoded: Encoded, entities: list[Mention]) -> Candidates:
        chosen = mentions_within(entities, passage.window.safe_start, passage.window.safe_end)
        if topic := passage.topic:
            chosen = [m for m in mentions_within(entities, topic.start, topic.end) if m[:2] == topic[:2]] + chosen
        mentions = [
            local._replace(types=tuple(self._type_of[label] for label in local.types if label in self._type_of))
            for local in map(passage.localised, chosen)
            if encoded.pieces.covering(local.start, local.end)
        ]
        # A label that the schema does not know says nothing of the type, so the model is asked.
        guessed = self.runtime.model.guess_types(encoded, [mention for mention in mentions if not mention.types])
        mentions = sorted([mention for mention in mentions if mention.types] + guessed)
        return Candidates(mentions, *candidate_pairs(mentions, self.schema, self._max_pairs))
