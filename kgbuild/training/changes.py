"""What a model gained and lost by going on: the edges that it gives before and after, on the same texts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from kgbuild.core.files import write_file
from kgbuild.core.json_text import to_json
from kgbuild.core.terminal import say
from kgbuild.datasets.labelled import Record, split_headings
from kgbuild.datasets.reading import unlabelled
from kgbuild.evaluation.metrics import Fact
from kgbuild.evaluation.records import extract_records, fact_of, stated_facts
from kgbuild.extraction.pipeline import load_pipeline
from kgbuild.model.loading import open_model
from kgbuild.training.data.records import TrainingData
from kgbuild.training.reports import add_to_card

CHANGES = "changes.jsonl"
_MOST_RECORDS = 300
_SHOWN = 3


class _Reading(NamedTuple):
    record: Record
    before: set[Fact]
    after: set[Fact]

    @property
    def wrong(self) -> set[Fact]:
        """Of what either model gives, the triples that the record rules out."""
        record = self.record
        ruled_out = {triple[:3] for triple in (*record.rejected, *(t for t in record.triples if t.denied))}
        labelled = (f for f in self.before | self.after if record.predicates is None or f[1] in record.predicates)
        return ruled_out.union(labelled if record.complete else ()) - stated_facts(record)


def report_changes(start: Path, out: Path, data: TrainingData, watched: Sequence[str], device: str) -> None:
    taught = [record for record in data.records if not record.is_unlabelled]
    groups = {
        "training": Random(0).sample(taught, _MOST_RECORDS) if len(taught) > _MOST_RECORDS else taught,
        "validation": data.validation[:_MOST_RECORDS],
        "other": list(map(unlabelled, watched)),
    }
    before, after = (_edges(folder, list(groups.values()), device) for folder in (start, out))
    readings = {
        name: list(map(_Reading, records, *both))
        for (name, records), *both in zip(groups.items(), before, after, strict=True)
    }
    lines = [_on_labelled(name, readings[name]) for name in ("training", "validation") if readings[name]]
    summary, *examples = _on_other_text(readings["other"])
    changes = (change for name, own in readings.items() for reading in own for change in _changes(name, reading))
    write_file(out / CHANGES, "".join(f"{to_json(change)}\n" for change in changes))
    add_to_card(out, f"Changes from `{start.name}`", [*(f"- {line}" for line in (*lines, summary))])
    say("\n".join([f"Compared with {start.name}:", *(f"  {line}" for line in (*lines, summary, *examples))]))
    say(f"{out / CHANGES} lists every edge that was gained or lost.")
    if _misses_more_than(0.5, [(stated_facts(one.record), one.after) for one in readings["training"]]):
        say("Warning: over half of the training facts are not found. Raise the recipe's epochs, or leave them out.")
    if _misses_more_than(0.1, [(one.before, one.after) for one in readings["other"]]):
        say("Warning: over a tenth of the earlier edges are lost. If they were right, raise the recipe's replay share.")


def _misses_more_than(share: float, wanted_and_found: Sequence[tuple[set[Fact], set[Fact]]]) -> bool:
    n_missed = sum(len(wanted - found) for wanted, found in wanted_and_found)
    return n_missed > share * sum(len(wanted) for wanted, _ in wanted_and_found)


def _edges(folder: Path, groups: list[list[Record]], device: str) -> list[list[set[Fact]]]:
    """As `kgbuild run` gives them by default."""
    pipeline = load_pipeline(model=str(folder.resolve()))
    extractor = pipeline.extractor(open_model(folder, device), pipeline.manifest.thresholds.graph)
    outlined = ([replace(one, body_start=len(split_headings(one.text)[0])) for one in records] for records in groups)
    return [
        [{fact_of(item) for item in items if item["assertion"] != "negated"} for items in found]
        for found in (extract_records(records, extractor) for records in outlined)
    ]


def _on_labelled(name: str, readings: Sequence[_Reading]) -> str:
    stated = [stated_facts(reading.record) for reading in readings]
    wrong = [reading.wrong for reading in readings]

    def counts(facts: list[set[Fact]]) -> str:
        before = sum(len(own & reading.before) for own, reading in zip(facts, readings, strict=True))
        after = sum(len(own & reading.after) for own, reading in zip(facts, readings, strict=True))
        return f"{before:,} → {after:,}"

    found = f"facts found {counts(stated)} of {sum(map(len, stated)):,}"
    return f"On {len(readings):,} {name} records: {found}; wrong edges {counts(wrong)}."


def _on_other_text(readings: Sequence[_Reading]) -> list[str]:
    """A summary, and then some of the edges."""
    lost = [fact for reading in readings for fact in sorted(reading.before - reading.after)]
    gained = [fact for reading in readings for fact in sorted(reading.after - reading.before)]
    n_before = sum(len(reading.before) for reading in readings)
    share = f" ({1 - len(lost) / n_before:.0%})" if n_before else ""
    lines = [
        f"On {len(readings):,} passages that it was not trained on: {n_before - len(lost):,} of {n_before:,} edges "
        f"kept{share}, {len(lost):,} lost, {len(gained):,} gained."
    ]
    for word, facts in (("Lost", lost), ("Gained", gained)):
        for predicate, count in Counter(fact[1] for fact in facts).most_common(_SHOWN):
            example = next(fact for fact in facts if fact[1] == predicate)
            lines.append(f"  {word} {count:,} of {predicate}, such as {' '.join(example)}")
    return lines


def _changes(group: str, reading: _Reading) -> Iterator[dict[str, str]]:
    for fact in sorted(reading.before ^ reading.after):
        change = {"change": "gained" if fact in reading.after else "lost", "on": group}
        yield change | dict(zip(("subject", "predicate", "object"), fact, strict=True)) | {"text": reading.record.text}
