"""The command line. Heavy imports stay inside the commands, so that --help is instant."""

import sys
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from typer import Argument, Option

from kgbuild.errors import KgbuildError
from kgbuild.targets import Target
from kgbuild.terminal import printable, progress, say

# Typer's own tracebacks can show local variables, and one of them may be a password.
app = typer.Typer(
    help="Build a knowledge graph from Chinese documents, with evidence on every edge.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

T = TypeVar("T")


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

_DEFAULT_OUT = Path("kg")


@app.command()
def run(
    corpus: Annotated[list[Path], Argument(metavar="CORPUS...", help="Folders or files.", readable=False)],
    out: Out = _DEFAULT_OUT,
    to: To = None,
    pipeline: PipelineName = "medical",
    model: ModelName = None,
    device: On = Device.AUTO,
    min_score: MinScore = None,
    graph: GraphName = None,
    replace: Replace = False,
    aliases: Aliases = None,
    terms: Annotated[Path | None, Option(metavar="FILE", help="A list of entities to add to the model's.")] = None,
    text_field: Annotated[str | None, Option(help="In tables and JSONL, the column with the text.")] = None,
    id_field: Annotated[str | None, Option(help="The column that identifies a row.")] = None,
    title_field: Annotated[str | None, Option(help="The column with a row's heading.")] = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="A running Ray cluster to spread the work over.")] = None,
) -> None:
    """Build or update the graph of a corpus. Only new and changed documents are read by the model."""
    from kgbuild.build import commands
    from kgbuild.build.engine import Engine
    from kgbuild.build.publish import Destinations
    from kgbuild.corpus.rows import Fields
    from kgbuild.pipeline import load_pipeline

    loaded = load_pipeline(pipeline, model, terms, aliases)
    fields, showing = Fields(text_field, id_field, title_field), commands.Showing(graph, min_score, loaded.aliases)
    engine, destinations = Engine(device.value, ray), Destinations(to or [Target.NETWORKX], replace)
    summary = commands.run(corpus, out, loaded, engine, fields, showing, destinations)
    if summary["documents"]["failed"]:
        raise typer.Exit(1)


@app.command()
def export(
    to: Annotated[list[Target], Option(help="Where the graph goes. Can be repeated.")],
    folder: Stored = _DEFAULT_OUT,
    min_score: MinScore = None,
    graph: GraphName = None,
    replace: Replace = False,
    aliases: Aliases = None,
) -> None:
    """Write the stored graph to other targets, with no new inference."""
    from kgbuild.build import commands
    from kgbuild.build.publish import Destinations

    commands.export(folder, commands.Showing(graph, min_score, aliases), Destinations(to, replace))


@app.command()
def remove(
    paths: Annotated[list[str], Argument(metavar="PATH...", help="Roots, folders, files, or FILE#ID for one row.")],
    out: Out = _DEFAULT_OUT,
    to: To = None,
) -> None:
    """Drop documents and their evidence from the graph. The files themselves are left alone."""
    from kgbuild.build import commands
    from kgbuild.build.publish import Destinations

    commands.remove(paths, out, Destinations(to or []))


@app.command()
def status(folder: Stored = _DEFAULT_OUT) -> None:
    """Say what the store holds, and what made it."""
    from kgbuild.build.report import status_report

    _print(printable(status_report(folder)))


@app.command()
def show(
    name: Annotated[str, Argument(metavar="NAME", help="An entity's name or alias.")],
    out: Out = _DEFAULT_OUT,
    min_score: MinScore = None,
    evidence: Annotated[int, Option(min=0, metavar="N", help="How many pieces of evidence to print for a fact.")] = 2,
) -> None:
    """Print an entity's facts, and where the documents state them."""
    from kgbuild.build.show import entity_report

    _print(printable(entity_report(name, out, min_score, evidence)))


