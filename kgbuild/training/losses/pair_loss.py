"""The relation head's loss on mentions that another component found, as under `spacy train`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.core.schema import Schema
from kgbuild.model.candidates import Floats, Mention, candidate_pairs
from kgbuild.nn.network import pair_batch
from kgbuild.nn.pieces import Ints, Pieces
from kgbuild.training.data.align import Example, Labelled, labels_of

_MOST_PAIRS = 1200


@dataclass(frozen=True)
class PairWeights:
    """As a recipe's `crossing_weight` and `naming_weight`."""

    crossing: float = 1
    naming: float = 0.3


@dataclass(frozen=True)
class PairTargets:
    """Labels belong to pairs of names, so the pairs of mentions are grouped by name."""

    pieces: Pieces
    spans: Ints
    pairs: Ints
    group: Ints
    labels: Floats
    """[n_groups, n_predicates]"""
    known: Floats
    """[n_groups]; 1 where the labels are the whole truth."""
    crossing: Floats
    """[n_groups]; 1 where the names come from two joined records."""


def pair_targets(example: Example, mentions: list[Mention], schema: Schema) -> PairTargets:
    pairs, _ = candidate_pairs(mentions, schema, _MOST_PAIRS)
    names = labels_of(example.parts, mentions)
    stated = defaultdict(list)
    for index, part in enumerate(example.parts):
        for triple in part.triples:
            ends = tuple((index, end.name, end.start) for end in triple.ends)
            stated[ends].append(schema.predicates.index(triple.predicate))

    groups: dict[tuple[Labelled, Labelled], int] = {}
    group = [groups.setdefault((names[subject], names[obj]), len(groups)) for subject, obj in pairs.tolist()]
    labels = np.zeros((len(groups), len(schema.predicates)), dtype=np.float32)
    known, crossing = np.zeros((2, len(groups)), dtype=np.float32)
    for (subject, obj), row in groups.items():
        labels[row, stated.get((subject, obj), [])] = 1
        crossing[row] = subject[0] != obj[0]
        is_labelled = example.parts[subject[0]].complete or (subject, obj) in stated or (obj, subject) in stated
        known[row] = is_labelled or crossing[row]
    spans = example.spans(mentions)
    return PairTargets(example.pieces, spans, pairs, np.array(group, dtype=np.int64), labels, known, crossing)


def pair_loss(head: nn.Module, states: Tensor, targets: Sequence[PairTargets], costs: PairWeights) -> Tensor:
    device = states.device
    batch = pair_batch([t.pieces for t in targets], [t.spans for t in targets], [t.pairs for t in targets], device)
    offsets = np.cumsum([0, *(len(target.known) for target in targets[:-1])])
    group = torch.from_numpy(np.concatenate([t.group + offset for t, offset in zip(targets, offsets, strict=True)]))
    labels, known, crossing = (
        torch.from_numpy(np.concatenate([getattr(target, name) for target in targets])).to(device)
        for name in ("labels", "known", "crossing")
    )

    def by_name(logits: Tensor) -> Tensor:
        """The data does not say which occurrence of a name is meant, so the best pair of mentions answers."""
        logits = logits[:, : labels.shape[1]]
        index = group.to(device)[:, None].expand_as(logits)
        return torch.zeros_like(labels).scatter_reduce(0, index, logits.float(), "amax", include_self=False)

    best, wanted, weights = by_name(head(states, batch)), labels, known + crossing * (costs.crossing - 1)
    detection = functional.binary_cross_entropy_with_logits(best, wanted, weights[:, None], reduction="sum")
    # The published model's task: a softmax over the predicates, for pairs known to be related.
    naming = -(labels / labels.sum(1, keepdim=True).clamp(min=1) * best.log_softmax(1)).sum()
    return detection + costs.naming * naming
