"""A recipe's records, and the batches of each epoch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

from kgbuild.core.errors import KgbuildError
from kgbuild.core.schema import Schema
from kgbuild.datasets.labelled import Record, cut
from kgbuild.datasets.reading import read_records, read_unlabelled
from kgbuild.model.limits import PASSAGE_CHARS
from kgbuild.text.sentences import windows
from kgbuild.text.spelling import simplified
from kgbuild.training.augment import Sample, epoch_samples
from kgbuild.training.derived_schema import derive_schema
from kgbuild.training.recipe import Recipe

Batch = list[Sample]

_SORTED_TOGETHER = 400
_MOST_SET_ASIDE = 500


@dataclass(frozen=True)
class TrainingData:
    schema: Schema
    stages: list[list[Record]]
    validation: list[Record]
    n_held_out: int
    """Training records that were left out because the validation file has their text."""

    @property
    def records(self) -> list[Record]:
        return list(dict.fromkeys(record for stage in self.stages for record in stage))

    def epochs(self, recipe: Recipe, max_chars: int) -> list[list[Batch]]:
        random = Random(recipe.seed)
        pools = [[part for record in stage for part in parts_of(record, max_chars)] for stage in self.stages]
        return [
            _batches(epoch_samples(pool, recipe.augmentation, max_chars, random), recipe.batch_pieces, random)
            for stage, pool in zip(recipe.stages, pools, strict=True)
            for _ in range(stage.epochs)
        ]


def load_data(recipe: Recipe, schema: Schema | None, folder: Path) -> TrainingData:
    @cache
    def labelled(name: str) -> list[Record]:
        return list(map(_simplified, read_records(folder / name, schema)))

    stages = [
        [record for name in stage.files for record in labelled(name)]
        + [replace(record, complete=False) for name in stage.partial_files for record in labelled(name)]
        + [_simplified(record) for name in stage.unlabelled_files for record in read_unlabelled(folder / name)]
        for stage in recipe.stages
    ]
    records = [record for stage in stages for record in stage]
    validation = labelled(recipe.validation_file) if recipe.validation_file else _set_aside(records, recipe.seed)
    held_out = {record.text for record in validation}
    kept = [[record for record in stage if record.text not in held_out] for stage in stages]
    if not all(kept):
        raise KgbuildError("A stage of the recipe has no records other than those to validate on.")
    n_held_out = len(held_out & {record.text for record in records}) if recipe.validation_file else 0
    return TrainingData(schema or derive_schema(records), kept, validation, n_held_out)


def _set_aside(records: Sequence[Record], seed: int) -> list[Record]:
    complete = list({record.text: record for record in records if record.complete}.values())
    return Random(seed).sample(complete, min(max(1, len(complete) // 10), _MOST_SET_ASIDE))


def _simplified(record: Record) -> Record:
    """As the pipeline will show text to the model."""
    triples = tuple(t._replace(subject=simplified(t.subject), object=simplified(t.object)) for t in record.triples)
    entities = tuple(entity._replace(name=simplified(entity.name)) for entity in record.entities)
    return replace(record, text=simplified(record.text), triples=triples, entities=entities)


def parts_of(record: Record, max_chars: int) -> Iterator[Record]:
    """A record too long for the encoder goes in passages, each with the triples that it holds."""
    if len(record.text) <= max_chars:
        yield record
    else:
        for window in windows(record.text, 0, len(record.text), min(max_chars, PASSAGE_CHARS)):
            yield cut(record, window.start, window.end)


def _batches(samples: list[Sample], batch_pieces: int, random: Random) -> list[Batch]:
    """Samples of like length go together, to waste little on padding. Characters stand in for pieces."""

    def length(sample: Sample) -> int:
        return sum(len(part.text) for part in sample)

    random.shuffle(samples)
    batches: list[Batch] = []
    for start in range(0, len(samples), _SORTED_TOGETHER):
        batches.append([])
        for sample in sorted(samples[start : start + _SORTED_TOGETHER], key=length):
            if batches[-1] and length(sample) * (len(batches[-1]) + 1) > batch_pieces:
                batches.append([])
            batches[-1].append(sample)
    random.shuffle(batches)
    return batches
