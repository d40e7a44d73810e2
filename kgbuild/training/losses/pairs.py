"""The pairs of mentions that a batch trains on, chosen on the device, and what the labels say of each."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from kgbuild.core.schema import Schema
from kgbuild.nn.sef_head import PairBatch
from kgbuild.training.data.labels import DENIED, REJECTED, Labels

_WEAKEST_GUESS, _TYPE_SHARE = 0.1, 0.1
_MOST_PAIRS = 1200
# Odd and large, so that the sum of a name's weighted pieces tells it from any other.
_PLACE_WEIGHTS = [pow(1_000_003, place, 2**26) for place in range(1, 33)]


@dataclass(frozen=True)
class Pairs:
    """Labels belong to pairs of names, so the pairs of mentions are grouped by name."""

    batch: PairBatch
    group: Tensor
    """[n_pairs]"""
    stated: Tensor
    """[n_groups, n_predicates]: True for a listed triple, even a denied one."""
    known: Tensor
    """[n_groups, n_predicates]: True where `stated` is the truth."""
    crossing: Tensor
    """[n_groups]: the names come from two joined records."""
    denied: Tensor
    denial_known: Tensor

    def best_by_name(self, outputs: Tensor) -> Tensor:
        """The data does not say which occurrence of a name is meant, so the best pair of mentions answers."""
        empty = outputs.new_zeros(len(self.stated), outputs.shape[1])
        return empty.scatter_reduce(0, self.group[:, None].expand_as(outputs), outputs, "amax", include_self=False)


def joinable_types(schema: Schema, device: torch.device) -> Tensor:
    """[n_types, n_types]: 1 where some predicate leads from the one to the other."""
    joined = {(subject, obj) for subject, _, obj in schema.signatures}
    return torch.tensor([[float((a, b) in joined) for b in schema.types] for a in schema.types], device=device)


@torch.no_grad()
def choose_pairs(labels: Labels, guessed: Tensor, n_guesses: int, joinable: Tensor) -> Pairs:
    """Among the labelled names and the likeliest other spans: in use, the pair head will meet both.

    `guessed` is [n_texts, n_pieces, max_span_pieces, n_types], and zero for spans that leave the text.
    """
    first, last, types = _mentions(labels, guessed, n_guesses)
    present, part = first > 0, labels.part.gather(1, first)
    alike = _alike(labels.spelling, first, last) & present[:, None]
    meant_alike = alike & (part[:, :, None] == part[:, None])
    meant_alike &= ~labels.parts.has_offsets[part][:, :, None] | (first[:, :, None] == first[:, None])
    name = meant_alike.byte().argmax(-1)

    text, subject, obj, _, _ = labels.facts.T
    is_listed = torch.zeros_like(alike)
    is_listed[text, name[text, subject], name[text, obj]] = True
    rows = torch.arange(len(first), device=first.device)[:, None, None]
    allowed = types.float() @ joinable @ types.float().transpose(1, 2) > 0
    # A list of a hundred names would fill the memory with pairs, so past a limit unlisted ones are drawn.
    allowed &= torch.rand(allowed.shape, device=first.device) * allowed.sum((1, 2), keepdim=True) < _MOST_PAIRS
    allowed |= is_listed[rows, name[:, :, None], name[:, None]]
    text, subject, obj = (allowed & ~alike & present[:, :, None] & present[:, None]).nonzero().T

    place = present.flatten().cumsum(0).view_as(present) - 1
    owner = present.nonzero()[:, 0]
    batch = PairBatch(owner, first[present], last[present], place[text, subject], place[text, obj], labels.breaks)
    return _labelled(batch, labels, name, part, _keys(name, text, subject, obj))


def _mentions(labels: Labels, guessed: Tensor, n_guesses: int) -> tuple[Tensor, Tensor, Tensor]:
    """First pieces, last pieces and types. The labelled mentions come first, and an empty place has piece 0."""
    max_span, rows = guessed.shape[2], torch.arange(len(guessed), device=guessed.device)[:, None]
    extra = labels.last - labels.first
    scores = guessed.sum(-1)
    scores[rows, labels.first * (extra < max_span), extra.clamp(max=max_span - 1)] = 0
    score, at = scores.flatten(1).topk(min(n_guesses, scores[0].numel()))
    at = at * (score >= _WEAKEST_GUESS)
    first, extra = torch.cat([labels.first, at // max_span], 1), torch.cat([extra, at % max_span], 1)
    probabilities = guessed[rows, first, extra.clamp(max=max_span - 1)]
    likely = probabilities > _TYPE_SHARE * probabilities.sum(-1, keepdim=True).clamp(min=_WEAKEST_GUESS)
    return first, first + extra, likely | functional.pad(labels.types, (0, 0, 0, at.shape[1]))


def _alike(spelling: Tensor, first: Tensor, last: Tensor) -> Tensor:
    """[n_texts, n_mentions, n_mentions]: True for two mentions of the same characters."""
    weights = first.new_tensor(_PLACE_WEIGHTS)
    places = first[..., None] + torch.arange(len(weights), device=first.device)
    pieces = spelling.gather(1, places.clamp(max=spelling.shape[1] - 1).flatten(1)).view_as(places)
    digest = (pieces * weights * (places <= last[..., None])).sum(-1) + last - first
    return digest[:, :, None] == digest[:, None]


def _keys(name: Tensor, text: Tensor, subject: Tensor, obj: Tensor) -> Tensor:
    """One number for each pair of names."""
    return (text * name.shape[1] + name[text, subject]) * name.shape[1] + name[text, obj]


def _labelled(batch: PairBatch, labels: Labels, name: Tensor, part: Tensor, pair_keys: Tensor) -> Pairs:
    keys, group = pair_keys.unique(return_inverse=True)
    size, parts = name.shape[1], labels.parts
    own, other = (part[keys // size**2, end % size] for end in (keys // size, keys))
    text, subject, obj, predicate, verdict = labels.facts.T
    forwards, backwards = (keys[:, None] == _keys(name, text, *ends) for ends in ((subject, obj), (obj, subject)))
    columns = functional.one_hot(predicate, parts.predicates.shape[1]).float()
    stated, rejected = ((forwards & kind).float() @ columns > 0 for kind in (verdict != REJECTED, verdict == REJECTED))

    # Where labels are missing, only a pair that has one, in either direction, has been looked at.
    looked_at = parts.complete[own] | ((forwards | backwards) & (verdict != REJECTED)).any(1)
    crossing = own != other
    known = (parts.predicates[own] & looked_at[:, None]) | stated | rejected | crossing[:, None]
    denied, affirmed = (forwards & (verdict == DENIED)).any(1), (forwards & (verdict < DENIED)).any(1)
    return Pairs(batch, group, stated, known, crossing, denied, parts.labels_denials[own] & (denied ^ affirmed))
