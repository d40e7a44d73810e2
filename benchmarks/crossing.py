"""How often a model links two unrelated records that were joined into one text.

python -m benchmarks.crossing VALID.jsonl [--model NAME|DIR]
"""

import json
from argparse import ArgumentParser
from pathlib import Path
from random import Random

import kgbuild
from kgbuild.datasets.labelled import Record
from kgbuild.datasets.reading import read_records
from kgbuild.training.augmentation.joining import unrelated

N_TEXTS, LONGEST_RECORD = 400, 80


def joined_texts(path: Path) -> list[tuple[str, int]]:
    """Each text, with the offset of its join.

    Many records start with `topic@`. The second one loses its topic, which would show the model where the join is.
    """
    random = Random(0)
    short = [record for record in read_records(path) if len(record.text) <= LONGEST_RECORD]
    texts: list[tuple[str, int]] = []
    while len(texts) < N_TEXTS:
        one, other = random.sample(short, 2)
        if unrelated(one, other) and (second := _standing_alone(other)):
            first = one.text.replace("@", "：").rstrip("。；， ") + random.choice("。；，")
            texts.append((first + second, len(first)))
    return texts


def _standing_alone(record: Record) -> str | None:
    """Its text without the topic, if that still names its own subjects. Otherwise a reader too would cross the join."""
    text = record.text.rpartition("@")[2].strip()
    return text if record.triples and all(triple.subject in text for triple in record.triples) else None


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    nlp = kgbuild.load(model=arguments.model)
    edges = [
        crosses
        for doc, join in nlp.pipe(joined_texts(arguments.records), as_tuples=True)
        for *_, crosses in {
            (r.subject.text, r.predicate, r.object.text, (r.subject.start_char < join) != (r.object.start_char < join))
            for r in doc._.relations
        }
    ]
    print(json.dumps({"edges": len(edges), "crossing": round(sum(edges) / len(edges), 4)}))


if __name__ == "__main__":
    main()
