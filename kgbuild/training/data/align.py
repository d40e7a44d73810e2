"""Finding a sample's names in its word pieces."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from kgbuild.core.schema import Schema
from kgbuild.datasets.labelled import Entity, Record, Sample, Triple
from kgbuild.model.candidates import Mention
from kgbuild.nn.pieces import Ints, Pieces, WordPieces

Labelled = tuple[int, str, int | None]
"""A part of a sample, a name, and its start in that part if the data has offsets."""


@dataclass(frozen=True)
class Example:
    parts: Sample
    part_ends: list[int]
    text: str
    pieces: Pieces
    mentions: list[Mention]
    """Every occurrence of a labelled name. One whose type is not known has no types."""

    def spans(self, mentions: Sequence[Mention]) -> Ints:
        """[n_mentions, 2] of first and last pieces."""
        return np.array([self.pieces.covering(m.start, m.end) for m in mentions], dtype=np.int64).reshape(-1, 2)

    def mentions_of(self, parts: Sample, schema: Schema) -> list[Mention]:
        """Of other labels on the same text."""
        return named_mentions(parts, schema, *_edges(self.pieces))


def labels_of(sample: Sample, mentions: Sequence[Mention]) -> list[Labelled]:
    """What a label that means each mention would say."""
    part_starts, placed = [0, *accumulate(len(part.text) for part in sample)], [part.has_offsets for part in sample]
    indices = (bisect_right(part_starts, mention.start) - 1 for mention in mentions)
    return [
        (index, mention.name, mention.start - part_starts[index] if placed[index] else None)
        for index, mention in zip(indices, mentions, strict=True)
    ]


def align(sample: Sample, word_pieces: WordPieces, schema: Schema) -> Example:
    text = "".join(part.text for part in sample)
    pieces = word_pieces.split(text)
    part_ends = list(accumulate(len(part.text) for part in sample))
    return Example(sample, part_ends, text, pieces, named_mentions(sample, schema, *_edges(pieces)))


def qualifier_mentions(example: Example, schema: Schema) -> list[Mention]:
    """Every occurrence of a qualifier's words."""
    as_names = tuple(
        replace(part, triples=(), entities=tuple(Entity(qualifier.text) for qualifier in part.qualifiers))
        for part in example.parts
    )
    return example.mentions_of(as_names, schema)


def _edges(pieces: Pieces) -> tuple[set[int], set[int]]:
    return set(pieces.starts[1:-1].tolist()), set(pieces.ends[1:-1].tolist())


def named_mentions(sample: Sample, schema: Schema, starts: set[int], ends: set[int]) -> list[Mention]:
    """`starts` and `ends` are the offsets at which a name may do so."""
    mentions = []
    for part, part_end in zip(sample, accumulate(len(part.text) for part in sample), strict=True):
        part_start, found = part_end - len(part.text), []
        for (name, start), types in _typed_names(part, schema).items():
            if start is None:
                places = [match.start() for match in re.finditer(re.escape(name), part.text)]
            else:
                places = [start] * part.text.startswith(name, start)
            found += [Mention(part_start + at, part_start + at + len(name), name, types) for at in places]
        found = [mention for mention in found if mention.name and mention.start in starts and mention.end in ends]
        mentions += found if part.has_offsets else _meant(found)
    return mentions


def _typed_names(record: Record, schema: Schema) -> dict[tuple[str, int | None], tuple[str, ...]]:
    """By name and start. An entity of a type that the schema lacks is none of the model's business."""
    types = defaultdict[tuple[str, int | None], set[str | None]](set)
    for triple in record.triples:
        for end, allowed in zip(
            triple.ends, map(set, zip(*schema.relations[triple.predicate], strict=True)), strict=True
        ):
            types[end.name, end.start].add(end.type or (allowed.pop() if len(allowed) == 1 else None))
    for entity in record.entities:
        if entity.type is None or entity.type in schema.types:
            types[entity.name, entity.start].add(entity.type)
    return {key: tuple(kind for kind in schema.types if kind in kinds) for key, kinds in types.items()}


def _meant(occurrences: list[Mention]) -> list[Mention]:
    """糖尿病 inside 糖尿病肾病 counts as a mention only if the name stands nowhere on its own."""
    free = [
        one
        for one in occurrences
        if not any(other.start <= one.start and one.end <= other.end and other != one for other in occurrences)
    ]
    standing = {mention.name for mention in free}
    return free + [mention for mention in occurrences if mention.name not in standing]


def learnable(example: Example) -> set[Triple]:
    """The others have a name that is missing from the text, or ends inside a piece."""
    found = set(labels_of(example.parts, example.mentions))
    return {
        triple
        for index, part in enumerate(example.parts)
        for triple in part.triples
        if all((index, end.name, end.start) in found for end in triple.ends)
    }


def possible_types(record: Record, schema: Schema) -> dict[str, set[str]]:
    """For each name, the types that all of its triples allow; or, where they disagree, those that any does."""
    allowed = defaultdict[str, list[set[str]]](list)
    for triple in record.triples:
        for end, kinds in zip(triple.ends, zip(*schema.relations[triple.predicate], strict=True), strict=True):
            allowed[end.name].append({end.type} if end.type else set(kinds))
    for triple in record.triples:
        if all(subject == obj for subject, obj in schema.relations[triple.predicate]):  # As synonyms are of one type.
            allowed[triple.subject] = allowed[triple.object] = allowed[triple.subject] + allowed[triple.object]
    return {name: set.intersection(*sets) or set.union(*sets) for name, sets in allowed.items()}
