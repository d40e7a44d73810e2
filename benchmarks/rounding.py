"""What int8 costs: a model's scores as `kgbuild evaluate` runs it on a CPU, and in fp32.

python -m benchmarks.rounding VALID.jsonl [--model NAME|DIR]
"""

import json
from argparse import ArgumentParser
from pathlib import Path

from benchmarks.processes import in_new_process
from kgbuild.datasets.reading import read_records
from kgbuild.evaluation.records import extract, score_end_to_end
from kgbuild.extraction.pipeline import load_pipeline
from kgbuild.model.folder import load_model
from kgbuild.model.loading import open_model
from kgbuild.model.manifest import locate_model


def scores(file: Path, model: str | None, int8: bool) -> dict[str, float]:
    records = read_records(file)
    pipeline = load_pipeline(model=model)
    folder = locate_model(pipeline.model)
    extractor = pipeline.extractor(open_model(folder, "cpu") if int8 else load_model(folder, "cpu", int8=False))
    return score_end_to_end(records, extract([record.text for record in records], extractor))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    for name, int8 in (("int8", True), ("fp32", False)):
        print(json.dumps({"encoder": name, **in_new_process(scores, arguments.records, arguments.model, int8)}))


if __name__ == "__main__":
    main()
