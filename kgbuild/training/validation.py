"""Scoring a model on records, to choose its thresholds."""

from collections.abc import Sequence

from kgbuild.datasets.labelled import Record, predicates_in
from kgbuild.evaluation.metrics import FLOOR, choose_thresholds
from kgbuild.evaluation.records import extract_records, judged_facts, stated_facts
from kgbuild.extraction.extractor import Extractor
from kgbuild.model.interface import Model
from kgbuild.model.limits import PASSAGE_CHARS
from kgbuild.model.manifest import Manifest, Thresholds

ENOUGH_RECORDS = 100
_GRAPH_PRECISION = 0.75


class Validation:
    def __init__(self, records: Sequence[Record], graph_precision: float | None, earlier: Manifest | None) -> None:
        """`earlier` is of the model that training goes on from, whose thresholds stay unless the records are enough."""
        self._records, self._graph_precision = records, graph_precision or _GRAPH_PRECISION
        self._earlier, self._chooses_for_graphs = earlier.thresholds if earlier else None, bool(graph_precision)
        doubt = _doubt(records, earlier)
        outcome = (
            "The thresholds stay as they were" if earlier else "Its figures and thresholds are little more than luck"
        )
        self.warning = f"{doubt}. {outcome}." if doubt else None

    def judge(self, model: Model) -> tuple[Thresholds, dict[str, float]]:
        """The thresholds, and the scores at the one for best F1. Where they stay as they were, there are no scores."""
        if (earlier := self._earlier) and self.warning:
            return earlier, {}
        scored = list(map(judged_facts, self._records, extract_records(self._records, Extractor(model, FLOOR))))
        chosen, scores = choose_thresholds(list(map(stated_facts, self._records)), scored, self._graph_precision)
        if not earlier:
            return chosen, scores
        # Exact matches are a far stricter test than an earlier model's threshold may have been set by.
        graph = chosen.graph if self._chooses_for_graphs else earlier.graph
        return chosen.model_copy(update={"graph": graph, "qualifiers": earlier.qualifiers}), scores


def _doubt(records: Sequence[Record], earlier: Manifest | None) -> str | None:
    """A partly labelled record cannot tell most wrong triples from right ones. A long one counts by its passages."""
    n_complete = sum(max(1, len(record.text) // PASSAGE_CHARS) for record in records if record.complete)
    if n_complete < ENOUGH_RECORDS:
        return (
            f"Judging a model takes {ENOUGH_RECORDS} fully labelled validation records, and this one has {n_complete}"
        )
    known = earlier.labels.predicates if earlier else []
    labelled = set(known).intersection(predicates_in(records))
    if 2 * len(labelled) < len(known):
        return f"The validation records have only {len(labelled)} of the {len(known)} predicates that the model knew"
    return None
