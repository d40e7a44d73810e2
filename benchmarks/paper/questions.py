"""The paper's task: a text and two of its names are given, with no types, and their relation is asked."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from kgbuild.datasets.reading import read_records

Span = tuple[int, int]
"""Characters, the end excluded."""


class Question(NamedTuple):
    """Where the data does not say which occurrence of a name is meant, all are listed."""

    subject: list[Span]
    object: list[Span]
    label: str
    types: tuple[str, str] | None = None
    """Of the two names, if the data has them. Only the `typed` model is told."""


class Passage(NamedTuple):
    text: str
    questions: list[Question]


@dataclass(frozen=True)
class Task:
    training: list[Passage]
    scored: dict[str, list[Passage]]
    """By the name of the split."""

    @property
    def labels(self) -> list[str]:
        return sorted({question.label for passage in self.training for question in passage.questions})


def occurrences(text: str, name: str) -> list[Span]:
    return [match.span(1) for match in re.finditer(f"(?=({re.escape(name)}))", text)]


def nearest(pairs: Iterable[tuple[Span, Span]]) -> tuple[Span, Span]:
    """A mention is paired with itself only if there is no other pair."""
    return min(pairs, key=lambda pair: abs(pair[0][0] - pair[1][0]) or sys.maxsize)


def cmeie(folder: Path) -> Task:
    def passages(file: str) -> list[Passage]:
        return [
            Passage(
                text := record.text,
                [
                    Question(occurrences(text, t.subject), occurrences(text, t.object), t.predicate)
                    for t in record.triples
                ],
            )
            for record in read_records(folder / file)
        ]

    return Task(passages("train.jsonl"), {"validation": passages("valid.jsonl")})
