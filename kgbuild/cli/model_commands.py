"""The commands that try, score and train a model on records."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from typer import Argument, Option

from kgbuild.cli.options import (
    Device,
    Encoding,
    GivenPairs,
    ModelName,
    On,
    PipelineName,
)
from kgbuild.core.terminal import progress

T = TypeVar("T")


def extract(
    file: Annotated[str, Argument(metavar="[FILE|-]", help="JSON Lines with a text field.")] = "-",
    model: ModelName = None,
    given_pairs: GivenPairs = False,
    pipeline: PipelineName = "medical",
    device: On = Device.AUTO,
    encoding: Encoding = None,
) -> None:
    """Write each line's triples to standard output, in CMeIE's format."""
    from kgbuild.components.loading import load_extractor
    from kgbuild.core.json_text import to_json
    from kgbuild.datasets.cmeie import PairsLine, TextLine, parse_lines
    from kgbuild.evaluation import records as extraction
    from kgbuild.extraction.pipeline import load_pipeline

    loaded = load_pipeline(pipeline, model, encoding=encoding)
    data, source = (sys.stdin.buffer.read(), "standard input") if file == "-" else (Path(file).read_bytes(), file)
    if given_pairs:
        lines = [
            (line.text, [(p.subject, p.object) for p in line.spo_list])
            for line in parse_lines(data, source, PairsLine, encoding)
        ]
        texts, results = (
            [text for text, _ in lines],
            extraction.label_given_pairs(lines, load_extractor(loaded, device.value)),
        )
    else:
        texts = [line.text for line in parse_lines(data, source, TextLine, encoding)]
        results = extraction.extract(texts, load_extractor(loaded, device.value))
    for text, items in zip(texts, results, strict=True):
        print(to_json({"text": text, "spo_list": items}))


def evaluate(
    file: Annotated[Path, Argument(metavar="FILE", help="Labelled records, in any format that train reads.")],
    model: ModelName = None,
    given_pairs: GivenPairs = False,
    pipeline: PipelineName = "medical",
    device: On = Device.AUTO,
    encoding: Encoding = None,
) -> None:
    """Score the model on labelled records."""
    from kgbuild.components.loading import load_extractor
    from kgbuild.core.json_text import to_json
    from kgbuild.datasets.labelled import predicates_in
    from kgbuild.datasets.reading import read_records
    from kgbuild.evaluation import records as extraction
    from kgbuild.extraction.pipeline import load_pipeline

    loaded, records = load_pipeline(pipeline, model, encoding=encoding), read_records(file, encoding=encoding)
    extractor = load_extractor(loaded, device.value)
    if given_pairs:
        lines = [(record.text, [(triple.subject, triple.object) for triple in record.triples]) for record in records]
        results = extraction.label_given_pairs(lines, extractor, predicates_in(records))
    else:
        results = extraction.extract_records(records, extractor)
    score = extraction.score_given_pairs if given_pairs else extraction.score_end_to_end
    print(to_json(score(records, _counted(results, len(records)))))


def train(
    recipe: Annotated[str, Argument(metavar="RECIPE.yaml", help="A recipe file, or a bundled recipe's name.")],
    data: Annotated[Path, Option(metavar="DIR", help="The folder with the recipe's data files.")] = Path(),
    out: Annotated[Path, Option(metavar="DIR", help="The model folder. A checkpoint there is resumed.")] = Path(
        "model"
    ),
    corpus: Annotated[
        list[Path] | None,
        Option(
            metavar="PATH", help="With start_from: documents on which the model keeps its answers. Can be repeated."
        ),
    ] = None,
    device: On = Device.AUTO,
    encoding: Encoding = None,
) -> None:
    """Train a model on labelled records."""
    from kgbuild.training.command import train_from_recipe

    train_from_recipe(recipe, data, out, device.value, corpus or (), encoding)


def convert(
    file: Annotated[Path, Argument(metavar="FILE", help="Labelled records, in any format that train reads.")],
    target: Annotated[Path, Argument(metavar="OUT.spacy", help="The file to write.")],
    schema: Annotated[str, Option(metavar="NAME|FILE", help="The records' schema.")] = "medical",
    augment: Annotated[bool, Option("--augment", help="For training: join and vary the records.")] = False,
    encoding: Encoding = None,
) -> None:
    """Write labelled records as a .spacy file, for `spacy train` and `spacy evaluate`."""
    if target.suffix != ".spacy":
        raise typer.BadParameter("the file to write must end in .spacy")
    from kgbuild.components import convert as conversion
    from kgbuild.core.schema import load_schema

    conversion.convert(file, target, load_schema(schema), augment, encoding)


def _counted(items: Iterable[T], total: int) -> Iterator[T]:
    with progress("Scoring", total) as advance:
        for item in items:
            yield item
            advance(1)
