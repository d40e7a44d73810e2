"""How often `ask` and `warnings` find what real documents say, beside plain BM25 over the same passages.

python -m benchmarks.queries DATA [--out DIR] [--half held-out|tuning] [--model NAME] [--misses]

DATA holds the folders `guidelines` and `more-labels`. The cases are in queries.yaml. Building the graph takes about a
minute on one core; with --out it is kept, and built again only where it is out of date.
"""

import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

import kgbuild
from kgbuild.graph.projection import Graph
from kgbuild.query.passages import PassageIndex, any_of
from kgbuild.query.results import Fact, Passage
from kgbuild.store.store import read_store
from kgbuild.text.search_terms import search_terms
from kgbuild.text.spelling import identity

CASES = Path(__file__).with_suffix(".yaml")


def build(data: Path, documents: dict[str, list[str]], folder: Path, model: str | None) -> None:
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for subfolder, names in documents.items():
        for name in names:
            shutil.copyfile(data / subfolder / name, folder / "corpus" / name)
    options = ["--model", model] if model else []
    subprocess.run([sys.executable, "-m", "kgbuild", "run", "corpus", *options], cwd=folder, check=True)


def holds(texts: Iterable[str], answers: list[str]) -> bool:
    return any(identity(answer) in identity(text) for text in texts for answer in answers)


def fact_answers(fact: Fact, doc: str, answers: list[str]) -> bool:
    """By its names or qualifiers, and not merely by its quote. It must cite the document that was asked about."""
    qualifiers = [text for way in fact["qualifiers"] for texts in way.values() for text in texts]
    is_cited = any(doc in piece["doc"] for piece in fact["evidence"])
    return is_cited and holds([fact["subject"], fact["object"], *qualifiers], answers)


def passages_answer(passages: list[Passage], doc: str, answers: list[str]) -> bool:
    return holds((passage["text"] for passage in passages if doc in passage["doc"]), answers)


def outcomes(out: Path, cases: dict[str, list[Any]]) -> Iterator[tuple[str, object, bool]]:
    """Each measure, a case, and whether the case counts for it."""
    with kgbuild.open_graph(out) as graph, read_store(out) as store:
        index = PassageIndex(Graph(store, store.view()))
        for question, doc, answers in cases["questions"]:
            answer, plain = graph.ask(question), index.best(any_of(search_terms(question)), 3)
            by_fact = any(fact_answers(fact, doc, answers) for fact in answer["facts"])
            by_passage = passages_answer(answer["passages"], doc, answers)
            yield "Questions answered by one of 10 facts", question, by_fact
            yield "  by one of 3 passages", question, by_passage
            yield "  by a fact or a passage", question, by_fact or by_passage
            yield "  by 3 passages of plain BM25", question, passages_answer([h.passage for h in plain], doc, answers)
        for case in cases["warned"]:
            found = graph.warnings(*case)
            yield "Warned prescriptions with a warning", case, bool(found["warnings"])
            yield "  with a warning or a mention", case, bool(found["warnings"] or found["mentions"])
        for case in cases["harmless"]:
            yield "Harmless prescriptions with no warning", case, not graph.warnings(*case)["warnings"]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--out", type=Path)
    parser.add_argument("--half", choices=["held-out", "tuning"], default="held-out")
    parser.add_argument("--model")
    parser.add_argument("--misses", action="store_true", help="List the cases that fail.")
    parser.add_argument("--no-build", action="store_true", help="Take the graph in --out as it is.")
    arguments = parser.parse_args()
    cases = yaml.safe_load(CASES.read_bytes())
    documents = cases.pop("documents")
    half = {kind: listed[arguments.half == "held-out" :: 2] for kind, listed in cases.items()}
    with TemporaryDirectory() as temporary:
        folder = arguments.out or Path(temporary)
        if not arguments.no_build:
            build(arguments.data, documents, folder, arguments.model)
        results = list(outcomes(folder / "kg", half))
    for measure, total in Counter(measure for measure, _, _ in results).items():
        misses = [case for name, case, counts in results if name == measure and not counts]
        print(f"{measure:42}{total - len(misses):3} of {total} ({1 - len(misses) / total:.0%})")
        for case in misses if arguments.misses else ():
            print(f"      {case}")


if __name__ == "__main__":
    main()
