"""From the network's scores to findings. The decoder holds no model, so another process can run it."""

from collections.abc import Sequence
from dataclasses import dataclass

from kgbuild.core.schema import Schema
from kgbuild.extraction.abbreviations import definitions
from kgbuild.extraction.assertion.cues import Cues
from kgbuild.extraction.assertion.marker import mark_assertions
from kgbuild.extraction.findings import Analysis, Finding
from kgbuild.extraction.relations import best_of_repeats, findings_in
from kgbuild.extraction.work import Work
from kgbuild.model.decoding import decode_links


@dataclass(frozen=True)
class Decoder:
    labels: Schema
    """The model's own schema, which names its outputs."""
    schema: Schema
    """What may be found."""
    min_score: float
    cues: Cues | None

    def analyses(self, batch: Sequence[Work]) -> list[Analysis]:
        return list(map(self._analysis, batch))

    def _analysis(self, work: Work) -> Analysis:
        entities = work.guessed_entities() if work.entities is None else work.entities
        return Analysis(self.findings(work), list(definitions(work.source.text, entities)), work.dropped_pairs)

    def findings(self, work: Work) -> list[Finding]:
        found, meanings = list[Finding](), self.schema.meanings
        for passage, candidates, scores in zip(work.passages, work.candidates, work.scores, strict=True):
            if links := decode_links(candidates, scores, self.labels.predicates, self.schema, self.min_score):
                found += findings_in(work.source.text, passage, links, meanings)
        found = best_of_repeats(found)
        return mark_assertions(work.source, found, self.cues, meanings) if self.cues else found
