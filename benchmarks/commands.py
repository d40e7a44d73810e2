"""Whole commands, as a user waits for them, beside those of another checkout.

python -m benchmarks.commands CORPUS [--other OTHER/.venv/bin/python] [--every N] [--copies N] [--only COMMAND]...

CORPUS is a file or a folder. Each command is a process of its own, so start-up counts. Needs Linux or macOS.
"""

import json
import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import Cost, cost_of

_TEXT_SUFFIXES = (".md", ".txt")
_MOST_TEXTS = 300
_PIPE = """
import json, sys, kgbuild
nlp = kgbuild.load(model=sys.argv[1])
for doc in nlp.pipe(json.loads(line)["text"] for line in open("../texts.jsonl")):
    doc._.relations
"""


def commands(model: str) -> dict[str, list[str]]:
    """Python's arguments. `export`, `review` and `ask` use the graph that `run` made."""
    kgbuild = ["-m", "kgbuild"]
    return {
        "run": [*kgbuild, "run", "../corpus", "--model", model],
        "export": [*kgbuild, "export", "--to", "csv"],
        "review": [*kgbuild, "review", "../verdicts.csv"],
        "ask": [*kgbuild, "ask", "高血压首选什么药"],
        "extract": [*kgbuild, "extract", "../texts.jsonl", "--model", model],
        "nlp.pipe": ["-c", _PIPE, model],
    }


def prepare(files: list[Path], n_copies: int, folder: Path) -> None:
    """A text file's copies each end in a line of their own, so that none is reused. Other files come once."""
    (folder / "corpus").mkdir()
    lines: list[str] = []
    for number, file in enumerate(files):
        copy = shutil.copyfile(file, folder / "corpus" / f"{number}-{file.name}")
        if file.suffix in _TEXT_SUFFIXES:
            lines += [line for line in file.read_text("utf-8", "replace").splitlines() if line.strip()]
            for count in range(1, n_copies):
                copy.with_name(f"{count}-{copy.name}").write_bytes(file.read_bytes() + f"\n\n{count}a\n".encode())
    texts = lines[:: max(1, len(lines) // _MOST_TEXTS)][:_MOST_TEXTS]
    (folder / "texts.jsonl").write_text("".join(f"{json.dumps({'text': text})}\n" for text in texts))
    (folder / "verdicts.csv").write_text("subject,predicate,object,verdict\n高血压,药物治疗,氨氯地平,accept\n", "utf-8")


def _cells(cost: Cost | None) -> str:
    return (
        f"{cost.seconds:8.1f} s{cost.processor_seconds:8.1f} s{cost.megabytes:7,.0f} MB" if cost else f"{'fails':>30}"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--other", type=Path, help="the Python of another checkout, which runs its own `medical`")
    parser.add_argument("--model", default="medical", help="for this checkout: a bundled name, or an absolute path")
    parser.add_argument("--every", type=int, default=1, help="take only each Nth file, in the order of their names")
    parser.add_argument("--copies", type=int, default=1)
    parser.add_argument("--only", action="append", choices=list(commands("")))
    options = parser.parse_args()
    found = [options.corpus] if options.corpus.is_file() else sorted(options.corpus.rglob("*"))
    files = [file for file in found if file.is_file() and file.suffix != ".jsonl"][:: options.every]
    contenders = {"this": (sys.executable, options.model)}
    if options.other:
        contenders["other"] = str(options.other.absolute()), "medical"
    print(f"{len(files)} files, {options.copies} times. For each checkout: time, processor time and peak memory.")
    with TemporaryDirectory() as scratch:
        prepare(files, options.copies, Path(scratch))
        for name in contenders:
            Path(scratch, name).mkdir()
        for command in options.only or commands(""):
            ours, *others = costs = [
                cost_of([python, *commands(model)[command]], Path(scratch, name))
                for name, (python, model) in contenders.items()
            ]
            ratios = [
                f"   {other.seconds / ours.seconds:.2f} times as fast; "
                f"{other.processor_seconds / ours.processor_seconds:.2f} by processor time"
                for other in others
                if ours and other
            ]
            print(f"{command:9}", *map(_cells, costs), *ratios, flush=True)


if __name__ == "__main__":
    main()
