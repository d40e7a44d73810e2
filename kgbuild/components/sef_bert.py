"""`sef_bert`: labels each candidate pair, and sets `doc._.relations`."""

from collections.abc import Callable, Iterator, Sequence

from spacy.tokens import Doc

from kgbuild.components.annotations import Finding, notes, set_findings
from kgbuild.components.pairs import Candidates, PairEnumerator, stored_candidates
from kgbuild.components.passages import Passage, passages
from kgbuild.components.runtime import BatchedComponent
from kgbuild.model.decoding import decode_links
from kgbuild.model.inference import Encoded
from kgbuild.records import Range
from kgbuild.sentences import split_sentences


class RelationLabeller(BatchedComponent):
    def __init__(self, pairs: PairEnumerator, threshold: float | None, assess: Callable[[Doc], Doc] | None) -> None:
        self._pairs, self._assess = pairs, assess
        self._threshold = pairs.runtime.manifest.thresholds.best_f1 if threshold is None else threshold

    def annotate(self, docs: Sequence[Doc]) -> None:
        stored = [stored_candidates(doc) for doc in docs]
        made = iter(self._pairs.predict([doc for doc, given in zip(docs, stored, strict=True) if given is None]))
        cut = [passages(doc) for doc in docs]
        encoded = self._pairs.runtime.encode([passage.text for group in cut for passage in group])
        for doc, group, given in zip(docs, cut, stored, strict=True):
            candidates, text = next(made) if given is None else given, doc.text
            found = [
                finding
                for passage, offered in zip(group, candidates, strict=True)
                for finding in self._label(text, passage, next(encoded), offered)
            ]
            # Passages overlap, so one relation can be found twice.
            best = {(f.object, f.subject, f.predicate): f for f in sorted(found, key=lambda finding: finding.score)}
            set_findings(doc, (best[key] for key in sorted(best)))
            notes(doc)["dropped_pairs"] = sum(offered.n_dropped for offered in candidates)
            if self._assess:
                self._assess(doc)

    def _label(self, text: str, passage: Passage, encoded: Encoded, offered: Candidates) -> Iterator[Finding]:
        model = self._pairs.runtime.model
        mentions, pairs, _ = offered
        probabilities = model.pair_probabilities(encoded, mentions, pairs)
        sentences = split_sentences(text, passage.window.start, passage.window.end)
        for link in decode_links(
            mentions, pairs, probabilities, model.schema.predicates, self._pairs.schema, self._threshold
        ):
            subject, obj = passage.place(link.subject), passage.place(link.object)
            if subject and obj:
                evidence = _stating(sentences, subject, obj)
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


def _stating(sentences: list[Range], *mentions: Range) -> Range:
    """From the first to the last sentence that holds one of the mentions."""
    holding = [(start, end) for start, end in sentences if any(low < end and start < high for low, high in mentions)]
    return holding[0][0], holding[-1][1]
