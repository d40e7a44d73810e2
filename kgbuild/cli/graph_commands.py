"""The commands that build a graph, and look into it."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kgbuild.cli.options import (
    DEFAULT_OUT,
    Aliases,
    Device,
    Encoding,
    GraphName,
    IdField,
    MinScore,
    ModelName,
    On,
    Out,
    PipelineName,
    Replace,
    Stored,
    TextField,
    TitleField,
    To,
)
from kgbuild.cli.printing import print_line
from kgbuild.core.terminal import printable
from kgbuild.exports.targets import Target


def run(
    corpus: Annotated[list[Path], Argument(metavar="CORPUS...", help="Folders or files.", readable=False)],
    out: Out = DEFAULT_OUT,
    to: To = None,
    pipeline: PipelineName = "medical",
    model: ModelName = None,
    device: On = Device.AUTO,
    min_score: MinScore = None,
    graph: GraphName = None,
    replace: Replace = False,
    aliases: Aliases = None,
    terms: Annotated[Path | None, Option(metavar="FILE", help="A list of entities to add to the model's.")] = None,
    text_field: TextField = None,
    id_field: IdField = None,
    title_field: TitleField = None,
    encoding: Encoding = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="A running Ray cluster to spread the work over.")] = None,
) -> None:
    """Build or update the graph of a corpus. Only new and changed documents are read by the model."""
    from kgbuild.documents.rows import Fields
    from kgbuild.extraction.pipeline import load_pipeline
    from kgbuild.runs import commands
    from kgbuild.runs.engine import Engine
    from kgbuild.runs.publish import Destinations

    loaded = load_pipeline(pipeline, model, terms, aliases, encoding)
    fields = Fields(text_field, id_field, title_field, encoding)
    view_options = commands.ViewOptions(graph, min_score, loaded.aliases, encoding=encoding)
    engine, destinations = Engine(device.value, ray), Destinations(to or [Target.NETWORKX], replace)
    summary = commands.run(corpus, out, loaded, engine, fields, view_options, destinations)
    if summary["documents"]["failed"]:
        raise typer.Exit(1)


def export(
    to: Annotated[list[Target], Option(help="Where the graph goes. Can be repeated.")],
    folder: Stored = DEFAULT_OUT,
    min_score: MinScore = None,
    graph: GraphName = None,
    replace: Replace = False,
    aliases: Aliases = None,
    encoding: Encoding = None,
) -> None:
    """Write the stored graph to other targets, with no new inference."""
    from kgbuild.runs import commands
    from kgbuild.runs.publish import Destinations

    commands.export(
        folder, commands.ViewOptions(graph, min_score, aliases, encoding=encoding), Destinations(to, replace)
    )


def remove(
    paths: Annotated[list[str], Argument(metavar="PATH...", help="Roots, folders, files, or FILE#ID for one row.")],
    out: Out = DEFAULT_OUT,
    to: To = None,
) -> None:
    """Drop documents and their evidence from the graph. The files themselves are left alone."""
    from kgbuild.runs import commands
    from kgbuild.runs.publish import Destinations

    commands.remove(paths, out, Destinations(to or []))


def status(folder: Stored = DEFAULT_OUT) -> None:
    """Say what the store holds, and what made it."""
    from kgbuild.runs.report import status_report

    print_line(printable(status_report(folder)))


def show(
    name: Annotated[str, Argument(metavar="NAME", help="An entity's name or alias.")],
    out: Out = DEFAULT_OUT,
    min_score: MinScore = None,
    evidence: Annotated[int, Option(min=0, metavar="N", help="How many pieces of evidence to print for a fact.")] = 2,
) -> None:
    """Print an entity's facts, and where the documents state them."""
    from kgbuild.cli.show import entity_report

    print_line(printable(entity_report(name, out, min_score, evidence)))
