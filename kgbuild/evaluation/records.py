"""`extract` and `evaluate`: records in and out in CMeIE's format."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from kgbuild.datasets.labelled import Record, Triple
from kgbuild.documents.excerpts import outlined
from kgbuild.evaluation import metrics
from kgbuild.evaluation.given_pairs import Names, name_relations
from kgbuild.extraction.extractor import Extractor

Item = dict[str, Any]


def _item(triple: Triple, score: float) -> Item:
    return {
        "subject": triple.subject,
        "subject_type": triple.subject_type,
        "predicate": triple.predicate,
        "object": {"@value": triple.object},
        "object_type": {"@value": triple.object_type},
        "score": score,
    }


def fact_of(item: Item) -> metrics.Fact:
    return item["subject"], item["predicate"], item["object"]["@value"]


def extract(texts: Sequence[str], extractor: Extractor) -> Iterator[list[Item]]:
    """Each text's triples, once each. One that the text both states and denies is listed both ways."""
    for text, analysis in zip(
        texts, replace(extractor, keeps_at_signs=True).analyse(map(outlined, texts)), strict=True
    ):
        best: dict[tuple[str, str, str, bool], Item] = {}
        for found in sorted(analysis.findings, key=lambda found: (found.assertion != "affirmed", -found.score)):
            subject, obj = text[slice(*found.subject)], text[slice(*found.object)]
            triple = Triple(subject, found.predicate, obj, found.subject_type, found.object_type)
            item = _item(triple, found.score) | {"assertion": found.assertion}
            best.setdefault((subject, found.predicate, obj, found.assertion == "negated"), item)
        yield list(best.values())


def label_given_pairs(lines: Sequence[tuple[str, list[Names]]], extractor: Extractor) -> Iterator[list[Item]]:
    for answers in name_relations(lines, extractor):
        yield [_item(*answer) for answer in answers]


def score_end_to_end(records: Sequence[Record], predicted: Iterable[list[Item]]) -> dict[str, float]:
    given = [set(map(fact_of, items)) for items in predicted]
    return metrics.end_to_end([{triple[:3] for triple in record.triples} for record in records], given)


def score_given_pairs(records: Sequence[Record], predicted: Iterable[list[Item]]) -> dict[str, float]:
    gold = [triple.predicate for record in records for triple in record.triples]
    return metrics.given_pairs(gold, [item["predicate"] for items in predicted for item in items])
