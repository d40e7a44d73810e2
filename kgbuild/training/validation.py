"""Scoring a model on records, to choose its thresholds."""

from collections.abc import Sequence

from kgbuild.datasets.labelled import Record
from kgbuild.evaluation.metrics import FLOOR, choose_thresholds
from kgbuild.evaluation.records import extract, fact_of
from kgbuild.extraction.extractor import Extractor
from kgbuild.model.interface import Model
from kgbuild.model.manifest import Thresholds


def validate(model: Model, records: Sequence[Record], graph_precision: float) -> tuple[Thresholds, dict[str, float]]:
    predicted = extract([record.text for record in records], Extractor(model, FLOOR))
    scored = [{fact_of(item): item["score"] for item in items} for items in predicted]
    return choose_thresholds([{triple[:3] for triple in record.triples} for record in records], scored, graph_precision)
