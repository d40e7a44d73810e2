"""A training recipe: the YAML file that `kgbuild train` takes."""

from typing import Literal, Self

from pydantic import Field, model_validator

from kgbuild.core.settings import Settings


class Stage(Settings):
    epochs: int = Field(ge=1)
    files: list[str] = Field(min_length=1)
    partial_files: list[str] = Field(default_factory=list)
    """Files that list only some of each record's triples."""
    unlabelled_files: list[str] = Field(default_factory=list)
    """Files of text alone, for a teacher to label."""
    encoder_learning_rate: float | None = Field(default=None, gt=0)
    """In place of the recipe's, under the same warm-up and decay."""


class Augmentation(Settings):
    """Each value is a share of the records."""

    move_topic: float = Field(default=0, ge=0, le=1)
    join: float = Field(default=0, ge=0, le=1)
    parallel_clauses: float = Field(default=0, ge=0, le=1)
    empty_passages: float = Field(default=0, ge=0, le=1)
    rare_predicates: float = Field(default=0, ge=0, le=1)
    """Records are repeated if they have a predicate that fewer than this share have."""


class Recipe(Settings):
    schema_name: str | None = Field(default=None, alias="schema")
    encoder: str = "google-bert/bert-base-chinese"
    layers: int | None = Field(default=None, ge=1)
    adapter_rank: int | None = Field(default=None, ge=1)
    """Train and save only an adapter of this rank; the model then needs `encoder` wherever it is used."""
    start_from: str | None = None
    """A model to go on from, in place of `encoder`; or a recipe, which is then trained first."""
    teacher: str | None = None
    teacher_weight: float = Field(default=0.5, gt=0, le=1)
    """The teacher's share of a target for which the data has a label too."""
    dropout: float = Field(default=0.1, ge=0, lt=1)
    head: Literal["published", "extended"] = "extended"
    stages: list[Stage] = Field(min_length=1)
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
    graph_precision: float = Field(default=0.75, gt=0, le=1)
    """The default `--min-score` is the lowest that reaches this precision on the validation file."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.start_from and (fixed := self.model_fields_set & {"encoder", "layers", "head", "adapter_rank"}):
            raise ValueError(f"start_from keeps that model's shape, so {min(fixed)} cannot be given too")
        if not self.teacher and any(stage.unlabelled_files for stage in self.stages):
            raise ValueError("unlabelled_files need a teacher")
        return self
