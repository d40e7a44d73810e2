"""A recipe's records, and the batches of each epoch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from kgbuild.schema import Schema
from kgbuild.sentences import windows
from kgbuild.spelling import simplified
from kgbuild.training.augment import Sample, epoch_samples
from kgbuild.training.cmeie import Record, read_records, read_unlabelled, with_text
from kgbuild.training.recipe import Recipe

Batch = list[Sample]

_SORTED_TOGETHER = 400


@dataclass(frozen=True)
class TrainingData:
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


def load_data(recipe: Recipe, schema: Schema, folder: Path) -> TrainingData:
    def read(names: Sequence[str], complete: bool = True) -> list[Record]:
        return [_simplified(record) for name in names for record in read_records(folder / name, complete, schema)]

    validation = read([recipe.validation_file])
    held_out = {record.text for record in validation}
    stages = [
        read(stage.files)
        + read(stage.partial_files, complete=False)
        + [_simplified(record) for name in stage.unlabelled_files for record in read_unlabelled(folder / name)]
        for stage in recipe.stages
    ]
    return TrainingData(
        [[record for record in stage if record.text not in held_out] for stage in stages],
        validation,
        len(held_out & {record.text for stage in stages for record in stage}),
    )


def _simplified(record: Record) -> Record:
    """As the pipeline will show text to the model."""
    triples = tuple(t._replace(subject=simplified(t.subject), object=simplified(t.object)) for t in record.triples)
    return Record(simplified(record.text), triples, record.complete)


def parts_of(record: Record, max_chars: int) -> Iterator[Record]:
    """A record too long for the encoder goes in passages, each with the triples that it holds."""
    if len(record.text) <= max_chars:
        yield record
    else:
        for window in windows(record.text, 0, len(record.text), max_chars):
            yield with_text(record, record.text[window.start : window.end])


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
