"""A training recipe: the YAML file that `kgbuild train` takes."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, model_validator

from kgbuild.core.settings import Settings, read_settings

_BERT = "google-bert/bert-base-chinese"
# A model that already knows much is moved gently, and in many small steps, as its examples are often few.
_GOING_ON = {"dropout": 0.0, "batch_pieces": 400, "encoder_learning_rate": 5e-5, "head_learning_rate": 2e-4}


class Stage(Settings):
    epochs: int | None = Field(default=None, ge=1)
    """By default, more for few records than for many."""
    files: list[str] = Field(default_factory=list)
    partial_files: list[str] = Field(default_factory=list)
    """Files that list only some of each record's triples."""
    unlabelled_files: list[str] = Field(default_factory=list)
    """Files of text alone, for a teacher to label."""
    encoder_learning_rate: float | None = Field(default=None, gt=0)
    """In place of the recipe's, under the same warm-up and decay."""
    variations: int = Field(default=1, ge=1)
    """How many times an epoch shows each labelled record, augmented anew."""
    keep_lessons: bool = False
    """Every epoch has the first one's batches, so that the teachers read them only once."""

    @model_validator(mode="after")
    def _has_data(self) -> Self:
        if not (self.files or self.partial_files or self.unlabelled_files):
            raise ValueError("a stage needs files")
        return self


class Replay(Settings):
    """Text on which a model that goes on learning is held to its earlier answers."""

    share: float = Field(default=1.5, ge=0)
    """How much is replayed, as a multiple of the length of the training text."""
    corpus: list[str] = Field(default_factory=list)
    """Documents, or folders of them."""
    files: list[str] = Field(default_factory=list)
    """JSON Lines of text as the model reads it."""


class Augmentation(Settings):
    """Each value is a share of the records."""

    move_topic: float = Field(default=0, ge=0, le=1)
    join: float = Field(default=0, ge=0, le=1)
    joined_sentences: float = Field(default=0, ge=0, le=4)
    parallel_clauses: float = Field(default=0, ge=0, le=1)
    other_names: float = Field(default=0, ge=0, le=1)
    other_headings: float = Field(default=0, ge=0, le=1)
    empty_passages: float = Field(default=0, ge=0, le=1)
    rare_predicates: float = Field(default=0, ge=0, le=1)
    """Records are repeated if they have a predicate that fewer than this share have."""


class Narrow(Settings):
    layers: int = Field(ge=1)
    width: int = Field(ge=1)


class EncoderRecipe(Settings):
    """Further masked training. What it makes is an `encoder` for other recipes."""

    task: Literal["masked"]
    encoder: str = _BERT
    files: list[str] = Field(min_length=1)
    """JSON Lines, of which only the text is read."""
    epochs: int = Field(default=2, ge=1)
    seed: int = Field(default=0, ge=0, lt=2**31)
    batch_pieces: int = Field(default=4000, ge=1)
    learning_rate: float = Field(default=1e-4, gt=0)


class Recipe(Settings):
    schema_name: str | None = Field(default=None, alias="schema")
    encoder: str = _BERT
    """On the model hub or in a folder; or the recipe of an encoder, which is then trained first."""
    layers: int | None = Field(default=None, ge=1)
    adapter_rank: int | None = Field(default=None, ge=1)
    """Train and save only an adapter of this rank; the model then needs `encoder` wherever it is used."""
    start_from: str | None = None
    """A model to go on from, in place of `encoder`; or a recipe, which is then trained first."""
    keep_knowledge: bool = True
    """Whether the model of `start_from` keeps its schema and thresholds, and is held to its earlier answers."""
    replay: Replay = Replay()
    teacher: str | list[str] | None = None
    """Models, or recipes."""
    teacher_seeds: int = Field(default=1, ge=1)
    """How many teachers are trained from each of those recipes."""
    teacher_weight: float | None = Field(default=None, ge=0, le=1)
    narrow: Narrow | None = None
    """Start as a slice of the first teacher, in place of `encoder`."""
    dropout: float = Field(default=0.1, ge=0, lt=1)
    head: Literal["published", "extended"] = "extended"
    stages: list[Stage] = Field(min_length=1)
    predicates: dict[str, list[str] | Literal["all"]] = Field(default_factory=dict)
    """By file, what its labellers looked for. By default, the predicates that occur in it."""
    ignored_predicates: list[str] = Field(default_factory=list)
    """Their triples are left out of every file."""
    validation_file: str | None = None
    augmentation: Augmentation = Augmentation(join=0.4, parallel_clauses=0.15, empty_passages=0.08)
    seed: int = Field(default=0, ge=0, lt=2**31)
    batch_pieces: int = Field(default=900, ge=1)
    encoder_learning_rate: float = Field(default=1e-4, gt=0)
    head_learning_rate: float = Field(default=1e-3, gt=0)
    crossing_weight: float = Field(default=1, gt=0)
    """How much more than other mistakes it costs to link two joined records."""
    naming_weight: float = Field(default=0.3, ge=0)
    """The weight of telling a related pair's predicate, beside that of telling which pairs are related."""
    graph_precision: float | None = Field(default=None, gt=0, le=1)
    """The default `--min-score` is the lowest that reaches this precision on the validation file."""

    @property
    def keeps_knowledge(self) -> bool:
        return bool(self.start_from) and self.keep_knowledge

    @property
    def teachers(self) -> list[str]:
        return [self.teacher] if isinstance(self.teacher, str) else self.teacher or []

    @property
    def teacher_share(self) -> float:
        """Of a target for which the data has a label too. A model's own earlier answer is what a label corrects."""
        return (0.5 if self.teacher else 0.0) if self.teacher_weight is None else self.teacher_weight

    @model_validator(mode="before")
    @classmethod
    def _gentle_defaults(cls, fields: Any) -> Any:
        goes_on = isinstance(fields, dict) and fields.get("start_from") and fields.get("keep_knowledge", True)
        return _GOING_ON | fields if goes_on else fields

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        shaping = self.model_fields_set & {"encoder", "layers", "head", "adapter_rank"}
        if self.start_from and (shaping or self.narrow):
            given = min(shaping, default="narrow")
            raise ValueError(f"start_from keeps that model's shape, so {given} cannot be given too")
        if self.narrow and (shaping or not self.teacher):
            raise ValueError("narrow cuts a student from its teacher, so it needs a teacher and no encoder or head")
        if self.teacher_seeds > 1 and not any(map(is_recipe, self.teachers)):
            raise ValueError("teacher_seeds needs a recipe as the teacher")
        if not (self.teacher or self.keeps_knowledge) and any(stage.unlabelled_files for stage in self.stages):
            raise ValueError("unlabelled_files need a teacher")
        if not (self.teacher or self.keeps_knowledge) and any(stage.keep_lessons for stage in self.stages):
            raise ValueError("keep_lessons needs a teacher")
        if "replay" in self.model_fields_set and not self.keeps_knowledge:
            raise ValueError("replay needs start_from, with keep_knowledge")
        files = [name for stage in self.stages for name in (*stage.files, *stage.partial_files)]
        if unknown := [name for name in self.predicates if name not in (*files, self.validation_file)]:
            raise ValueError(f"predicates names {unknown[0]}, which is not among the labelled files")
        return self


class _Kind(BaseModel):
    task: str | None = None


def read_recipe(path: Path) -> Recipe | EncoderRecipe:
    return read_settings(path, EncoderRecipe) if read_settings(path, _Kind).task else read_settings(path, Recipe)


def is_recipe(name: str) -> bool:
    return name.endswith((".yaml", ".yml"))
