"""Training texts that look more like documents than CMeIE's records do.

A record nearly always has one subject and at least one triple. Trained on those alone, a model gives
every drug to every disease in sight, and finds something in every passage.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from kgbuild.datasets.labelled import Record, by_name, with_text
from kgbuild.training.recipe import Augmentation

Sample = tuple[Record, ...]
"""Records whose texts are read as one. No relation holds from one of them to another."""

_JOINTS = ("。", "。", "。 ", "；", "；", "，", "，", "，而", "，但", "；而")
_TOPIC = re.compile(r"([^@。，]{1,30})@")
_SENTENCE = re.compile(r"[^。]+。?")
_CLAUSE = re.compile(r"[^。；，]+[。；，]?")
_LONGEST_JOINED, _LONGEST_CLAUSE = 260, 45


def epoch_samples(records: Sequence[Record], shares: Augmentation, max_chars: int, random: Random) -> list[Sample]:
    """Every record once, alone or joined to another, and the made-up samples that `shares` asks for."""
    shown = [*records, *_repeats(records, shares.rare_predicates, random)]
    varied = [
        _move_topic(by_name(record), random) if random.random() < shares.move_topic else record for record in shown
    ]
    random.shuffle(varied)
    n_joined = int(len(varied) * shares.join) // 2 * 2
    samples: list[Sample] = [(record,) for record in varied[n_joined:]]
    for one, other in zip(varied[:n_joined:2], varied[1:n_joined:2], strict=True):
        fits = len(one.text) + len(other.text) < min(_LONGEST_JOINED, max_chars - 2)
        samples += [_joined([one, other], random)] if fits and unrelated(one, other) else [(one,), (other,)]

    complete = [by_name(record) for record in records if record.complete]
    samples += _parallel_clauses(complete, int(len(complete) * shares.parallel_clauses), random)
    empty = [passage for record in complete for passage in _empty_passages(record)]
    samples += [
        (passage,) for passage in random.sample(empty, min(len(empty), int(len(complete) * shares.empty_passages)))
    ]
    return [sample for sample in samples if sum(len(part.text) for part in sample) <= max_chars]


def _repeats(records: Sequence[Record], rare_share: float, random: Random) -> list[Record]:
    """Repeat-factor sampling (Gupta et al. 2019): a predicate four times too rare is shown twice as often."""
    predicates = [{triple.predicate for triple in record.triples} for record in records]
    counts = Counter(predicate for stated in predicates for predicate in stated)
    repeats = []
    for record, stated in zip(records, predicates, strict=True):
        if stated and (times := (rare_share * len(records) / min(counts[name] for name in stated)) ** 0.5) > 1:
            repeats += [record] * int(times - 1 + random.random())
    return repeats


def _split_topic(record: Record) -> tuple[str, str]:
    match = _TOPIC.match(record.text)
    return (match[1], record.text.replace(match[0], "")) if match else ("", record.text)


def _move_topic(record: Record, random: Random) -> Record:
    """Drop the `topic@` prefix, or work it into the text, or give one to a record that has none."""
    topic, body = _split_topic(record)
    if not topic:
        leading = [triple.subject for triple in record.triples if triple.subject_type != triple.object_type]
        return replace(record, text=f"{leading[0]}@{body}") if len(set(leading)) == 1 else record
    if topic in body:
        return with_text(record, body)
    return with_text(record, _led_by(topic, body, random))


def _led_by(topic: str, text: str, random: Random) -> str:
    """`text` with `topic` as its first words. A subheading, marked by #, cannot run on from them."""
    glue = ("：", " ") if text.lstrip().startswith("#") else ("", "", "", "：", " ", "的")
    return topic + random.choice(glue) + text.lstrip("#* ")


def unrelated(one: Record, other: Record) -> bool:
    return not any(
        triple.subject in second.text for first, second in ((one, other), (other, one)) for triple in first.triples
    )


def _joined(records: Sequence[Record], random: Random) -> Sample:
    leading = [replace(record, text=record.text.rstrip("。；， ") + random.choice(_JOINTS)) for record in records[:-1]]
    return (*leading, records[-1])


def _short_statements(record: Record, random: Random) -> list[Record]:
    """Runs of up to three clauses that state something about one subject, and name no other."""
    topic, body = _split_topic(record)
    subjects = {triple.subject for triple in record.triples}
    found = []
    for sentence in _SENTENCE.findall(body):
        clauses = _CLAUSE.findall(sentence)
        for start in range(len(clauses)):
            for end in range(start + 1, min(start + 3, len(clauses)) + 1):
                text = "".join(clauses[start:end])
                text = _led_by(topic, text, random) if topic not in text else text.lstrip("#* ")
                short = with_text(record, text)
                if short.triples and len(text) <= _LONGEST_CLAUSE and "#" not in text:
                    if sum(name in text for name in subjects) == 1:
                        found.append(short)
                    break
    return found


def _parallel_clauses(records: Sequence[Record], count: int, random: Random) -> list[Sample]:
    """Two or three short statements with one predicate in one sentence, often in the very same words."""
    by_predicate = defaultdict(list)
    statements = [short for record in records for short in _short_statements(record, random)]
    for statement in statements:
        by_predicate[statement.triples[0].predicate].append(statement)
    samples = []
    for first in random.choices(statements, k=count) if statements else []:
        parts = [first]
        for other in random.choices(by_predicate[first.triples[0].predicate], k=random.choice((1, 1, 1, 2))):
            part = _with_names_of(first, other) if random.random() < 0.5 else other
            if part.triples and all(unrelated(part, earlier) for earlier in parts):
                parts.append(part)
        if len(parts) > 1:
            random.shuffle(parts)
            samples.append(_joined(parts, random))
    return samples


def _with_names_of(wording: Record, donor: Record) -> Record:
    """`wording` with the donor's subject, and as many of its objects as fit."""
    lead = wording.triples[0]
    ours, theirs = ([t.object for t in record.triples if t.predicate == lead.predicate] for record in (wording, donor))
    names = dict(zip(ours, theirs, strict=False)) | {lead.subject: donor.triples[0].subject}
    every_name = {name for triple in wording.triples for name in (triple.subject, triple.object)}
    pattern = "|".join(map(re.escape, sorted(every_name, key=lambda name: (-len(name), name))))
    triples = tuple(
        t._replace(subject=names.get(t.subject, t.subject), object=names.get(t.object, t.object))
        for t in wording.triples
    )
    text = re.sub(pattern, lambda match: names.get(match[0], match[0]), wording.text)
    return with_text(replace(wording, triples=triples), text)


def _empty_passages(record: Record) -> list[Record]:
    """The record's sentences that state nothing, under its topic."""
    topic, body = _split_topic(record)
    return [
        with_text(replace(record, triples=()), f"{topic}@{sentence}" if topic else sentence)
        for sentence in _SENTENCE.findall(body)
        if len(sentence) > 6
        and not any(t.object in sentence or (t.subject != topic and t.subject in sentence) for t in record.triples)
        and (topic or not any(t.subject in sentence for t in record.triples))
    ]
