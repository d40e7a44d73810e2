"""Writes a model that lies between a tuned one and the one that it started from (Wortsman et al. 2022).

python tools/average_model.py START TUNED OUT
"""

import re
import shutil
from argparse import ArgumentParser
from pathlib import Path

from safetensors.torch import load_file

from kgbuild.model.folder import read_weights
from kgbuild.model.manifest import MANIFEST, VOCABULARY, WEIGHTS
from kgbuild.nn.weights import pack
from kgbuild.training.checkpoint import CHECKPOINT

_FROZEN = "word_embeddings.weight"
_UPPER_LAYERS = re.compile(r"\.layer\.[345]\.")


def tuned_share(name: str) -> float:
    """For a model of six layers. Of six mixtures, this one kept the most precision on validation passages."""
    if ".denial." in name:
        return 1.0
    return 0.7 if _UPPER_LAYERS.search(name) else 0.3


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("start", type=Path, help="A model folder. Its thresholds are kept.")
    parser.add_argument("tuned", type=Path, help="The folder that `kgbuild train` wrote, with its checkpoint.")
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    # The checkpoint has the weights before they were rounded to int8, but lacks the frozen vocabulary.
    tuned = load_file(arguments.tuned / CHECKPOINT)
    averaged = {
        name: weight if name.endswith(_FROZEN) else weight.lerp(tuned[f"network/network.{name}"], tuned_share(name))
        for name, weight in read_weights(arguments.start).items()
    }
    arguments.out.mkdir(parents=True, exist_ok=True)
    (arguments.out / WEIGHTS).write_bytes(pack(averaged))
    for name in (MANIFEST, VOCABULARY):
        shutil.copy(arguments.start / name, arguments.out)


if __name__ == "__main__":
    main()
