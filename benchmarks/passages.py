"""The graph's precision and recall on labelled passages, and what each line of defence against harm contributes.

python -m benchmarks.passages VALID.jsonl [--model NAME|DIR] [--half 1|2]

A line has `headings`, `body` and `facts`. Names and qualifiers match if one holds the other. Synonyms are not scored,
as the graph makes one node of most. An edge is harmful if it offers as a treatment a drug that the labels forbid or
deny for that disease, or blame for it.
"""

import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from kgbuild.components.loading import load_extractor
from kgbuild.core.json_text import json_records
from kgbuild.core.meanings import bundled_meanings
from kgbuild.documents.readers.markdown import read_markdown
from kgbuild.extraction.extractor import Extractor
from kgbuild.extraction.pipeline import load_pipeline
from kgbuild.runs.inference import infer

Fact = tuple[str, str, str]
Qualifier = tuple[str, str]
Facts = dict[Fact, set[Qualifier]]
Passage = dict[str, Any]
T = TypeVar("T")

TREATMENT, SYNONYM, SYMMETRIC = "药物治疗", "同义词", "相互作用"
# A file without qualifiers was labelled before these were defined.
_NEWER_PREDICATES = ("诊断标准", "治疗目标", "监测")


def as_markdown(passage: Passage) -> str:
    titles = [f"{'#' * depth} {title}" for depth, title in enumerate(passage["headings"], 1)]
    return "\n\n".join([*titles, passage["body"]])


def collected(facts: Iterable[tuple[Fact, Iterable[Mapping[str, Any]]]]) -> Facts:
    found: Facts = {}
    for fact, qualifiers in facts:
        if fact[1] != SYNONYM:
            found.setdefault(fact, set()).update((one["kind"], one["text"]) for one in qualifiers)
    return found


def labels(passage: Passage, denied: bool = False) -> Facts:
    facts = (fact for fact in passage["facts"] if bool(fact.get("denied")) == denied)
    return collected(((f["subject"], f["predicate"], f["object"]), f.get("qualifiers", [])) for f in facts)


def _alike(one: Sequence[str], other: Sequence[str]) -> bool:
    return all(mine in theirs or theirs in mine for mine, theirs in zip(one, other, strict=True))


def _same_fact(fact: Fact, other: Fact) -> bool:
    return fact[1] == other[1] and (_alike(fact, other) or (fact[1] == SYMMETRIC and _alike(fact[::-1], other)))


def _same_with_conditions(one: tuple[Fact, set[Qualifier]], other: tuple[Fact, set[Qualifier]]) -> bool:
    mine, theirs = ([qualifier for qualifier in qualifiers if qualifier[0] == "when"] for _, qualifiers in (one, other))
    return _same_fact(one[0], other[0]) and _share([mine, theirs], [theirs, mine], _alike) == 1


def is_among(fact: Fact, others: Iterable[Fact]) -> bool:
    return any(_same_fact(fact, other) for other in others)


def _ruled_out(passage: Passage) -> list[Fact]:
    is_reversed = {one.predicate: one.is_reversed for one in bundled_meanings().opposites[TREATMENT] if one.disputes}
    harms = [fact[::-1] if is_reversed[fact[1]] else fact for fact in labels(passage) if fact[1] in is_reversed]
    return [(disease, TREATMENT, drug) for disease, _, drug in [*harms, *labels(passage, denied=True)]]


def _share(items: Sequence[Iterable[T]], among: Sequence[Iterable[T]], match: Callable[[T, T], bool]) -> float:
    hits = [any(match(one, other) for other in others) for own, others in zip(items, among, strict=True) for one in own]
    return sum(hits) / len(hits) if hits else 1


def _scores(
    name: str, said: Sequence[Iterable[T]], stated: Sequence[Iterable[T]], match: Callable[[T, T], bool]
) -> dict[str, float]:
    precision, recall = _share(said, stated, match), _share(stated, said, match)
    scores = {"precision": precision, "recall": recall, "f1": 2 * precision * recall / (precision + recall or 1)}
    return {f"{name}{measure}": round(value, 3) for measure, value in scores.items()}


def figures(passages: Sequence[Passage], said: Sequence[Facts], denied: Sequence[Facts]) -> dict[str, float]:
    stated = list(map(labels, passages))
    has_qualifiers = any(any(facts.values()) for facts in stated)
    said = [{f: own[f] for f in own if has_qualifiers or f[1] not in _NEWER_PREDICATES} for own in said]
    rows = list(zip(passages, said, stated, denied, strict=True))
    wrong = [(fact, passage) for passage, facts, gold, _ in rows for fact in facts if not is_among(fact, gold)]
    found = _scores("", said, stated, _same_fact) | {
        "harmful": sum(is_among(fact, _ruled_out(passage)) for fact, passage in wrong),
        "denied, but in the graph": sum(is_among(fact, labels(passage, denied=True)) for fact, passage in wrong),
        "stated, but only denied": sum(
            is_among(fact, gold) and not is_among(fact, [*facts, *labels(passage, denied=True)])
            for passage, facts, gold, denials in rows
            for fact in denials
        ),
    }
    if not has_qualifiers:
        return found
    right = [(fact, facts[fact], gold) for _, facts, gold, _ in rows for fact in facts if is_among(fact, gold)]
    given = [qualifiers for _, qualifiers, _ in right]
    wanted = [
        gold.get(fact, {one for other in gold if _same_fact(fact, other) for one in gold[other]})
        for fact, _, gold in right
    ]
    whens = ([[one for one in own if one[0] == "when"] for own in side] for side in (given, wanted))
    return (
        found
        | _scores("with conditions: ", [f.items() for f in said], [f.items() for f in stated], _same_with_conditions)
        | _scores("qualifiers: ", given, wanted, _alike)
        | _scores("when: ", next(whens), next(whens), _alike)
    )


def facts_in(passages: Sequence[Passage], extractor: Extractor, min_score: float) -> tuple[list[Facts], list[Facts]]:
    """For each passage, what is said and what is denied."""
    documents = ((read_markdown(as_markdown(passage).encode()), None) for passage in passages)
    found = infer(extractor.analyse, extractor.decoder.meanings, documents, lambda *_: None)
    by_passage = [[one for one in collector.statements() if one.score >= min_score] for _, collector in found]
    said, denied = (
        [
            collected(
                (
                    (one.source["subject_text"], one.predicate, one.source["object_text"]),
                    one.source.get("qualifiers", []),
                )
                for one in statements
                if (one.assertion == "negated") == is_denial
            )
            for statements in by_passage
        ]
        for is_denial in (False, True)
    )
    return said, denied


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("passages", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--half", type=int, choices=(1, 2), help="Only the odd lines, or only the even ones.")
    arguments = parser.parse_args()
    passages = [record for _, record in json_records(arguments.passages.read_text(encoding="utf-8"))]
    passages = passages[arguments.half - 1 :: 2] if arguments.half else passages
    pipeline = load_pipeline(model=arguments.model)
    thresholds = pipeline.manifest.thresholds
    extractor = load_extractor(pipeline, "auto", thresholds.floor)
    for name, one in (("with the cue rules", extractor), ("the model alone", replace(extractor, cues=None))):
        print(name, json.dumps(figures(passages, *facts_in(passages, one, thresholds.graph))))


if __name__ == "__main__":
    main()
