"""The graph's precision and recall on labelled passages, and what each line of defence against harm contributes.

python -m benchmarks.passages VALID.jsonl [--model NAME|DIR]

A line has `headings`, `body` and `facts`. Names match if one holds the other. An edge is harmful if it offers as a
treatment a drug that the labels forbid or deny for that disease, or blame for it.
"""

import json
from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from kgbuild.components.loading import load_extractor
from kgbuild.core.json_text import json_records
from kgbuild.core.meanings import bundled_meanings
from kgbuild.documents.readers.markdown import read_markdown
from kgbuild.extraction.extractor import Extractor
from kgbuild.extraction.pipeline import load_pipeline
from kgbuild.runs.inference import infer

Fact = tuple[str, str, str]
Passage = dict[str, Any]

TREATMENT, SYMMETRIC = "药物治疗", ("同义词", "相互作用")
DRUG_PREDICATES = ("禁忌", "慎用", "不良反应", "相互作用", "所属类别", "用法用量")


def as_markdown(passage: Passage) -> str:
    titles = [f"{'#' * depth} {title}" for depth, title in enumerate(passage["headings"], 1)]
    return "\n\n".join([*titles, passage["body"]])


def labels(passage: Passage, denied: bool = False) -> set[Fact]:
    return {(f["subject"], f["predicate"], f["object"]) for f in passage["facts"] if bool(f.get("denied")) == denied}


def is_among(fact: Fact, others: Iterable[Fact]) -> bool:
    ways = [fact, fact[::-1]] if fact[1] in SYMMETRIC else [fact]
    return any(
        way[1] == other[1] and all(way[end] in other[end] or other[end] in way[end] for end in (0, 2))
        for other in others
        for way in ways
    )


def _ruled_out(passage: Passage) -> list[Fact]:
    is_reversed = {one.predicate: one.is_reversed for one in bundled_meanings().opposites[TREATMENT] if one.disputes}
    harms = [fact[::-1] if is_reversed[fact[1]] else fact for fact in labels(passage) if fact[1] in is_reversed]
    return [(disease, TREATMENT, drug) for disease, _, drug in [*harms, *labels(passage, denied=True)]]


def _share(facts: Sequence[set[Fact]], among: Sequence[set[Fact]], predicates: Sequence[str] = ()) -> float:
    hits = [
        is_among(fact, others)
        for own, others in zip(facts, among, strict=True)
        for fact in own
        if fact[1] in predicates or not predicates
    ]
    return sum(hits) / max(1, len(hits))


def figures(passages: Sequence[Passage], said: Sequence[set[Fact]]) -> dict[str, float]:
    stated = list(map(labels, passages))
    wrong = [
        (fact, passage)
        for passage, facts, gold in zip(passages, said, stated, strict=True)
        for fact in facts
        if not is_among(fact, gold)
    ]
    on_drugs = _share(said, stated, DRUG_PREDICATES), _share(stated, said, DRUG_PREDICATES)
    return {
        "precision": round(_share(said, stated), 3),
        "recall": round(_share(stated, said), 3),
        "f1 about drugs": round(2 * on_drugs[0] * on_drugs[1] / (sum(on_drugs) or 1), 3),
        "harmful": sum(is_among(fact, _ruled_out(passage)) for fact, passage in wrong),
        "denied, but in the graph": sum(is_among(fact, labels(passage, denied=True)) for fact, passage in wrong),
    }


def facts_in(passages: Sequence[Passage], extractor: Extractor, min_score: float) -> list[set[Fact]]:
    documents = ((read_markdown(as_markdown(passage).encode()), None) for passage in passages)
    return [
        {
            (statement.source["subject_text"], statement.predicate, statement.source["object_text"])
            for statement in found.statements()
            if statement.score >= min_score and statement.assertion != "negated"
        }
        for _, found in infer(extractor.analyse, extractor.decoder.meanings, documents, lambda *_: None)
    ]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("passages", type=Path)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    passages = [record for _, record in json_records(arguments.passages.read_text(encoding="utf-8"))]
    pipeline = load_pipeline(model=arguments.model)
    thresholds = pipeline.manifest.thresholds
    extractor = load_extractor(pipeline, "auto", thresholds.floor)
    for name, one in (("with the cue rules", extractor), ("the model alone", replace(extractor, cues=None))):
        print(name, json.dumps(figures(passages, facts_in(passages, one, thresholds.graph))))


if __name__ == "__main__":
    main()
