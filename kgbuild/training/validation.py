"""Scoring a model on records, to choose its thresholds."""

from collections.abc import Sequence

from kgbuild.datasets.labelled import Record
from kgbuild.evaluation.metrics import FLOOR, Fact, choose_thresholds
from kgbuild.model.candidates import candidate_pairs
from kgbuild.model.decoding import decode_links
from kgbuild.model.inference import Model
from kgbuild.model.limits import MAX_PAIRS
from kgbuild.model.manifest import Thresholds
from kgbuild.training.data import parts_of

_RECORDS_AT_ONCE = 200


def validate(model: Model, records: Sequence[Record], graph_precision: float) -> tuple[Thresholds, dict[str, float]]:
    parts = [(n, part.text) for n, record in enumerate(records) for part in parts_of(record, model.max_chars)]
    scored: list[dict[Fact, float]] = [{} for _ in records]
    for start in range(0, len(parts), _RECORDS_AT_ONCE):
        numbers, texts = zip(*parts[start : start + _RECORDS_AT_ONCE], strict=True)
        for number, passage in zip(numbers, model.encode(texts), strict=True):
            mentions = model.find_mentions(passage)
            pairs, _ = candidate_pairs(mentions, model.schema, MAX_PAIRS)
            probabilities = model.pair_probabilities(passage, mentions, pairs)
            for link in decode_links(mentions, pairs, probabilities, model.schema.predicates, model.schema, FLOOR):
                fact = (link.subject.name, link.predicate, link.object.name)
                scored[number][fact] = max(link.score, scored[number].get(fact, 0))
    return choose_thresholds([{triple[:3] for triple in record.triples} for record in records], scored, graph_precision)
