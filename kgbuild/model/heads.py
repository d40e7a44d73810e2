"""The heads over a group of encoded passages. Thresholds are applied on the device, and only what passes comes back."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from kgbuild.model.candidates import Candidates, Floats, Spans
from kgbuild.model.decoding import ENTITY_WEIGHT, PairScores
from kgbuild.model.encoded import Encoded
from kgbuild.model.span_room import span_room
from kgbuild.nn.entity_head import EntityHead
from kgbuild.nn.network import pair_batch
from kgbuild.nn.padding import padded


@torch.inference_mode()
def likely_spans(head: EntityHead, group: Sequence[Encoded], min_score: float) -> list[Spans]:
    probabilities = _span_probabilities(head, group)
    room = padded([span_room(one.text, one.pieces.starts, one.pieces.ends) for one in group], probabilities.device)
    fits = torch.arange(head.max_span_pieces, device=room.device) < room[..., None]
    passed = (fits & (probabilities.sum(-1) >= min_score)).nonzero()
    table = torch.cat([passed, probabilities[passed.unbind(1)]], 1).cpu().numpy()
    spans = []
    for rows in _split(table, np.arange(len(group) + 1)):
        first, extra = rows[:, 1:3].astype(np.int64).T
        spans.append(Spans(first, first + extra, rows[:, 3:]))
    return spans


@torch.inference_mode()
def type_probabilities(head: EntityHead, passage: Encoded, spans: Sequence[tuple[int, int]]) -> Floats:
    """[n_spans, n_types], for given first and last pieces. A span too long for the head is judged by its start."""
    first, last = torch.tensor(spans).T
    extra = (last - first).clamp(max=head.max_span_pieces - 1)
    probabilities: Floats = _span_probabilities(head, [passage])[0, first, extra].cpu().numpy()
    return probabilities


@torch.inference_mode()
def likely_pairs(
    head: nn.Module, n_predicates: int, group: Sequence[Encoded], offered: Sequence[Candidates], min_score: float
) -> list[PairScores]:
    """Every passage must have a pair, and every mention a piece."""
    states = _padded_states(head, group)
    spans = [
        np.array([passage.pieces.covering(mention.start, mention.end) for mention in candidates.mentions])
        for passage, candidates in zip(group, offered, strict=True)
    ]
    batch = pair_batch([passage.pieces for passage in group], spans, [one.pairs for one in offered], states.device)
    certainty = np.array([mention.score for one in offered for mention in one.mentions]) ** ENTITY_WEIGHT
    weights = torch.from_numpy(certainty).to(states.device)
    outputs = head(states, batch).sigmoid()
    denials = outputs[:, n_predicates:].sum(1)
    scores = outputs[:, :n_predicates] * (weights[batch.subject] * weights[batch.object])[:, None]
    passed = (scores >= min_score).nonzero()
    table = torch.cat([passed, scores[passed.unbind(1)][:, None], denials[passed[:, :1]]], 1).cpu().numpy()
    starts = np.cumsum([0, *(len(one.pairs) for one in offered)])
    return [
        PairScores(rows[:, 0].astype(np.int64) - start, rows[:, 1].astype(np.int64), rows[:, 2], rows[:, 3])
        for start, rows in zip(starts[:-1], _split(table, starts), strict=True)
    ]


def _padded_states(head: nn.Module, group: Sequence[Encoded]) -> Tensor:
    device = next(head.parameters()).device
    return pad_sequence([torch.as_tensor(passage.states, device=device) for passage in group], batch_first=True)


def _span_probabilities(head: EntityHead, group: Sequence[Encoded]) -> Tensor:
    """[n_passages, n_pieces, max_span_pieces, n_types], and zero for spans that leave the text."""
    states = _padded_states(head, group)
    lengths = torch.tensor([len(passage.pieces) for passage in group], device=states.device)
    probabilities: Tensor = head(states).softmax(-1)[..., 1:] * head.real_spans(lengths, states.shape[1])[..., None]
    return probabilities


def _split(table: Floats, starts: NDArray[np.int64]) -> list[Floats]:
    """The rows whose first column, which is in order, lies from each of `starts` to the next."""
    return [table[low:high] for low, high in pairwise(np.searchsorted(table[:, 0], starts))]
