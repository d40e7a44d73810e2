"""From the links in a text's passages to its findings. The decoder holds no model, so another process can run it."""

from collections.abc import Sequence
from dataclasses import dataclass

from kgbuild.core.meanings import Meanings
from kgbuild.extraction.abbreviations import definitions
from kgbuild.extraction.assertion.cues import Cues
from kgbuild.extraction.assertion.marker import mark_assertions
from kgbuild.extraction.findings import Analysis, Finding
from kgbuild.extraction.relations import best_of_repeats, findings_in
from kgbuild.extraction.work import Work


@dataclass(frozen=True)
class Decoder:
    meanings: Meanings
    min_score: float
    cues: Cues | None

    def analyses(self, batch: Sequence[Work]) -> list[Analysis]:
        return list(map(self._analysis, batch))

    def _analysis(self, work: Work) -> Analysis:
        entities = work.guessed_entities() if work.entities is None else work.entities
        return Analysis(self.findings(work), list(definitions(work.source.text, entities)), work.dropped_pairs)

    def findings(self, work: Work) -> list[Finding]:
        found = best_of_repeats(
            finding
            for passage, links in zip(work.passages, work.links, strict=True)
            if (wanted := [link for link in links if link.score >= self.min_score])
            for finding in findings_in(work.source.text, passage, wanted, self.meanings)
        )
        return mark_assertions(work.source, found, self.cues, self.meanings) if self.cues else found
