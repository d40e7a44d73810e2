"""The loss of one batch: entities and relations together."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from kgbuild.model.candidates import Floats, Mention, candidate_pairs, decode_mentions
from kgbuild.model.inference import Model
from kgbuild.nn.network import pair_batch
from kgbuild.nn.pieces import Ints
from kgbuild.schema import Schema
from kgbuild.training.align import Example

_MOST_MISTAKES, _WEAKEST_MISTAKE = 16, 0.1
_MOST_PAIRS = 1200
_NAMING_WEIGHT = 0.3


@dataclass(frozen=True)
class _PairTargets:
    """Labels belong to pairs of names, so the pairs of mentions are grouped by name."""

    spans: Ints
    pairs: Ints
    group: Ints
    labels: Floats
    """[n_groups, n_predicates]"""
    weights: Floats
    """[n_groups]; zero where the truth is not known."""


def batch_loss(model: Model, examples: Sequence[Example], crossing_weight: float) -> Tensor:
    """Summed over the batch, so that a label weighs the same whatever it is batched with."""
    network = model.network
    states = network.encoder([example.pieces for example in examples])
    log_probabilities = network.entities(states).float().log_softmax(-1)
    lengths = torch.tensor([len(example.pieces) for example in examples], device=network.device)
    real = network.entities.real_spans(lengths, states.shape[1])
    found = (log_probabilities.detach()[..., 1:].exp() * real[..., None]).cpu().numpy()
    targets = [
        _pair_targets(example, _with_mistakes(example, probabilities, model.schema), model.schema, crossing_weight)
        for example, probabilities in zip(examples, found, strict=True)
    ]
    return _entity_loss(log_probabilities, real, examples, model.schema) + _pair_loss(model, states, examples, targets)


def _entity_loss(log_probabilities: Tensor, real: Tensor, examples: Sequence[Example], schema: Schema) -> Tensor:
    n_pieces, max_span = real.shape[1:]
    first = np.arange(n_pieces)[:, None]
    last = first + np.arange(max_span)
    wanted = np.zeros(log_probabilities.shape, dtype=np.float32)
    untyped = np.zeros(real.shape, dtype=bool)
    for row, example in enumerate(examples):
        spans = _spans(example, example.mentions)
        known = np.zeros(last.shape, dtype=bool)
        for part, end in zip(example.parts, example.part_ends, strict=True):
            if part.complete and (covered := example.pieces.covering(end - len(part.text), end)):
                known |= (first <= covered[1]) & (last >= covered[0])
        # Where labels are missing, only a span that cuts across a labelled one is sure to be wrong.
        for start, stop in spans:
            known |= (first <= stop) & (last >= start)
        wanted[row, ..., 0] = known
        for mention, (start, stop) in zip(example.mentions, spans, strict=True):
            if stop - start < max_span:
                wanted[row, start, stop - start, 0] = 0
                untyped[row, start, stop - start] = not mention.types
                for kind in mention.types:
                    wanted[row, start, stop - start, 1 + schema.types.index(kind)] = 1 / len(mention.types)
    device = log_probabilities.device
    typed = (torch.from_numpy(wanted).to(device) * log_probabilities).sum(-1)[real].sum()
    return -typed - log_probabilities[torch.from_numpy(untyped).to(device)][:, 1:].logsumexp(-1).sum()


def _spans(example: Example, mentions: Sequence[Mention]) -> Ints:
    return np.array([example.pieces.covering(m.start, m.end) for m in mentions], dtype=np.int64).reshape(-1, 2)


def _with_mistakes(example: Example, probabilities: Floats, schema: Schema) -> list[Mention]:
    """The labelled mentions, and what the entity finder now takes for mentions: the pair head will meet both."""
    found = decode_mentions(example.text, example.pieces, probabilities, schema.types, _WEAKEST_MISTAKE)
    guessed = {(mention.start, mention.end): mention for mention in found}
    mentions = []
    for mention in example.mentions:
        guess = guessed.pop((mention.start, mention.end), mention)
        mentions.append(mention._replace(types=mention.types + guess.types or tuple(schema.types)))
    return sorted(mentions + sorted(guessed.values(), key=lambda mention: -mention.score)[:_MOST_MISTAKES])


def _pair_targets(example: Example, mentions: list[Mention], schema: Schema, crossing_weight: float) -> _PairTargets:
    pairs, _ = candidate_pairs(mentions, schema, _MOST_PAIRS)
    names = [(bisect_right(example.part_ends, mention.start), mention.name) for mention in mentions]
    stated = defaultdict(list)
    for index, part in enumerate(example.parts):
        for triple in part.triples:
            stated[(index, triple.subject), (index, triple.object)].append(schema.predicates.index(triple.predicate))

    groups: dict[tuple[tuple[int, str], tuple[int, str]], int] = {}
    group = [groups.setdefault((names[subject], names[obj]), len(groups)) for subject, obj in pairs.tolist()]
    labels = np.zeros((len(groups), len(schema.predicates)), dtype=np.float32)
    weights = np.zeros(len(groups), dtype=np.float32)
    for (subject, obj), row in groups.items():
        labels[row, stated.get((subject, obj), [])] = 1
        if subject[0] != obj[0]:
            weights[row] = crossing_weight
        else:
            weights[row] = example.parts[subject[0]].complete or (subject, obj) in stated or (obj, subject) in stated
    return _PairTargets(_spans(example, mentions), pairs, np.array(group, dtype=np.int64), labels, weights)


def _pair_loss(model: Model, states: Tensor, examples: Sequence[Example], targets: Sequence[_PairTargets]) -> Tensor:
    device = states.device
    texts = [example.pieces for example in examples]
    batch = pair_batch(texts, [target.spans for target in targets], [target.pairs for target in targets], device)
    logits = model.network.relations(states, batch).float()

    offsets = np.cumsum([0, *(len(target.weights) for target in targets[:-1])])
    group = torch.from_numpy(np.concatenate([t.group + offset for t, offset in zip(targets, offsets, strict=True)]))
    labels = torch.from_numpy(np.concatenate([target.labels for target in targets])).to(device)
    weights = torch.from_numpy(np.concatenate([target.weights for target in targets])).to(device)
    # The data does not say which occurrence of a name is meant, so the best pair of mentions answers.
    index = group.to(device)[:, None].expand_as(logits)
    best = torch.zeros_like(labels).scatter_reduce(0, index, logits, "amax", include_self=False)

    detection = functional.binary_cross_entropy_with_logits(best, labels, weights[:, None], reduction="sum")
    # The published model's task: a softmax over the predicates, for pairs known to be related.
    naming = -(labels / labels.sum(1, keepdim=True).clamp(min=1) * best.log_softmax(1)).sum()
    return detection + _NAMING_WEIGHT * naming
