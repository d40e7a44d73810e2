"""A training recipe: the YAML file that `kgbuild train` takes."""

from typing import Literal

from pydantic import Field

from kgbuild.settings import Settings


class Stage(Settings):
    epochs: int = Field(ge=1)
    files: list[str] = Field(min_length=1)
    partial_files: list[str] = Field(default_factory=list)
    """Files that list only some of each record's triples."""


class Augmentation(Settings):
    """Each value is a share of the records."""

    move_topic: float = Field(default=0, ge=0, le=1)
    join: float = Field(default=0, ge=0, le=1)
    parallel_clauses: float = Field(default=0, ge=0, le=1)
    empty_passages: float = Field(default=0, ge=0, le=1)


class Recipe(Settings):
    schema_name: str = Field(alias="schema")
    encoder: str = "google-bert/bert-base-chinese"
    layers: int | None = Field(default=None, ge=1)
    head: Literal["published", "extended"] = "extended"
    stages: list[Stage] = Field(min_length=1)
    validation_file: str
    augmentation: Augmentation = Augmentation()
    seed: int = Field(default=0, ge=0, lt=2**31)
    batch_pieces: int = Field(default=900, ge=1)
    encoder_learning_rate: float = Field(default=1e-4, gt=0)
    head_learning_rate: float = Field(default=1e-3, gt=0)
    crossing_weight: float = Field(default=1, gt=0)
    """How much more than other mistakes it costs to link two joined records."""
    graph_precision: float = Field(default=0.75, gt=0, le=1)
    """The default `--min-score` is the lowest that reaches this precision on the validation file."""
