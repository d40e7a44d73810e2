"""A recipe's records."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from kgbuild.core.errors import KgbuildError
from kgbuild.core.schema import Schema
from kgbuild.datasets.labelled import Record, cut, kinds_in, predicates_in, renamed, reworded, split_headings, with_text
from kgbuild.datasets.reading import read_records, read_unlabelled
from kgbuild.model.limits import PASSAGE_CHARS
from kgbuild.model.torch_model import NetworkModel
from kgbuild.text.sentences import windows
from kgbuild.text.spelling import simplified
from kgbuild.training.data.derived_schema import derive_schema, extend_schema, united
from kgbuild.training.data.overlap import Sentences
from kgbuild.training.data.rejections import Rejections
from kgbuild.training.recipe import Recipe
from kgbuild.training.request import Request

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

    @property
    def has_denials(self) -> bool:
        return any(triple.denied for stage in self.stages for record in stage for triple in record.triples)


def load_data(
    recipe: Recipe,
    schema: Schema | None,
    request: Request,
    known: NetworkModel | None,
    teachers_kinds: Iterable[str] = (),
) -> TrainingData:
    """`schema` is the recipe's, and `known` a model whose own schema is to be kept."""
    if schema and known:
        schema = united(known.schema, schema)

    @cache
    def labelled(name: str) -> list[Record]:
        read = read_records(request.data / name, schema, request.encoding, recipe.ignored_predicates)
        records = list(map(_simplified, read))
        # A file with no triples at all can only mean that its texts state none.
        looked_for = recipe.predicates.get(name) or predicates_in(records) or "all"
        predicates, kinds = None if looked_for == "all" else tuple(looked_for), kinds_in(records)
        # A verdict with no qualifiers does not say that its fact has none.
        return [
            replace(one, predicates=predicates, kinds=kinds if one.complete or one.qualifiers else ())
            for one in records
        ]

    stages = [
        [record for name in stage.files for record in labelled(name)]
        + [replace(record, complete=False) for name in stage.partial_files for record in labelled(name)]
        + [record for name in stage.unlabelled_files for record in read_texts(name, request)]
        for stage in recipe.stages
    ]
    records = [record for stage in stages for record in stage]
    validation = labelled(recipe.validation_file) if recipe.validation_file else _set_aside(records, recipe)
    schema = schema or (extend_schema(known, records) if known else derive_schema(records))
    for name, listed in recipe.predicates.items():
        if listed != "all" and (unknown := [predicate for predicate in listed if predicate not in schema.relations]):
            raise KgbuildError(f"The recipe's predicates for {name} have '{unknown[0]}', which is not in the schema.")

    # What no file labels and no teacher knows is absent everywhere: an output that is never trained says anything.
    absent = () if known or recipe.teacher else tuple(sorted(set(schema.predicates) - set(predicates_in(records))))
    # A kind of qualifier that nothing teaches is left out, and so is its cost in every run.
    taught = {*kinds_in(records), *(known.schema.qualifiers if known else ()), *teachers_kinds}
    schema = schema.with_qualifiers(taught)
    held_out = _overlapping(records, validation)
    kept = [[_fitted(one, schema, absent) for one in stage if one.text not in held_out] for stage in stages]
    rejections = Rejections(record for stage in kept for record in stage)
    kept = [list(map(rejections.added_to, stage)) for stage in kept]
    if not all(kept):
        raise KgbuildError("A stage of the recipe has no records other than those to validate on.")
    n_held_out = len(held_out) if recipe.validation_file else 0
    return TrainingData(schema, kept, validation, n_held_out)


def read_texts(name: str, request: Request) -> list[Record]:
    return list(map(_simplified, read_unlabelled(request.data / name, request.encoding)))


def _set_aside(records: Sequence[Record], recipe: Recipe) -> list[Record]:
    """A new model cannot do without, as it has no thresholds yet."""
    complete = list({record.text: record for record in records if record.complete}.values())
    if not complete and not recipe.keeps_knowledge:
        raise KgbuildError("No record is fully labelled, so none can be set aside. Give the recipe a validation_file.")
    count = max(0 if recipe.keeps_knowledge else 1, len(complete) // 10)
    return Random(recipe.seed).sample(complete, min(count, _MOST_SET_ASIDE))


def _overlapping(records: Sequence[Record], validation: Sequence[Record]) -> set[str]:
    """The texts not to train on. Unlabelled text is often cut from the very documents that were labelled."""
    texts = {record.text for record in validation}
    sentences = Sentences(texts)
    return {one.text for one in records if one.text in texts or (one.is_unlabelled and sentences.occur_in(one.text))}


def _fitted(record: Record, schema: Schema, absent: tuple[str, ...]) -> Record:
    """A model cannot give a triple whose predicate it lacks, so there is no need to reject one."""
    rejected = tuple(triple for triple in record.rejected if triple.predicate in schema.relations)
    return replace(record, rejected=rejected, predicates=record.predicates and record.predicates + absent)


def _simplified(record: Record) -> Record:
    """As the pipeline will show text to the model."""
    ends = [*record.all_entities, *(end for triple in record.rejected for end in triple.ends)]
    return reworded(renamed(record, {end.name: simplified(end.name) for end in ends}), simplified)


def parts_of(record: Record, max_chars: int) -> Iterator[Record]:
    """A record too long for the encoder goes in passages, each with its headings and the triples that it holds."""
    if len(record.text) <= max_chars:
        yield record
        return
    headings = split_headings(record.text)[0]
    if record.has_offsets or len(headings) > max_chars // 2:
        headings = ""
    for start, end, *_ in windows(
        record.text, len(headings), len(record.text), min(max_chars - len(headings), PASSAGE_CHARS)
    ):
        yield with_text(record, headings + record.text[start:end]) if headings else cut(record, start, end)