@app.command()
def extract(
    file: Annotated[str, Argument(metavar="[FILE|-]", help="JSON Lines with a text field.")] = "-",
    model: ModelName = None,
    given_pairs: GivenPairs = False,
    pipeline: PipelineName = "medical",
    device: On = Device.AUTO,
) -> None:
    """Write each line's triples to standard output, in CMeIE's format."""
    from kgbuild import extract as extraction
    from kgbuild.pipeline import load_pipeline
    from kgbuild.records import to_json
    from kgbuild.training.formats.cmeie import PairsLine, TextLine, parse_lines

    loaded = load_pipeline(pipeline, model)
    data, source = (sys.stdin.buffer.read(), "standard input") if file == "-" else (Path(file).read_bytes(), file)
    if given_pairs:
        lines = [
            (line.text, [(p.subject, p.object) for p in line.spo_list]) for line in parse_lines(data, source, PairsLine)
        ]
        texts, results = [text for text, _ in lines], extraction.label_given_pairs(lines, loaded, device.value)
    else:
        texts = [line.text for line in parse_lines(data, source, TextLine)]
        results = extraction.extract(texts, loaded, device.value)
    for text, items in zip(texts, results, strict=True):
        _print(to_json({"text": text, "spo_list": items}))


@app.command()
def evaluate(
    file: Annotated[Path, Argument(metavar="FILE", help="Labelled records, in any format that train reads.")],
    model: ModelName = None,
    given_pairs: GivenPairs = False,
    pipeline: PipelineName = "medical",
    device: On = Device.AUTO,
) -> None:
    """Score the model on labelled records."""
    from kgbuild import extract as extraction
    from kgbuild.pipeline import load_pipeline
    from kgbuild.records import to_json
    from kgbuild.training.formats.reading import read_records

    loaded, records = load_pipeline(pipeline, model), read_records(file)
    if given_pairs:
        lines = [(record.text, [(triple.subject, triple.object) for triple in record.triples]) for record in records]
        results, score = extraction.label_given_pairs(lines, loaded, device.value), extraction.score_given_pairs
    else:
        results, score = (
            extraction.extract([r.text for r in records], loaded, device.value),
            extraction.score_end_to_end,
        )
    scores: dict[str, Any] = score(records, _counted(results, len(records)))
    _print(to_json(scores))


@app.command()
def train(
    recipe: Annotated[str, Argument(metavar="RECIPE.yaml", help="A recipe file, or a bundled recipe's name.")],
    data: Annotated[Path, Option(metavar="DIR", help="The folder with the recipe's data files.")] = Path(),
    out: Annotated[Path, Option(metavar="DIR", help="The model folder. A checkpoint there is resumed.")] = Path(
        "model"
    ),
    device: On = Device.AUTO,
) -> None:
    """Train a model on labelled records."""
    from kgbuild.training.loop import train_from_recipe

    train_from_recipe(recipe, data, out, device.value)


@app.command()
def convert(
    file: Annotated[Path, Argument(metavar="FILE", help="Labelled records, in any format that train reads.")],
    target: Annotated[Path, Argument(metavar="OUT.spacy", help="The file to write.")],
    schema: Annotated[str, Option(metavar="NAME|FILE", help="The records' schema.")] = "medical",
    augment: Annotated[bool, Option("--augment", help="For training: join and vary the records.")] = False,
) -> None:
    """Write labelled records as a .spacy file, for `spacy train` and `spacy evaluate`."""
    if target.suffix != ".spacy":
        raise typer.BadParameter("the file to write must end in .spacy")
    from kgbuild.components import convert as conversion
    from kgbuild.schema import load_schema

    conversion.convert(file, target, load_schema(schema), augment)


def _counted(items: Iterable[T], total: int) -> Iterator[T]:
    with progress("Scoring", total) as advance:
        for item in items:
            yield item
            advance(1)


def _print(line: str) -> None:
    """UTF-8 whatever the locale, as on Windows a redirected stream would get a legacy code page."""
    sys.stdout.buffer.write(f"{line}\n".encode())
    sys.stdout.buffer.flush()


def main() -> None:
    try:
        app()
    except KgbuildError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        say(f"Error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}.")
        sys.exit(1)
