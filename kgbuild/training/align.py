"""Finding a sample's names in its word pieces."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from kgbuild.model.candidates import Mention
from kgbuild.nn.pieces import Ints, Pieces, WordPieces
from kgbuild.schema import Schema
from kgbuild.training.augment import Sample
from kgbuild.training.cmeie import Record, Triple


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


def align(sample: Sample, word_pieces: WordPieces, schema: Schema) -> Example:
    text = "".join(part.text for part in sample)
    pieces = word_pieces.split(text)
    starts, ends = set(pieces.starts[1:-1].tolist()), set(pieces.ends[1:-1].tolist())
    part_ends = list(accumulate(len(part.text) for part in sample))
    return Example(sample, part_ends, text, pieces, named_mentions(sample, schema, starts, ends))


def named_mentions(sample: Sample, schema: Schema, starts: set[int], ends: set[int]) -> list[Mention]:
    """`starts` and `ends` are the offsets at which a name may do so."""
    text, mentions = "".join(part.text for part in sample), []
    for part, part_end in zip(sample, accumulate(len(part.text) for part in sample), strict=True):
        found = [
            Mention(match.start(), match.end(), name, types)
            for name, types in _typed_names(part, schema).items()
            for match in re.compile(re.escape(name)).finditer(text, part_end - len(part.text), part_end)
            if match.start() in starts and match.end() in ends
        ]
        mentions += _meant(found)
    return mentions


def _typed_names(record: Record, schema: Schema) -> dict[str, tuple[str, ...]]:
    types = defaultdict[str, set[str | None]](set)
    for triple in record.triples:
        signatures = schema.relations[triple.predicate]
        implied = signatures[0] if len(signatures) == 1 else (None, None)
        types[triple.subject].add(triple.subject_type or implied[0])
        types[triple.object].add(triple.object_type or implied[1])
    return {name: tuple(kind for kind in schema.types if kind in kinds) for name, kinds in types.items()}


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
    names = {mention.name for mention in example.mentions}
    return {triple for part in example.parts for triple in part.triples if {triple.subject, triple.object} <= names}
