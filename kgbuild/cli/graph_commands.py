"""The commands that build a graph, and look into it."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kgbuild.cli.options import (
    DEFAULT_OUT,
    Aliases,
    Codes,
    Device,
    Encoding,
    Forget,
    GraphName,
    IdField,
    MinScore,
    ModelName,
    On,
    Out,
    Replace,
    Stored,
    TextField,
    TitleField,
    To,
)
from kgbuild.core.terminal import printable
from kgbuild.exports.targets import Target
from kgbuild.store.options import OPTION_OF_FIELD, Options


def run(
    corpus: Annotated[list[Path], Argument(metavar="CORPUS...", help="Folders or files.", readable=False)],
    out: Out = DEFAULT_OUT,
    to: To = None,
    pipeline: Annotated[str | None, Option(metavar="NAME|FILE", help="The pipeline's settings.")] = None,
    model: ModelName = None,
    device: On = Device.AUTO,
    min_score: MinScore = None,
    graph: GraphName = None,
    replace: Replace = False,
    aliases: Aliases = None,
    codes: Codes = None,
    terms: Annotated[Path | None, Option(metavar="FILE", help="A list of entities to add to the model's.")] = None,
    text_field: TextField = None,
    id_field: IdField = None,
    title_field: TitleField = None,
    encoding: Encoding = None,
    forget: Forget = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="A running Ray cluster to spread the work over.")] = None,
) -> None:
    """Build or update the graph of a corpus. Only new and changed documents are read by the model.

    The store remembers the options that decide the graph, so give them once.
    """
    from kgbuild.documents.readers.rows import Fields
    from kgbuild.runs import commands
    from kgbuild.runs.choices import Request, bundled_or_path
    from kgbuild.runs.engine import Engine
    from kgbuild.runs.publish import Destinations

    options = Options(
        pipeline=bundled_or_path("pipeline", pipeline),
        model=bundled_or_path("model", model),
        terms=terms,
        aliases=aliases or None,
        codes=codes or None,
        min_score=min_score,
    )
    request = Request(options, forget or (), graph, encoding)
    fields = Fields(text_field, id_field, title_field, encoding)
    engine, destinations = Engine(device.value, ray), Destinations(to or [Target.NETWORKX], replace)
    summary = commands.run(corpus, out, request, fields, engine, destinations)
    if summary["documents"]["failed"]:
        raise typer.Exit(1)


def export(
    to: Annotated[list[Target], Option(help="Where the graph goes. Can be repeated.")],
    folder: Stored = DEFAULT_OUT,
    min_score: MinScore = None,
    graph: GraphName = None,
    replace: Replace = False,
    aliases: Aliases = None,
    codes: Codes = None,
    encoding: Encoding = None,
    forget: Forget = None,
    restore_deleted: Annotated[
        bool, Option("--restore-deleted", help="Also write the edges that people deleted in Neo4j.")
    ] = False,
) -> None:
    """Write the stored graph to other targets, with no new inference. --min-score holds for this export only."""
    from kgbuild.runs import commands
    from kgbuild.runs.choices import Request
    from kgbuild.runs.publish import Destinations

    if set(forget or ()) & set(OPTION_OF_FIELD.values()):
        raise typer.BadParameter(
            "fields and encodings belong to a corpus; forget them with `run`", param_hint="--forget"
        )
    request = Request(
        Options(aliases=aliases or None, codes=codes or None, min_score=min_score), forget or (), graph, encoding
    )
    commands.export(folder, request, Destinations(to, replace, restore_deleted))


def review(
    verdicts: Annotated[Path | None, Argument(metavar="VERDICTS", help="A CSV or xlsx file of verdicts.")] = None,
    out: Out = DEFAULT_OUT,
    to: To = None,
    encoding: Encoding = None,
    training_data: Annotated[
        Path | None, Option(metavar="FILE", help="Write all verdicts as records for `kgbuild train`.")
    ] = None,
    history: Annotated[bool, Option("--history", help="Print every stored verdict, as JSON Lines.")] = False,
) -> None:
    """Accept, reject or add edges. `export --to review` writes a sheet to fill in."""
    from kgbuild.runs import review
    from kgbuild.runs.publish import Destinations

    if not verdicts and (to or not (training_data or history)):
        raise typer.BadParameter("name a file of verdicts", param_hint="VERDICTS")
    if verdicts:
        review.review(verdicts, out, encoding, Destinations(to or []))
    if training_data:
        review.write_training_data(out, training_data)
    if history:
        for line in review.history_lines(out):
            print(line)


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
    from kgbuild.runs.status import status_report

    print(printable(status_report(folder)))
