"""`extract` and `evaluate`: records in and out in CMeIE's format."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from kgbuild.datasets.labelled import Qualifier, Record, Triple, kinds_in, predicates_in
from kgbuild.documents.excerpts import Block, OutlinedText, outlined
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
        "qualifiers": [qualifier._asdict() for qualifier in triple.qualifiers],
    }


def fact_of(item: Item) -> metrics.Fact:
    return item["subject"], item["predicate"], item["object"]["@value"]


def extract(texts: Sequence[str], extractor: Extractor) -> Iterator[list[Item]]:
    """Each text's triples, once for each way in which it states or denies them."""
    return _extract(list(map(outlined, texts)), extractor)


def _extract(sources: Sequence[OutlinedText], extractor: Extractor) -> Iterator[list[Item]]:
    for (text, _), analysis in zip(sources, replace(extractor, keeps_at_signs=True).analyse(sources), strict=True):
        best: dict[tuple[str, str, str, bool, frozenset[Qualifier]], Item] = {}
        for found in sorted(analysis.findings, key=lambda found: (found.assertion != "affirmed", -found.score)):
            subject, obj = text[slice(*found.subject)], text[slice(*found.object)]
            qualifiers = tuple(Qualifier(one.kind, text[slice(*one.place)]) for one in found.qualifiers)
            triple = Triple(subject, found.predicate, obj, found.subject_type, found.object_type, qualifiers=qualifiers)
            item = _item(triple, found.score) | {"assertion": found.assertion}
            best.setdefault((subject, found.predicate, obj, found.assertion == "negated", frozenset(qualifiers)), item)
        yield list(best.values())


def extract_records(records: Sequence[Record], extractor: Extractor) -> Iterator[list[Item]]:
    """Like `extract`, but a record whose format has headings is read as a document with them would be."""
    return _extract([_under_headings(one) if one.body_start else outlined(one.text) for one in records], extractor)


def _under_headings(record: Record) -> OutlinedText:
    titles = [match.span() for match in re.finditer("[^@]+", record.text[: record.body_start])]
    blocks = [Block(*title, titles[:depth]) for depth, title in enumerate(titles, 1)]
    return OutlinedText(record.text, [*blocks, Block(record.body_start, len(record.text), titles)])


def label_given_pairs(
    lines: Sequence[tuple[str, list[Names]]], extractor: Extractor, among: Collection[str] | None = None
) -> Iterator[list[Item]]:
    for answers in name_relations(lines, extractor, among):
        yield [_item(*answer) for answer in answers]


def stated_facts(record: Record) -> set[metrics.Fact]:
    return {triple[:3] for triple in record.triples if not triple.denied}


def judged_facts(record: Record, items: Iterable[Item]) -> dict[metrics.Fact, float]:
    """With their scores, those of a model's triples that the record can tell to be right or wrong."""
    listed = {triple[:3] for triple in (*record.triples, *record.rejected)}
    return {
        fact_of(item): item["score"]
        for item in sorted(items, key=lambda item: item["score"])
        if record.predicates is None or item["predicate"] in record.predicates
        if record.complete or fact_of(item) in listed
        if not (record.labels_denials and item["assertion"] == "negated")
    }


def score_end_to_end(records: Sequence[Record], predicted: Iterable[list[Item]]) -> dict[str, float]:
    """Of the predicates and the kinds of qualifier that the records have. They say nothing of others."""
    labelled, kinds, predicted = predicates_in(records) or None, kinds_in(records), list(predicted)
    given = [
        set(judged_facts(replace(record, predicates=labelled), items))
        for record, items in zip(records, predicted, strict=True)
    ]
    scores = metrics.end_to_end(list(map(stated_facts, records)), given)
    if not kinds:
        return scores
    right = [stated_facts(record) & facts for record, facts in zip(records, given, strict=True)]
    of_qualifiers = metrics.end_to_end(
        [
            {
                (*t[:3], *qualifier)
                for t in record.triples
                if t[:3] in facts and not t.denied
                for qualifier in t.qualifiers
            }
            for record, facts in zip(records, right, strict=True)
        ],
        [_given_qualifiers(items, facts, kinds) for items, facts in zip(predicted, right, strict=True)],
    )
    return scores | {f"qualifier_{name}": value for name, value in of_qualifiers.items()}


def _given_qualifiers(items: list[Item], facts: set[metrics.Fact], kinds: Collection[str]) -> set[tuple[str, ...]]:
    return {
        (*fact_of(item), qualifier["kind"], qualifier["text"])
        for item in items
        if fact_of(item) in facts and item["assertion"] != "negated"
        for qualifier in item["qualifiers"]
        if qualifier["kind"] in kinds
    }


def score_given_pairs(records: Sequence[Record], predicted: Iterable[list[Item]]) -> dict[str, float]:
    gold = [triple.predicate for record in records for triple in record.triples]
    return metrics.given_pairs(gold, [item["predicate"] for items in predicted for item in items])
