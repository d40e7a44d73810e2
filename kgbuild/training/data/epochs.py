"""The batches of each epoch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from random import Random

from kgbuild.datasets.labelled import Record, Sample
from kgbuild.training.augmentation.rewriting import NameSwapper
from kgbuild.training.augmentation.samples import epoch_samples
from kgbuild.training.data.records import TrainingData, parts_of
from kgbuild.training.recipe import Recipe

Batch = list[Sample]

_SORTED_TOGETHER = 400
# A stage that does not say how long it is goes on until it has shown this much labelled text, within these epochs.
_ENOUGH_CHARS, _FEWEST_EPOCHS, _MOST_EPOCHS = 20_000, 3, 80
# One corrected sentence can move a model as far as many.
_LEAST_TO_REPLAY_FOR = 250


@dataclass(frozen=True)
class Epoch:
    batches: list[Batch]
    learning_rates: tuple[float, ...]
    """At their peak."""
    recurs: bool = False
    """Whether other epochs have the very same batches."""


def plan_epochs(recipe: Recipe, data: TrainingData, replayed: Iterator[Record], max_chars: int) -> list[Epoch]:
    random, epochs = Random(recipe.seed), list[Epoch]()
    for stage, records in zip(recipe.stages, data.stages, strict=True):
        pool = [part for record in records for part in parts_of(record, max_chars)]
        swapper = NameSwapper(pool, data.schema) if recipe.augmentation.other_names else None
        varied = [record for record in pool if not record.is_unlabelled]
        rates = (stage.encoder_learning_rate or recipe.encoder_learning_rate, recipe.head_learning_rate)
        for number in range(stage.epochs or _enough_epochs(pool)):
            if number and stage.keep_lessons:
                epochs.append(Epoch(random.sample(epochs[-1].batches, len(epochs[-1].batches)), rates, recurs=True))
                continue
            samples = [
                sample
                for shown in (pool, *[varied] * (stage.variations - 1))
                for sample in epoch_samples(shown, recipe.augmentation, max_chars, random, swapper)
            ]
            labelled = sum(_length(sample) for sample in samples if not sample[0].is_unlabelled)
            samples += _drawn(replayed, recipe.replay.share * max(labelled, _LEAST_TO_REPLAY_FOR))
            epochs.append(Epoch(in_batches(samples, recipe.batch_pieces, random), rates, stage.keep_lessons))
    return epochs


def _enough_epochs(records: Sequence[Record]) -> int:
    return min(_MOST_EPOCHS, max(_FEWEST_EPOCHS, ceil(_ENOUGH_CHARS / max(1, _length(tuple(records))))))


def _drawn(records: Iterator[Record], n_chars: float) -> Iterator[Sample]:
    while n_chars > 0 and (record := next(records, None)):
        n_chars -= len(record.text)
        yield (record,)


def _length(sample: Sample) -> int:
    return sum(len(part.text) for part in sample)


def in_batches(samples: list[Sample], batch_pieces: int, random: Random) -> list[Batch]:
    """Samples of like length go together, to waste little on padding. Characters stand in for pieces."""
    random.shuffle(samples)
    batches: list[Batch] = []
    together = max(_SORTED_TOGETHER, batch_pieces // 2)
    for start in range(0, len(samples), together):
        batches.append([])
        for sample in sorted(samples[start : start + together], key=_length):
            if batches[-1] and _length(sample) * (len(batches[-1]) + 1) > batch_pieces:
                batches.append([])
            batches[-1].append(sample)
    random.shuffle(batches)
    return batches
