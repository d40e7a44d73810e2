"""Training texts that look more like documents than labelled records do.

A record nearly always has one subject and at least one triple. Trained on those alone, a model gives
every drug to every disease in sight, and finds something in every passage.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from kgbuild.datasets.labelled import Record, Sample, by_name, with_text
from kgbuild.training.augmentation.joining import SENTENCE, joined, joined_sentences, parallel_clauses, unrelated
from kgbuild.training.augmentation.rewriting import (
    NameSwapper,
    has_many_headings,
    move_topic,
    split_topic,
    vary_headings,
)
from kgbuild.training.recipe import Augmentation

_LONGEST_JOINED = 260


def epoch_samples(
    records: Sequence[Record], shares: Augmentation, max_chars: int, random: Random, swapper: NameSwapper | None = None
) -> list[Sample]:
    """Every record once, alone or joined to another, and the made-up samples that `shares` asks for."""
    varied = [*records, *_repeats(records, shares.rare_predicates, random)]
    for rewrite, share in (
        (swapper, shares.other_names),
        (vary_headings, shares.other_headings),
        (move_topic, shares.move_topic),
    ):
        varied = [rewrite(record, random) if rewrite and random.random() < share else record for record in varied]
    random.shuffle(varied)
    n_joined = int(len(varied) * shares.join) // 2 * 2
    samples: list[Sample] = [(record,) for record in varied[n_joined:]]
    for one, other in zip(varied[:n_joined:2], varied[1:n_joined:2], strict=True):
        fits = len(one.text) + len(other.text) < min(_LONGEST_JOINED, max_chars - 2)
        joinable = fits and unrelated(one, other) and _stands_alone(other)
        samples += [joined([one, other], random)] if joinable else [(one,), (other,)]

    complete = [by_name(record) for record in records if record.complete]
    samples += joined_sentences(complete, int(len(complete) * shares.joined_sentences), random)
    samples += parallel_clauses(complete, int(len(complete) * shares.parallel_clauses), random)
    empty = [passage for record in complete for passage in _empty_passages(record)]
    samples += [
        (passage,) for passage in random.sample(empty, min(len(empty), int(len(complete) * shares.empty_passages)))
    ]
    return [sample for sample in samples if sum(len(part.text) for part in sample) <= max_chars]


def _stands_alone(record: Record) -> bool:
    """A text with no subject of its own would be about the one before it. A path of headings starts a passage."""
    return bool(record.triples or split_topic(record)[0]) and not has_many_headings(record)


def _repeats(records: Sequence[Record], rare_share: float, random: Random) -> list[Record]:
    """Repeat-factor sampling (Gupta et al. 2019): a predicate four times too rare is shown twice as often."""
    predicates = [{triple.predicate for triple in record.triples} for record in records]
    counts = Counter(predicate for stated in predicates for predicate in stated)
    repeats = []
    for record, stated in zip(records, predicates, strict=True):
        if stated and (times := (rare_share * len(records) / min(counts[name] for name in stated)) ** 0.5) > 1:
            repeats += [record] * int(times - 1 + random.random())
    return repeats


def _empty_passages(record: Record) -> list[Record]:
    """The record's sentences that state nothing, under its topic. Several headings may state something themselves."""
    topic, body = split_topic(record)
    return [
        with_text(replace(record, triples=()), f"{topic}@{sentence}" if topic else sentence)
        for sentence in SENTENCE.findall("" if has_many_headings(record) else body)
        if len(sentence) > 6
        and not any(t.object in sentence or (t.subject != topic and t.subject in sentence) for t in record.triples)
        and (topic or not any(t.subject in sentence for t in record.triples))
    ]
