"""Unrelated statements read as one text. They teach that each object has its own subject."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from kgbuild.core.batching import grouped
from kgbuild.core.meanings import bundled_meanings
from kgbuild.datasets.labelled import Record, Sample, split_headings, with_text
from kgbuild.training.augmentation.rewriting import has_many_headings, led_by, split_topic, with_names

SENTENCE = re.compile(r"[^。]+。?")
_CLAUSE = re.compile(r"[^。；，]+[。；，]?")
_JOINTS = ("。", "。", "。 ", "；", "；", "，", "，", "，而", "，但", "；而")
_LONGEST_SENTENCE, _LONGEST_CLAUSE = 120, 45


def unrelated(one: Record, other: Record) -> bool:
    return not any(
        triple.subject in second.text for first, second in ((one, other), (other, one)) for triple in first.triples
    )


def joined(records: Sequence[Record], random: Random) -> Sample:
    leading = [replace(record, text=record.text.rstrip("。；， ") + random.choice(_JOINTS)) for record in records[:-1]]
    return (*leading, records[-1])


def joined_sentences(records: Sequence[Record], count: int, random: Random) -> list[Sample]:
    """A sentence under its headings, and then one that names another subject, with no heading of its own."""
    sentences = [sentence for record in records for sentence in _stating_sentences(record)]
    followers = [bare for sentence in sentences if (bare := _without_headings(sentence, random))]
    if not followers:
        return []
    drawn = zip(random.choices(sentences + followers, k=count), random.choices(followers, k=count), strict=True)
    return [joined(two, random) for two in drawn if unrelated(*two)]


def _stating_sentences(record: Record) -> Iterator[Record]:
    """Under the record's headings. Not one that names an object whose subject is in another sentence."""
    headings, body = split_headings(record.text)
    # The words that deny or forbid may lie in another sentence.
    bans = bundled_meanings().predicates_with("forbids")
    if len(SENTENCE.findall(body)) > 1 and any(t.denied or t.predicate in bans for t in record.triples):
        return
    for sentence in SENTENCE.findall(body.replace(headings, "")):
        alone = with_text(record, headings + sentence)
        stated = [triple for triple in record.triples if triple.object in sentence]
        if stated and len(sentence) <= _LONGEST_SENTENCE and set(stated) <= set(alone.triples):
            yield alone


def _without_headings(sentence: Record, random: Random) -> Record | None:
    """None if it needs them."""
    headings, body = split_headings(sentence.text)
    stated = [triple for triple in sentence.triples if triple.object in body or triple.subject in body]
    if all(triple.subject in body and triple.object in body for triple in stated):
        return with_text(sentence, body)
    if headings[:-1] in {triple.subject for triple in stated}:
        return with_text(sentence, led_by(headings[:-1], body, random))
    return None


def parallel_clauses(records: Sequence[Record], count: int, random: Random) -> list[Sample]:
    """Two or three short statements with one predicate in one sentence, often in the very same words."""
    statements = [short for record in records for short in _short_statements(record, random)]
    by_predicate = grouped(statements, lambda statement: statement.triples[0].predicate)
    samples = []
    for first in random.choices(statements, k=count) if statements else []:
        parts = [first]
        for other in random.choices(by_predicate[first.triples[0].predicate], k=random.choice((1, 1, 1, 2))):
            part = _with_names_of(first, other) if random.random() < 0.5 else other
            if part.triples and all(unrelated(part, earlier) for earlier in parts):
                parts.append(part)
        if len(parts) > 1:
            random.shuffle(parts)
            samples.append(joined(parts, random))
    return samples


def _short_statements(record: Record, random: Random) -> list[Record]:
    """Runs of up to three clauses that state something about one subject, and name no other."""
    # Of several headings, one may give the sense (禁忌), so none is made the start of a clause.
    topic, body = ("", split_headings(record.text)[1]) if has_many_headings(record) else split_topic(record)
    subjects = {triple.subject for triple in record.triples}
    found = []
    for sentence in SENTENCE.findall(body):
        clauses = _CLAUSE.findall(sentence)
        for start in range(len(clauses)):
            for end in range(start + 1, min(start + 3, len(clauses)) + 1):
                text = "".join(clauses[start:end])
                text = led_by(topic, text, random) if topic not in text else text.lstrip("#* ")
                short = with_text(record, text)
                if short.triples and len(text) <= _LONGEST_CLAUSE and "#" not in text:
                    # The words that deny a fact may lie in another clause.
                    if sum(name in text for name in subjects) == 1 and not any(t.denied for t in short.triples):
                        found.append(short)
                    break
    return found


def _with_names_of(wording: Record, donor: Record) -> Record:
    """`wording` with the donor's subject, and as many of its objects as fit."""
    lead = wording.triples[0]
    ours, theirs = ([t.object for t in record.triples if t.predicate == lead.predicate] for record in (wording, donor))
    return with_names(wording, dict(zip(ours, theirs, strict=False)) | {lead.subject: donor.triples[0].subject})
