"""Trains a bundled model again, from a released one and the training data.

python -m tools.rebuild_model medical --data DATA --out DIR

DATA has cmeie/, passages/, guidelines/ and more-labels/, which models/medical/README.md describes. The model is
written to DIR/model. The same command resumes a run that was stopped.
"""

import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.model.manifest import MANIFEST, VOCABULARY, WEIGHTS, bundled_models, read_manifest, write_manifest
from kgbuild.training.command import train_from_recipe
from tools.medical_labels import LABELS, write_training_files

RELEASE = "297a412"
_REPOSITORY = Path(__file__).parents[1]


def _write_released(name: str, release: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in (MANIFEST, VOCABULARY, WEIGHTS):
        shown = subprocess.run(["git", "show", f"{release}:models/{name}/{file}"], cwd=_REPOSITORY, capture_output=True)
        if shown.returncode:
            raise KgbuildError(f"git has no model {name} at {release}. Use a clone with its whole history.")
        (folder / file).write_bytes(shown.stdout)


def rebuild(name: str, release: str, data: Path, out: Path, device: str, labels: Path = LABELS) -> None:
    write_training_files(data, out / "medical", labels)
    for folder in ("cmeie", "passages"):
        (out / folder).mkdir(exist_ok=True)
        for file in (data / folder).glob("*.jsonl"):
            shutil.copyfile(file, out / folder / file.name)
    _write_released(name, release, out / "medical" / "released")
    train_from_recipe(str(out / "medical" / "recipe.yaml"), out, out / "model", device)
    # Training judges by exact matches. The bundled thresholds were chosen with benchmarks/passages.py.
    thresholds = read_manifest(bundled_models()[name]).thresholds
    write_manifest(read_manifest(out / "model").model_copy(update={"thresholds": thresholds}), out / "model")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=sorted(bundled_models()))
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--release", default=RELEASE, help="The commit whose model is the start.")
    parser.add_argument("--device", default="auto")
    try:
        rebuild(**vars(parser.parse_args()))
    except KgbuildError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
