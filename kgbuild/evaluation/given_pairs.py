"""The published model's task: the best predicate for each given pair of names, which come with no types."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, product

import numpy as np
from numpy.typing import NDArray

from kgbuild.core.batching import batches_of
from kgbuild.core.errors import KgbuildError
from kgbuild.datasets.labelled import Triple
from kgbuild.extraction.extractor import Extractor
from kgbuild.model.candidates import Candidates, Mention, candidate_pairs
from kgbuild.model.decoding import likeliest_signature
from kgbuild.model.interface import Encoded, Model
from kgbuild.model.limits import MAX_PAIRS
from kgbuild.text.spelling import simplified

Names = tuple[str, str]
"""A subject and an object."""

_MOST_OCCURRENCES = 50


def name_relations(
    lines: Sequence[tuple[str, list[Names]]], extractor: Extractor, among: Collection[str] | None = None
) -> Iterator[list[tuple[Triple, float]]]:
    """For each text, each pair's triple and its score. `among` are the predicates to choose from, if not all."""
    for number, (text, pairs) in enumerate(lines, 1):
        if absent := [name for pair in pairs for name in pair if not name.strip() or name not in text]:
            raise KgbuildError(f"Record {number}: its text does not hold the name '{absent[0]}'.")
    model, offered = extractor.model, (extractor.schema or extractor.model.schema).predicates
    wanted = np.array([name in offered and (among is None or name in among) for name in model.schema.predicates])
    if lines and among and not wanted.any():
        raise KgbuildError(f"The model has none of the records' predicates, such as '{min(among)}'.")
    by_passage = [defaultdict[str, list[Names]](list) for _ in lines]
    for (text, pairs), own in zip(lines, by_passage, strict=True):
        for pair in pairs:
            own[_around(simplified(text), pair, model.max_chars)].append(pair)
    batches = batches_of((passage for own in by_passage for passage in own), len, model.batch_chars)
    encoded = chain.from_iterable(map(model.encode, batches))
    for (_, pairs), own in zip(lines, by_passage, strict=True):
        answers = dict(answer for group in own.values() for answer in _answers(model, next(encoded), group, wanted))
        yield [answers[pair] for pair in pairs]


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


def _answers(
    model: Model, passage: Encoded, pairs: list[Names], wanted: NDArray[np.bool_]
) -> Iterator[tuple[Names, tuple[Triple, float]]]:
    visible = {
        name: [m for m in _occurrences(passage.text, name) if passage.pieces.covering(m.start, m.end)]
        for pair in pairs
        for name in pair
    }
    if unseen := [name for name, mentions in visible.items() if not mentions]:
        raise KgbuildError(f"The name '{unseen[0][:40]}' is too long for the model, or has no visible text.")
    given = model.guess_types(passage, list(dict.fromkeys(m for mentions in visible.values() for m in mentions)))
    rows = {mention[:2]: row for row, mention in enumerate(given)}
    asked = {pair: list(product(*([rows[m[:2]] for m in visible[name]] for name in pair))) for pair in pairs}
    # The head judges a pair beside its rivals, so the passage's other candidates go in too.
    mentions = given + [mention for mention in model.find_mentions([passage])[0] if mention[:2] not in rows]
    rivals = map(tuple, candidate_pairs(mentions, model.schema, MAX_PAIRS)[0].tolist())
    scored = list(dict.fromkeys([*(one for own in asked.values() for one in own), *rivals]))
    (scores,) = model.score_pairs([passage], [Candidates(mentions, np.array(scored))], min_score=0)
    probabilities = dict(zip(scored, scores.score.reshape(len(scored), -1), strict=True))
    for pair, own in asked.items():
        best = np.where(wanted, np.max([probabilities[one] for one in own], axis=0), -1)
        predicate, (subject, obj) = model.schema.predicates[int(best.argmax())], (given[row] for row in own[0])
        allowed = model.schema.relations[predicate]
        types = likeliest_signature(subject, obj, allowed) or next(
            (signature for signature in allowed if signature[0] in subject.types), allowed[0]
        )
        yield pair, (Triple(pair[0], predicate, pair[1], *types), round(float(best.max()), 4))
