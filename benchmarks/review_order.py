"""How early review.xlsx reaches the wrong edges, on labelled passages.

    python benchmarks/review_order.py PASSAGES.jsonl... [--model NAME]

Each passage becomes a Markdown file. An edge is right if a passage that it quotes has a labelled fact with the same
predicate, and names of which one holds the other.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import openpyxl


def alike(one: str, other: str) -> bool:
    return one in other or other in one


def is_right(edge: dict[str, Any], passages: list[dict[str, Any]]) -> bool:
    # Labellers give a relation that holds both ways, such as an interaction, in either direction.
    is_mutual = edge["subject_type"] == edge["object_type"] and edge["predicate"] in ("同义词", "相互作用")
    return any(
        alike(piece["subject_text"], subject) and alike(piece["object_text"], obj)
        for piece in edge["evidence"]
        if piece["assertion"] != "negated"
        for fact in passages[int(Path(piece["doc"]).stem)]["facts"]
        if fact["predicate"] == edge["predicate"] and not fact.get("denied")
        for subject, obj in [(fact["subject"], fact["object"]), *[(fact["object"], fact["subject"])] * is_mutual]
    )


def wrong_in_order(file: Path, options: list[str]) -> list[bool]:
    passages = [json.loads(line) for line in file.read_text(encoding="utf-8").split("\n") if line]
    labelled = {fact["predicate"] for passage in passages for fact in passage["facts"]}
    with tempfile.TemporaryDirectory() as scratch:
        corpus, out = Path(scratch, "corpus"), Path(scratch, "kg")
        corpus.mkdir()
        for number, passage in enumerate(passages):
            headings = "".join(f"{'#' * depth} {title}\n\n" for depth, title in enumerate(passage["headings"], 1))
            (corpus / f"{number}.md").write_text(f"{headings}{passage['body']}\n", encoding="utf-8")
        command = ["run", str(corpus), "--out", str(out), "--to", "review", *options]
        subprocess.run([sys.executable, "-m", "kgbuild", *command], check=True, capture_output=True)
        lines = (out / "triples.jsonl").read_text(encoding="utf-8").split("\n")[:-1]
        edges = {(edge["subject"], edge["predicate"], edge["object"]): edge for edge in map(json.loads, lines)}
        _, *rows = openpyxl.load_workbook(out / "review.xlsx").worksheets[0].values
    return [not is_right(edges[row[0], row[1], row[2]], passages) for row in rows if row[1] in labelled]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--model")
    arguments = parser.parse_args()
    for file in arguments.files:
        wrong = wrong_in_order(file, ["--model", arguments.model] if arguments.model else [])
        found = [sum(wrong[: len(wrong) * tenths // 10]) / sum(wrong) for tenths in (1, 3, 5)]
        print(
            f"{file.name}: {sum(wrong):,} of {len(wrong):,} edges are wrong. The first tenth has {found[0]:.0%} of "
            f"them, the first three tenths {found[1]:.0%}, and the first half {found[2]:.0%}."
        )


if __name__ == "__main__":
    main()
