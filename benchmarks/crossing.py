"""How often a model links two unrelated records that were joined into one text.

python -m benchmarks.crossing VALID.jsonl [--model NAME|DIR]
"""

import json
from argparse import ArgumentParser
from pathlib import Path
from random import Random

import kgbuild
from kgbuild.datasets.reading import read_records
from kgbuild.training.augment import unrelated

N_TEXTS, LONGEST_RECORD = 200, 80


def joined_texts(path: Path, keep_topic_mark: bool) -> list[tuple[str, int]]:
    """Each text, with the offset of its join."""
    random = Random(0)
    short = [record for record in read_records(path) if len(record.text) <= LONGEST_RECORD]
    texts: list[tuple[str, int]] = []
    while len(texts) < N_TEXTS:
        one, other = random.sample(short, 2)
        if unrelated(one, other):
            first, second = (record.text.replace("@", "@" if keep_topic_mark else "：") for record in (one, other))
            first = first.rstrip("。；， ") + random.choice("。；，")
            texts.append((first + second, len(first)))
    return texts


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    nlp = kgbuild.load(model=arguments.model)
    # The @ of `topic@text` gives the join away, and documents have none.
    for form, keep_topic_mark in (("as written", True), ("@ replaced by a colon", False)):
        edges = [
            crosses
            for doc, join in nlp.pipe(joined_texts(arguments.records, keep_topic_mark), as_tuples=True)
            for *_, crosses in {
                (
                    r.subject.text,
                    r.predicate,
                    r.object.text,
                    (r.subject.start_char < join) != (r.object.start_char < join),
                )
                for r in doc._.relations
            }
        ]
        print(json.dumps({"form": form, "crossing": sum(edges) / len(edges), "edges_a_text": len(edges) / N_TEXTS}))


if __name__ == "__main__":
    main()
