"""The assertion rules against model-labelled statements of one book, 内科治疗指南.md.

python -m benchmarks.assertion BOOK.md [--errors SAMPLE]

`assertion_labels.csv` holds only offsets into the book, which has no licence and is not included.
"""

import csv
import hashlib
import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

from kgbuild.documents.excerpts import OutlinedText, excerpts
from kgbuild.documents.markdown import read_markdown
from kgbuild.extraction.assertion.cues import load_cues
from kgbuild.extraction.assertion.marker import mark_assertions
from kgbuild.extraction.findings import Finding

BOOK_SHA256 = "b239df7dfab348c4083b98dfdb27c5cfb8810a00b89283480d46c1582836a803"
CLASSES = {"negated": {"negated"}, "kept out of the graph": {"negated", "restricted"}, "possible": {"possible"}}


def verdicts(book: bytes, rows: list[dict[str, str]]) -> Iterator[tuple[dict[str, str], str, str]]:
    """Each row with the rules' verdict, and the text around its object."""
    cues = load_cues("assertion")
    for excerpt in excerpts(read_markdown(book)):
        text, runs = excerpt.prose.text, excerpt.prose.runs
        origins = [min(run.start + step, run.end) for run in runs for step in range(len(run.text))]
        local = {origin: index for index, origin in enumerate(origins)}
        for row in rows:
            subject, obj = (
                (local.get(int(row[f"{role}_start"]), -1), local.get(int(row[f"{role}_end"]) - 1, -1) + 1)
                for role in ("subject", "object")
            )
            for block in excerpt.blocks:
                if block.start <= obj[0] < block.end and subject[0] >= 0:
                    found = Finding(
                        subject, "", row["predicate"], obj, row["object_type"], 1, obj, tuple(block.headings)
                    )
                    marked = mark_assertions(OutlinedText(text, excerpt.blocks), [found], cues)
                    verdict = marked[0].assertion if marked else "restricted"
                    yield row, verdict, f"{text[obj[0] - 30 : obj[0]]}[{text[slice(*obj)]}]{text[obj[1] : obj[1] + 30]}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("--errors", metavar="SAMPLE", help="print the disagreements of this sample")
    arguments = parser.parse_args()
    book = arguments.book.read_bytes()
    if hashlib.sha256(book).hexdigest() != BOOK_SHA256:
        sys.exit(f"The labels are for the file whose SHA-256 is {BOOK_SHA256}.")
    with Path(__file__).with_name("assertion_labels.csv").open(encoding="utf-8") as file:
        results = list(verdicts(book, list(csv.DictReader(file))))
    for row, verdict, context in results:
        if row["sample"] == arguments.errors and row["label"] != verdict:
            print(f"{row['label']}, not {verdict}: {context!r}")
    for sample in sorted({row["sample"] for row, *_ in results}):
        pairs = [(row["label"], verdict) for row, verdict, _ in results if row["sample"] == sample]
        for name, members in CLASSES.items():
            counts = {
                "labelled": sum(label in members for label, _ in pairs),
                "marked": sum(verdict in members for _, verdict in pairs),
                "both": sum(label in members and verdict in members for label, verdict in pairs),
            }
            print(json.dumps({"sample": sample, "statements": len(pairs), "class": name, **counts}))


if __name__ == "__main__":
    main()
