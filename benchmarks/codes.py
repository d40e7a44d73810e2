"""How often the right code is given or suggested, for the phrases of CHIP-CDN that have one answer.

python -m benchmarks.codes CHIP-CDN_train.json icd10_beijing_v601.xlsx [--half tuning|held-out|both]

Each phrase becomes a disease node, and `kgbuild export` codes the nodes and writes its suggestions. The ranking was
tuned on every other phrase, starting with the first.
"""

import json
import subprocess
import sys
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from openpyxl import load_workbook

import kgbuild
from kgbuild.store.sightings import Sighting
from kgbuild.store.store import open_store
from kgbuild.store.verdicts import ACCEPT, Verdict, VerdictFile, add_verdicts
from kgbuild.store.view import View
from kgbuild.text.name_keys import name_key
from kgbuild.text.spelling import tidy

_HALVES = {"tuning": slice(0, None, 2), "held-out": slice(1, None, 2), "both": slice(None)}


def names_offered(phrases: list[str], table: Path, folder: Path) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """The names of the codes that were given, and of those that were suggested, by each phrase's key."""
    with open_store(folder, create=True) as store:
        store.set_view(View("phrases", 0.5))
        triples = [(tidy(one), "就诊科室", "门诊") for one in phrases]
        edges = (
            Verdict(*one, ACCEPT, subject_type="疾病", object_type="其他", sightings=[Sighting(*one)])
            for one in triples
        )
        add_verdicts(store.connection, VerdictFile("", "", []), edges)
    options = ["--to", "suggestions", "--codes", str(table)]
    subprocess.run([sys.executable, "-m", "kgbuild", "export", str(folder), *options], check=True)
    nodes = kgbuild.read_graph(folder).nodes
    given = {name_key(name): [code["name"] for code in nodes[name]["codes"]] for name in nodes if nodes[name]["codes"]}
    suggested = defaultdict[str, list[str]](list)
    for node, name, *_ in load_workbook(folder / "suggested-codes.xlsx").worksheets[0].iter_rows(2, values_only=True):
        suggested[name_key(str(node))].append(str(name))
    return given, suggested


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("phrases", type=Path)
    parser.add_argument("table", type=Path)
    parser.add_argument("--half", choices=_HALVES, default="held-out")
    arguments = parser.parse_args()
    records = [one for one in json.loads(arguments.phrases.read_bytes()) if "##" not in one["normalized_result"]]
    records = records[_HALVES[arguments.half]]
    with TemporaryDirectory() as folder:
        given, suggested = names_offered([record["text"] for record in records], arguments.table, Path(folder))
    answers = [(name_key(record["text"]), record["normalized_result"].strip('"')) for record in records]
    coded = [answer in given[key] for key, answer in answers if key in given]
    print(f"{len(answers):,} phrases; {len(coded)} got a code, and for {sum(coded)} it has the answer's name")
    for count in (1, 5):
        n_right = sum(answer in [*given.get(key, []), *suggested[key]][:count] for key, answer in answers)
        print(f"The answer is among the first {count}: {n_right / len(answers):.1%}")


if __name__ == "__main__":
    main()
