"""`kg_entities`: the model's entities, nested ones too, and the topics of headings."""

from collections.abc import Sequence

from spacy.tokens import Doc

from kgbuild.components.passages import PassageCutter, passages
from kgbuild.components.runtime import BatchedComponent
from kgbuild.components.spans import add_entities
from kgbuild.documents.heading_words import heading_words
from kgbuild.model.candidates import Mention


class EntityFinder(BatchedComponent):
    def __init__(self, model: str, device: str, min_score: float) -> None:
        super().__init__(model, device)
        self._min_score, self._cutter = min_score, PassageCutter(model, device)

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc, mentions in zip(docs, self.predict(docs), strict=True):
            add_entities(doc, mentions)

    def predict(self, docs: Sequence[Doc]) -> list[list[Mention]]:
        self._cutter.supply(docs)
        work = [(index, passage) for index, doc in enumerate(docs) for passage in passages(doc)]
        found: list[list[Mention]] = [[] for _ in docs]
        for (index, passage), encoded in zip(work, self.runtime.encode([p.text for _, p in work]), strict=True):
            found[index] += [passage.topic] if passage.topic else []
            for mention in _without_padding(self.runtime.model.find_mentions(encoded, self._min_score)):
                if (place := passage.place(mention)) and place[0] >= passage.window.start:
                    found[index].append(mention._replace(start=place[0], end=place[1]))
        return found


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
