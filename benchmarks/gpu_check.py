"""Whether kgbuild works on this machine's GPU, and how fast. It needs no network, and writes one report.

python -m benchmarks.gpu_check [--corpus PATH] [--chars N] [--out gpu-check.md] [--device cuda|cpu]

Without --corpus, the text is the repository's samples, shuffled and repeated. `--device cpu` tries the check itself.
"""

import json
import math
import platform
import re
import subprocess
import sys
import time
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable
from itertools import count, pairwise
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks.processes import peak_megabytes
from benchmarks.product import Product
from kgbuild.core.errors import KgbuildError

REPOSITORY = Path(__file__).parent.parent
SAMPLES = REPOSITORY / "samples/corpus"
# int8 and fp16 round differently, so an edge near the threshold can fall on either side.
_LEAST_AGREEMENT = 0.9
_TRAINING_PIECES = {"cpu": 400, "cuda": 4_000}
_TRAINING_STEPS = {"cpu": 5, "cuda": 30}
# Each step has a process of its own, which is ended after its seconds. They add up to under eight minutes.
_SECONDS = {"machine": 30, "tests": 170, "edges": 60, "inference": 110, "training": 100}


class Outcome(NamedTuple):
    passed: bool
    text: str


def machine(options: Namespace, _: Path) -> Outcome:
    import torch

    from kgbuild.model.devices import device_kind
    from kgbuild.nn.threads import n_cores

    card = torch.cuda.get_device_name() if device_kind(options.device) == "cuda" else "No GPU is used"
    return Outcome(True, f"{card}; {n_cores()} cores; {platform.platform()}; torch {torch.__version__}.")


def tests(options: Namespace, _: Path) -> Outcome:
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", "-k", "cuda or gpu", "tests/model", "tests/training"]
    done = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True, timeout=_SECONDS["tests"] - 5)
    were_skipped = options.device == "cuda" and "needs a CUDA GPU" in done.stdout
    return Outcome(not done.returncode and not were_skipped, f"```\n{(done.stdout + done.stderr)[-4000:]}```")


def edges(options: Namespace, folder: Path) -> Outcome:
    def scores(device: str, out: Path) -> dict[tuple[str, ...], float]:
        _kgbuild("run", SAMPLES, "--device", device, "--out", out)
        fields = "subject", "predicate", "object"
        return {(*map(edge.__getitem__, fields), str(edge.get("qualifiers"))): edge["score"] for edge in _edges(out)}

    wanted, found = scores("cpu", folder / "cpu"), scores(options.device, folder / "device")
    shared, either = wanted.keys() & found.keys(), wanted.keys() | found.keys()
    gap = max((abs(wanted[edge] - found[edge]) for edge in shared), default=1)
    return Outcome(
        len(shared) >= _LEAST_AGREEMENT * len(either) > 0,
        f"Of the samples' {len(either)} edges, {len(shared)} are the same as on the CPU, qualifiers and all. "
        f"Their scores differ by at most {gap:.3f}.",
    )


def inference(options: Namespace, folder: Path) -> Outcome:
    from kgbuild.documents.formats import read_file
    from kgbuild.documents.readers.rows import Fields
    from kgbuild.documents.scan import scan
    from kgbuild.store.tables import STORE

    corpus = options.corpus or _repeated_samples(folder / "corpus", options.chars)
    files = [found.root / file for found in scan([corpus], (), STORE) for file in found.files]
    n_chars = sum(len(document.text) for file in files for document in read_file(file, Fields()))
    product = Product("medical", options.device)
    lines = [f"{n_chars:,} characters. Start-up took {product.start_up:.1f} s, and is left out.\n"]
    # A kernel that plans for each new shape would make the first run much slower than the second.
    for name in ("First", "Second"):
        times, _ = product.run(corpus)
        lines.append(
            f"- {name} run: {n_chars / times.to_store:,.0f} characters a second to the store, "
            f"and {n_chars / times.with_exports:,.0f} with the exports."
        )
    return Outcome(True, "\n".join([*lines, f"- Peak memory: {peak_megabytes():,.0f} MB{_on_gpu(options)}."]))


