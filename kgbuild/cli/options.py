"""The options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kgbuild.exports.targets import Target


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"


def _a_score(value: float | None) -> float | None:
    if value is not None and not 0 <= value <= 1:
        raise typer.BadParameter("it must be from 0 to 1")
    return value


Out = Annotated[Path, Option(metavar="DIR", help="The output folder, which holds the store.")]
Stored = Annotated[Path, Argument(metavar="[DIR]", help="The output folder of an earlier run.")]
To = Annotated[list[Target] | None, Option(help="Where the graph goes. Can be repeated.")]
PipelineName = Annotated[str, Option("--pipeline", metavar="NAME|FILE", help="The pipeline's settings.")]
ModelName = Annotated[str | None, Option("--model", metavar="NAME|DIR", help="The model, if not the pipeline's.")]
On = Annotated[Device, Option(help="auto takes the GPU if there is one.")]
MinScore = Annotated[float | None, Option(callback=_a_score, help="Show statements from this score up.")]
GraphName = Annotated[str | None, Option("--graph", metavar="NAME", help="The graph's name; it is remembered.")]
Replace = Annotated[bool, Option("--replace", help="Take over a Neo4j graph that another store wrote.")]
Aliases = Annotated[Path | None, Option(metavar="FILE", help="A table of names that are one thing.")]
GivenPairs = Annotated[bool, Option("--given-pairs", help="Name the relation of each pair in spo_list.")]

DEFAULT_OUT = Path("kg")
