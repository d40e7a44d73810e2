"""The loss of one batch: entities and relations together."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from kgbuild.core.schema import Schema
from kgbuild.model.candidates import Floats, Mention, Spans, decode_mentions
from kgbuild.model.inference import NetworkModel
from kgbuild.training.align import Example
from kgbuild.training.pair_loss import PairWeights, pair_loss, pair_targets
from kgbuild.training.teacher import Lesson

_MOST_MISTAKES, _WEAKEST_MISTAKE = 16, 0.1


def batch_loss(model: NetworkModel, examples: Sequence[Example], costs: PairWeights, lesson: Lesson | None) -> Tensor:
    """Summed over the batch, so that a label weighs the same whatever it is batched with."""
    network, schema = model.network, model.schema
    states = network.encoder([example.pieces for example in examples])
    log_probabilities = network.entities(states).float().log_softmax(-1)
    lengths = torch.tensor([len(example.pieces) for example in examples], device=network.device)
    real = network.entities.real_spans(lengths, states.shape[1])
    wanted, untyped = (
        labels.to(network.device) for labels in _entity_labels(log_probabilities.shape, examples, schema)
    )
    guessed = log_probabilities.detach().exp()
    if lesson:
        taught = lesson.span_probabilities()
        wanted = wanted.lerp(taught, torch.where(wanted.sum(-1, keepdim=True) > 0, lesson.weight, 1.0))
        guessed = (guessed + taught) / 2
    entity_loss: Tensor = (
        -(wanted * log_probabilities).sum(-1)[real].sum() - log_probabilities[untyped][:, 1:].logsumexp(-1).sum()
    )

    found = (guessed[..., 1:] * real[..., None]).cpu().numpy()
    targets = [
        pair_targets(example, _with_mistakes(example, probabilities, schema), schema)
        for example, probabilities in zip(examples, found, strict=True)
    ]
    return entity_loss + pair_loss(network.relations, states, targets, costs, lesson)


def _entity_labels(shape: torch.Size, examples: Sequence[Example], schema: Schema) -> tuple[Tensor, Tensor]:
    """Each span's classes, all zero where they are not known; and which spans are entities of no known type."""
    n_pieces, max_span = shape[1:3]
    first = np.arange(n_pieces)[:, None]
    last = first + np.arange(max_span)
    wanted = np.zeros(shape, dtype=np.float32)
    untyped = np.zeros(shape[:3], dtype=bool)
    for row, example in enumerate(examples):
        spans = example.spans(example.mentions)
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
    return torch.from_numpy(wanted), torch.from_numpy(untyped)


def _with_mistakes(example: Example, probabilities: Floats, schema: Schema) -> list[Mention]:
    """The labelled mentions, and what the entity finder now takes for mentions: the pair head will meet both."""
    first, extra = np.nonzero(probabilities.sum(-1) >= _WEAKEST_MISTAKE)
    spans = Spans(first, first + extra, probabilities[first, extra])
    found = decode_mentions(example.text, example.pieces, spans, schema.types)
    guessed = {(mention.start, mention.end): mention for mention in found}
    mentions = []
    for mention in example.mentions:
        guess = guessed.pop((mention.start, mention.end), mention)
        mentions.append(mention._replace(types=mention.types + guess.types or tuple(schema.types)))
    return sorted(mentions + sorted(guessed.values(), key=lambda mention: -mention.score)[:_MOST_MISTAKES])
