"""What the labels of a batch say, as tensors. They need no network, so the loss never leaves the device."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from kgbuild.core.schema import Schema
from kgbuild.datasets.labelled import Record
from kgbuild.model.candidates import Mention
from kgbuild.nn.padding import padded
from kgbuild.nn.pieces import Ints, Pieces
from kgbuild.training.data.align import Example, labels_of, possible_types, qualifier_mentions

STATED, DENIED, REJECTED = range(3)


@dataclass(frozen=True)
class Parts:
    """The records that a batch's texts are made of. Each tensor has a row a record."""

    complete: Tensor
    has_offsets: Tensor
    labels_denials: Tensor
    predicates: Tensor
    """[n_parts, n_predicates]: True for those that the record labels."""
    kinds: Tensor
    """[n_parts, n_kinds]: likewise."""
    type_shares: Tensor
    """[n_parts, n_types]: of the predicates that have a type, the share that the record labels."""


@dataclass(frozen=True)
class QualifierLabels:
    first: Tensor
    """[n_texts, n_spans], like `last`: the pieces of each occurrence of a qualifier's words. 0 is padding."""
    last: Tensor
    links: Tensor
    """[n_links, 5]: text, subject's mention, object's mention, span, and kind."""


@dataclass(frozen=True)
class Labels:
    pieces: list[Pieces]
    lengths: Tensor
    breaks: Tensor
    spelling: Tensor
    """[n_texts, n_pieces]: a number for each piece's characters, which tells apart even those that are [UNK]."""
    part: Tensor
    """[n_texts, n_pieces]: the row of `parts` that each piece lies in."""
    parts: Parts
    first: Tensor
    """[n_texts, n_mentions], like `last`: the pieces of the labelled names. 0 is padding."""
    last: Tensor
    is_entity: Tensor
    """[n_texts, n_mentions]. A name that only a rejected triple has may well be no entity."""
    is_typed: Tensor
    types: Tensor
    """[n_texts, n_mentions, n_types]: a mention's types if `is_typed`, and else those that it may have."""
    facts: Tensor
    """[n_facts, 5]: text, subject's mention, object's mention, predicate, and STATED, DENIED or REJECTED."""
    qualifiers: QualifierLabels


def batch_labels(examples: Sequence[Example], schema: Schema, device: torch.device) -> Labels:
    samples = [example.parts for example in examples]
    mentions = [example.mentions + _only_rejected(example, schema) for example in examples]
    tables = [_mention_table(*one, schema) for one in zip(examples, mentions, strict=True)]
    table = pad_sequence([torch.from_numpy(rows) for rows in tables], batch_first=True).to(device)
    facts = [(row, *fact) for row, example in enumerate(examples) for fact in _facts(example, mentions[row], schema)]
    n_before = np.cumsum([0, *map(len, samples)])
    part_rows = [
        before + np.searchsorted(example.part_ends[:-1], example.pieces.starts, side="right")
        for before, example in zip(n_before, examples, strict=False)
    ]
    pieces = [example.pieces for example in examples]
    return Labels(
        pieces=pieces,
        lengths=torch.tensor([len(text) for text in pieces], device=device),
        breaks=padded([text.breaks for text in pieces], device),
        spelling=padded([_spelling(example) for example in examples], device),
        part=padded(part_rows, device),
        parts=_parts([part for sample in samples for part in sample], schema, device),
        first=table[..., 0],
        last=table[..., 1],
        is_entity=table[..., 2] > 0,
        is_typed=table[..., 3] > 0,
        types=table[..., 4:] > 0,
        facts=torch.tensor(facts, dtype=torch.int64, device=device).reshape(-1, 5),
        qualifiers=_qualifiers(examples, schema, device),
    )


def _only_rejected(example: Example, schema: Schema) -> list[Mention]:
    if not any(part.rejected for part in example.parts):
        return []
    parts = tuple(replace(part, triples=part.rejected, entities=()) for part in example.parts)
    taken = {mention[:2] for mention in example.mentions}
    return [mention for mention in example.mentions_of(parts, schema) if mention[:2] not in taken]


def _mention_table(example: Example, mentions: list[Mention], schema: Schema) -> Ints:
    """The columns are those of `Labels` from `first` to `types`. One more row pads a text that has no names."""
    possible = [possible_types(part, schema) for part in example.parts]
    table = np.zeros((len(mentions) + 1, 4 + len(schema.types)), dtype=np.int64)
    table[:-1, :2] = example.spans(mentions)
    table[: len(example.mentions), 2] = 1
    for row, (mention, (index, name, _)) in enumerate(zip(mentions, labels_of(example.parts, mentions), strict=True)):
        types = mention.types or possible[index].get(name) or set(schema.types)
        table[row, 3:] = [bool(mention.types), *(kind in types for kind in schema.types)]
    return table


def _facts(example: Example, mentions: list[Mention], schema: Schema) -> list[tuple[int, int, int, int]]:
    rows = {label: row for row, label in enumerate(labels_of(example.parts, mentions))}
    facts = []
    for index, part in enumerate(example.parts):
        judged = [(triple, DENIED if triple.denied else STATED) for triple in part.triples]
        for triple, verdict in judged + [(triple, REJECTED) for triple in part.rejected]:
            subject, obj = (rows.get((index, end.name, end.start)) for end in triple.ends)
            if subject is not None and obj is not None:
                facts.append((subject, obj, schema.predicates.index(triple.predicate), verdict))
    return facts


def _qualifiers(examples: Sequence[Example], schema: Schema, device: torch.device) -> QualifierLabels:
    kinds, spans, links = list(schema.qualifiers), [], []
    for text, example in enumerate(examples):
        found = qualifier_mentions(example, schema)
        spans.append(np.concatenate([example.spans(found), [[0, 0]]]))
        rows = {label: row for row, label in enumerate(labels_of(example.parts, example.mentions))}
        for span, (index, words, _) in enumerate(labels_of(example.parts, found)):
            for triple in example.parts[index].triples:
                subject, obj = (rows.get((index, end.name, end.start)) for end in triple.ends)
                if subject is not None and obj is not None:
                    links += [
                        (text, subject, obj, span, kinds.index(q.kind)) for q in triple.qualifiers if q.text == words
                    ]
    first, last = padded(spans, device).unbind(-1)
    return QualifierLabels(first, last, torch.tensor(links, dtype=torch.int64, device=device).reshape(-1, 5))


def _spelling(example: Example) -> Ints:
    places = zip(example.pieces.starts.tolist(), example.pieces.ends.tolist(), strict=True)
    return np.array([zlib.crc32(example.text[a:b].encode(errors="replace")) for a, b in places], dtype=np.int64)


def _parts(records: Sequence[Record], schema: Schema, device: torch.device) -> Parts:
    def tensor(values: Sequence[object]) -> Tensor:
        return torch.tensor(values, dtype=torch.bool, device=device)

    labelled = tensor([[r.predicates is None or name in r.predicates for name in schema.predicates] for r in records])
    used = [{kind for signature in signatures for kind in signature} for signatures in schema.relations.values()]
    has_type = tensor([[kind in kinds for kind in schema.types] for kinds in used])
    return Parts(
        complete=tensor([record.complete for record in records]),
        has_offsets=tensor([record.has_offsets for record in records]),
        labels_denials=tensor([record.labels_denials for record in records]),
        predicates=labelled,
        kinds=tensor([[kind in record.kinds for kind in schema.qualifiers] for record in records]),
        type_shares=(labelled[:, :, None] & has_type).sum(1) / has_type.sum(0),
    )