def training(options: Namespace, folder: Path) -> Outcome:
    """On the edges that the CPU found, into a model that is thrown away."""
    from kgbuild.training.command import train_from_recipe
    from kgbuild.training.optimizer import Optimizer

    records = [
        {"headings": piece["section"], "body": piece["text"], "facts": [_fact(edge, piece)]}
        for edge in _edges(folder / "cpu")
        for piece in edge["evidence"]
    ]
    n_pieces, n_steps = _TRAINING_PIECES[options.device], _TRAINING_STEPS[options.device]
    mean_length = sum(len("@".join([*one["headings"], one["body"]])) for one in records) / len(records)
    chosen = Random(0).choices(records, k=int(n_pieces * n_steps / mean_length))
    (folder / "train.jsonl").write_text("".join(f"{json.dumps(record)}\n" for record in chosen))
    recipe = {"start_from": "medical", "keep_knowledge": False, "schema": "medical", "batch_pieces": n_pieces}
    (folder / "recipe.yaml").write_text(json.dumps(recipe | {"stages": [{"files": ["train.jsonl"], "epochs": 1}]}))
    step, losses, ends = Optimizer.step, list[float](), list[float]()

    def timed(self: Optimizer, number: int, loss: Any, *rest: Any) -> None:
        step(self, number, loss, *rest)
        losses.append(loss.item())
        ends.append(time.perf_counter())

    with patch.object(Optimizer, "step", timed):
        train_from_recipe(str(folder / "recipe.yaml"), folder, folder / "model", options.device)
    seconds = [later - earlier for earlier, later in pairwise(ends)]
    return Outcome(
        all(map(math.isfinite, losses)),
        f"{len(ends)} steps of up to {n_pieces:,} word pieces. After the first, the median took "
        f"{median(seconds):.3f} s and the slowest {max(seconds):.3f} s. "
        f"The loss went from {losses[0]:.3g} to {losses[-1]:.3g}. "
        f"Peak memory: {peak_megabytes():,.0f} MB{_on_gpu(options)}.",
    )


STEPS: dict[str, Callable[[Namespace, Path], Outcome]] = {
    step.__name__: step for step in (machine, tests, edges, inference, training)
}


def _kgbuild(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "kgbuild", *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def _edges(out: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (out / "triples.jsonl").read_bytes().splitlines()]


def _fact(edge: dict[str, Any], piece: dict[str, Any]) -> dict[str, Any]:
    qualifiers = [{"kind": one["kind"], "text": one["text"]} for one in piece.get("qualifiers", ())]
    names = {"subject": piece["subject_text"], "object": piece["object_text"], "qualifiers": qualifiers}
    return names | {key: edge[key] for key in ("predicate", "subject_type", "object_type")}


def _on_gpu(options: Namespace) -> str:
    if options.device == "cpu":
        return ""
    import torch

    return f", and {torch.cuda.max_memory_allocated() / 1e6:,.0f} MB on the GPU"


def _repeated_samples(folder: Path, n_chars: int) -> Path:
    """Each paragraph is a few sentences drawn anew, so that passages have many lengths, as in real documents."""
    text = "\n".join(path.read_text(encoding="utf-8") for path in sorted(SAMPLES.rglob("*.md")))
    titles, sentences, random = re.findall("^# .+", text, re.MULTILINE), re.findall("[^#\n。|]+。", text), Random(0)
    folder.mkdir()
    for number in count():
        paragraphs = ["".join(random.choices(sentences, k=random.randint(1, 8))) for _ in range(30)]
        n_chars -= (folder / f"{number}.md").write_text("\n\n".join([random.choice(titles), *paragraphs]), "utf-8")
        if n_chars <= 0:
            break
    return folder


def _in_own_process(name: str, folder: Path) -> Outcome:
    command = [sys.executable, "-m", "benchmarks.gpu_check", *sys.argv[1:], "--step", name, "--scratch", str(folder)]
    # A file and not a pipe, which a process that the step started could keep open.
    with (folder / f"{name}.log").open("w+", encoding="utf-8", errors="replace") as log:
        try:
            if not subprocess.run(command, stdout=log, stderr=log, timeout=_SECONDS[name]).returncode:
                return Outcome(*json.loads((folder / f"{name}.json").read_bytes()))
        except subprocess.TimeoutExpired:
            log.write(f"\nStopped after {_SECONDS[name]} seconds.\n")
        log.seek(0)
        return Outcome(False, f"```\n{log.read()[-4000:]}```")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, help="documents to time; a GPU needs some 500,000 characters")
    parser.add_argument("--chars", type=int, default=500_000, help="how much to make of the samples")
    parser.add_argument("--out", type=Path, default=Path("gpu-check.md"))
    parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda")
    parser.add_argument("--skip", action="append", choices=list(STEPS), default=[])
    parser.add_argument("--step", choices=list(STEPS), help=SUPPRESS)
    parser.add_argument("--scratch", type=Path, help=SUPPRESS)
    options = parser.parse_args()
    if options.step:
        try:
            outcome = STEPS[options.step](options, options.scratch)
        except KgbuildError as error:
            outcome = Outcome(False, str(error))
        (options.scratch / f"{options.step}.json").write_text(json.dumps(outcome))
        return
    report, all_passed = f"# kgbuild on {options.device}\n", True
    with TemporaryDirectory() as folder:
        for name in (name for name in STEPS if name not in options.skip):
            started = time.perf_counter()
            passed, text = _in_own_process(name, Path(folder))
            heading = (
                f"{name.capitalize()}: {'passed' if passed else 'FAILED'} in {time.perf_counter() - started:.0f} s"
            )
            print(heading, flush=True)
            report, all_passed = f"{report}\n## {heading}\n\n{text}\n", all_passed and passed
            options.out.write_text(report, encoding="utf-8")
            if name == "machine" and not passed:
                print(text)
                break
    print(f"The report is in {options.out}.")
    sys.exit(not all_passed)


if __name__ == "__main__":
    main()
