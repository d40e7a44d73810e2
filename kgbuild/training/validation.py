"""Scoring a model on records, to choose its thresholds."""

from collections.abc import Sequence

from kgbuild.datasets.labelled import Record
from kgbuild.evaluation.metrics import FLOOR, choose_thresholds, end_to_end
from kgbuild.evaluation.records import extract_records, judged_facts, stated_facts
from kgbuild.extraction.extractor import Extractor
from kgbuild.model.interface import Model
from kgbuild.model.manifest import Manifest, Thresholds

ENOUGH_RECORDS = 100


def why_unreliable(records: Sequence[Record], earlier: Manifest | None) -> str | None:
    """Why the records cannot set the thresholds, if so. `earlier` is of the model that training goes on from."""
    if len(records) < ENOUGH_RECORDS:
        return f"{len(records)} validation records are too few to judge a model by; that takes {ENOUGH_RECORDS}"
    if earlier and all(record.predicates is not None for record in records):
        known = set(earlier.labels.predicates)
        labelled = known & {name for record in records for name in record.predicates or ()}
        if 2 * len(labelled) < len(known):
            return f"The validation records have only {len(labelled)} of the model's {len(known)} predicates"
    return None


def validate(
    model: Model, records: Sequence[Record], graph_precision: float, kept: Thresholds | None
) -> tuple[Thresholds, dict[str, float]]:
    """The thresholds, which are chosen unless some are `kept`, and the scores at the one for best F1."""
    gold = list(map(stated_facts, records))
    scored = list(
        map(judged_facts, records, extract_records(records, Extractor(model, kept.best_f1 if kept else FLOOR)))
    )
    if kept:
        return kept, end_to_end(gold, [set(facts) for facts in scored])
    return choose_thresholds(gold, scored, graph_precision)
