"""`extract` and `evaluate`: records in and out in CMeIE's format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np

from kgbuild.components.annotations import findings
from kgbuild.components.runtime import shared_runtime
from kgbuild.errors import KgbuildError
from kgbuild.model.candidates import Mention, candidate_pairs
from kgbuild.model.decoding import likeliest_signature
from kgbuild.model.inference import Encoded, Model
from kgbuild.model.limits import MAX_PAIRS
from kgbuild.pipeline import Pipeline
from kgbuild.spelling import simplified
from kgbuild.training import metrics
from kgbuild.training.cmeie import Record, Triple

Item = dict[str, Any]
Names = tuple[str, str]
"""A subject and an object."""

_MOST_OCCURRENCES = 50


def _item(triple: Triple, score: float) -> Item:
    return {
        "subject": triple.subject,
        "subject_type": triple.subject_type,
        "predicate": triple.predicate,
        "object": {"@value": triple.object},
        "object_type": {"@value": triple.object_type},
        "score": score,
    }


def extract(texts: Sequence[str], pipeline: Pipeline, device: str) -> Iterator[list[Item]]:
    """Each text's triples, once each. One that the text both states and denies is listed both ways."""
    for text, doc in zip(texts, pipeline.build(device).pipe(texts), strict=True):
        best: dict[tuple[str, str, str, bool], Item] = {}
        for found in sorted(findings(doc), key=lambda found: (found.assertion != "affirmed", -found.score)):
            subject, obj = text[slice(*found.subject)], text[slice(*found.object)]
            triple = Triple(subject, found.predicate, obj, found.subject_type, found.object_type)
            item = _item(triple, found.score) | {"assertion": found.assertion}
            best.setdefault((subject, found.predicate, obj, found.assertion == "negated"), item)
        yield list(best.values())


def label_given_pairs(
    lines: Sequence[tuple[str, list[Names]]], pipeline: Pipeline, device: str
) -> Iterator[list[Item]]:
    """The published model's task: the best predicate for each pair of names, which come with no types."""
    for number, (text, pairs) in enumerate(lines, 1):
        if absent := [name for pair in pairs for name in pair if not name.strip() or name not in text]:
            raise KgbuildError(f"Record {number}: its text does not hold the name '{absent[0]}'.")
    model = shared_runtime(pipeline.model, device).model
    for text, pairs in lines:
        cuts = [_around(simplified(text), pair, model.max_chars) for pair in pairs]
        encoded = {passage.text: passage for passage in model.encode(list(dict.fromkeys(cuts)))}
        yield [_best_predicate(model, encoded[cut], pair) for cut, pair in zip(cuts, pairs, strict=True)]


def _occurrences(text: str, name: str) -> list[Mention]:
    matches = list(re.finditer(re.escape(simplified(name)), text))[:_MOST_OCCURRENCES]
    return [Mention(match.start(), match.end(), match[0], ()) for match in matches]


def _around(text: str, pair: Names, max_chars: int) -> str:
    """The whole text if it fits the encoder, and else what surrounds the two names where they are closest."""
    if len(text) <= max_chars:
        return text
    closest = min(
        product(*(_occurrences(text, name) for name in pair)), key=lambda two: abs(two[0].start - two[1].start)
    )
    first, second = sorted(closest)
    margin = max(0, max_chars - len(first.name) - len(second.name)) // 4
    head_end = min(first.end + margin, max(second.start - margin, 0))
    start = max(0, first.start - margin)
    return (text[start:head_end] + text[max(head_end, second.start - margin, start) : second.end + margin])[:max_chars]


def _best_predicate(model: Model, passage: Encoded, pair: Names) -> Item:
    subjects, objects = (
        model.guess_types(
            passage, [m for m in _occurrences(passage.text, name) if passage.pieces.covering(m.start, m.end)]
        )
        for name in pair
    )
    if not subjects or not objects:
        raise KgbuildError(
            f"The pair '{pair[0][:40]}', '{pair[1][:40]}' is too long for the model, or has no visible text."
        )
    # The head judges a pair beside its rivals, so the passage's other candidates go in too.
    given = {mention[:2] for mention in (*subjects, *objects)}
    mentions = [*subjects, *objects, *(m for m in model.find_mentions(passage) if m[:2] not in given)]
    asked = np.array(list(product(range(len(subjects)), range(len(subjects), len(subjects) + len(objects)))))
    pairs = np.concatenate([asked, candidate_pairs(mentions, model.schema, MAX_PAIRS)[0]])
    probabilities = model.pair_probabilities(passage, mentions, pairs)[: len(asked)].max(0)
    predicate = model.schema.predicates[int(probabilities.argmax())]
    allowed = model.schema.relations[predicate]
    types = likeliest_signature(subjects[0], objects[0], allowed) or next(
        (signature for signature in allowed if signature[0] in subjects[0].types), allowed[0]
    )
    return _item(Triple(pair[0], predicate, pair[1], *types), round(float(probabilities.max()), 4))


def score_end_to_end(records: Sequence[Record], predicted: Iterable[list[Item]]) -> dict[str, float]:
    given = [{(item["subject"], item["predicate"], item["object"]["@value"]) for item in items} for items in predicted]
    return metrics.end_to_end([{triple[:3] for triple in record.triples} for record in records], given)


def score_given_pairs(records: Sequence[Record], predicted: Iterable[list[Item]]) -> dict[str, float]:
    gold = [triple.predicate for record in records for triple in record.triples]
    return metrics.given_pairs(gold, [item["predicate"] for items in predicted for item in items])
