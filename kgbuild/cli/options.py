"""The options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kgbuild.exports.targets import Target
from kgbuild.store.options import FORGETTABLE, flag


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"


def _a_score(value: float | None) -> float | None:
    if value is not None and not 0 <= value <= 1:
        raise typer.BadParameter("it must be from 0 to 1")
    return value


def _an_encoding(name: str | None) -> str | None:
    from kgbuild.documents.readers.decoding import checked_encoding

    return None if name is None else checked_encoding(name)


def _forgettable(names: list[str] | None) -> list[str]:
    known = {flag(name): name for name in FORGETTABLE}
    if unknown := [name for name in names or () if name.lstrip("-") not in known]:
        raise typer.BadParameter(f"'{unknown[0]}' is not one of {', '.join(known)}")
    return [known[name.lstrip("-")] for name in names or ()]


Out = Annotated[Path, Option(metavar="DIR", help="The output folder, which holds the store.")]
Stored = Annotated[Path, Argument(metavar="[DIR]", help="The output folder of an earlier run.")]
To = Annotated[list[Target] | None, Option(help="Where the graph goes. Can be repeated.")]
PipelineName = Annotated[str, Option("--pipeline", metavar="NAME|FILE", help="The pipeline's settings.")]
ModelName = Annotated[str | None, Option("--model", metavar="NAME|DIR", help="The model, if not the pipeline's.")]
On = Annotated[Device, Option(help="auto takes the GPU if there is one.")]
MinScore = Annotated[float | None, Option(callback=_a_score, help="Show statements from this score up.")]
GraphName = Annotated[str | None, Option("--graph", metavar="NAME", help="The graph's name; it is remembered.")]
Replace = Annotated[bool, Option("--replace", help="Take over a Neo4j graph that another store wrote.")]
Aliases = Annotated[
    list[Path] | None, Option(metavar="FILE", help="A table of names that are one thing. Can be repeated.")
]
Codes = Annotated[
    list[Path] | None, Option(metavar="FILE", help="A table of codes and names, such as ICD-10. Can be repeated.")
]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", callback=_an_encoding, help="Such as gbk or big5, for files whose encoding is in doubt."),
]
TextField = Annotated[str | None, Option(help="In tables and JSONL, the column with the text.")]
IdField = Annotated[str | None, Option(help="The column that identifies a row.")]
TitleField = Annotated[str | None, Option(help="The column with a row's heading.")]
Forget = Annotated[
    list[str] | None,
    Option(
        metavar="OPTION",
        callback=_forgettable,
        help=f"Clear a remembered option: {', '.join(map(flag, FORGETTABLE))}. Can be repeated.",
    ),
]
GivenPairs = Annotated[bool, Option("--given-pairs", help="Name the relation of each pair in spo_list.")]

DEFAULT_OUT = Path("kg")
