"""What int8 costs: a model's scores as `kgbuild evaluate` runs it on a CPU, and with its encoder in fp32.

python -m benchmarks.rounding VALID.jsonl [--model NAME|DIR]
"""

import json
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks.processes import in_new_process
from kgbuild.components import runtime
from kgbuild.datasets.reading import read_records
from kgbuild.evaluation.records import extract, score_end_to_end
from kgbuild.extraction.pipeline import load_pipeline
from kgbuild.model.folder import load_model


def scores(file: Path, model: str | None, int8: bool) -> dict[str, float]:
    records = read_records(file)
    with patch.object(runtime, "load_model", partial(load_model, int8=int8)):
        return score_end_to_end(records, extract([r.text for r in records], load_pipeline(model=model), "cpu"))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    for name, int8 in (("int8", True), ("fp32", False)):
        print(json.dumps({"encoder": name, **in_new_process(scores, arguments.records, arguments.model, int8)}))


if __name__ == "__main__":
    main()
