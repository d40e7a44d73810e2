"""`sef_bert`: labels each candidate pair, and sets `doc._.relations`."""

from collections.abc import Iterator, Mapping, Sequence

from spacy.tokens import Doc

from kgbuild.components.annotations import Finding, finish_labelling, stating
from kgbuild.components.assertion import AssertionMarker
from kgbuild.components.pairs import Candidates, PairEnumerator, stored_candidates
from kgbuild.components.passages import Passage, passages
from kgbuild.components.runtime import BatchedComponent
from kgbuild.model.decoding import decode_links
from kgbuild.model.inference import Encoded
from kgbuild.text.sentences import split_sentences


class RelationLabeller(BatchedComponent):
    def __init__(
        self,
        model: str,
        device: str,
        relations: str | None,
        threshold: float | None,
        label_map: Mapping[str, str],
        assertion_cues: str | None,
    ) -> None:
        super().__init__(model, device)
        self._pairs = PairEnumerator(model, device, relations, label_map=label_map)
        self._assess = AssertionMarker(assertion_cues) if assertion_cues else None
        self._threshold = self.runtime.manifest.thresholds.best_f1 if threshold is None else threshold

    def annotate(self, docs: Sequence[Doc]) -> None:
        stored = [stored_candidates(doc) for doc in docs]
        made = iter(self._pairs.predict([doc for doc, given in zip(docs, stored, strict=True) if given is None]))
        cut = [passages(doc) for doc in docs]
        encoded = self.runtime.encode([passage.text for group in cut for passage in group])
        for doc, group, given in zip(docs, cut, stored, strict=True):
            candidates, text = next(made) if given is None else given, doc.text
            found = [
                finding
                for passage, offered in zip(group, candidates, strict=True)
                for finding in self._label(text, passage, next(encoded), offered)
            ]
            n_dropped = sum(offered.n_dropped for offered in candidates)
            finish_labelling(doc, found, n_dropped, self.runtime.manifest.thresholds.graph)
            if self._assess:
                self._assess(doc)

    def _label(self, text: str, passage: Passage, encoded: Encoded, offered: Candidates) -> Iterator[Finding]:
        model = self.runtime.model
        mentions, pairs, _ = offered
        probabilities = model.pair_probabilities(encoded, mentions, pairs)
        sentences = split_sentences(text, passage.window.start, passage.window.end)
        for link in decode_links(
            mentions, pairs, probabilities, model.schema.predicates, self._pairs.schema, self._threshold
        ):
            subject, obj = passage.place(link.subject), passage.place(link.object)
            if subject and obj:
                evidence = stating(sentences, subject, obj)
                yield Finding(
                    subject,
                    link.subject_type,
                    link.predicate,
                    obj,
                    link.object_type,
                    link.score,
                    evidence,
                    passage.block,
                )
