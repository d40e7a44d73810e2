"""The pairs of mentions that a batch trains on, chosen on the device, and what the labels say of each."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from kgbuild.core.schema import Schema
from kgbuild.model.candidates import TYPE_SHARE
from kgbuild.nn.sef_head import PairBatch
from kgbuild.training.data.labels import DENIED, REJECTED, Labels

_WEAKEST_GUESS = 0.1
_MOST_PAIRS = 1200
# Odd and large, so that the sum of a name's weighted pieces tells it from any other.
_PLACE_WEIGHTS = [pow(1_000_003, place, 2**26) for place in range(1, 33)]


@dataclass(frozen=True)
class Names:
    """Which mentions of a batch are one name."""

    of_labelled: Tensor
    """[n_texts, n_mentions]: a number for each of `Labels`' mentions, which tells names apart within a text."""
    of_paired: Tensor
    """[n_mentions]: the same for each mention of the `PairBatch`."""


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
    names: Names

    def best_by_name(self, outputs: Tensor) -> Tensor:
        """The data does not say which occurrence of a name is meant, so the best pair of mentions answers."""
        empty = outputs.new_zeros(len(self.stated), outputs.shape[1])
        return empty.scatter_reduce(0, self.group[:, None].expand_as(outputs), outputs, "amax", include_self=False)


def joinable_types(schema: Schema, device: torch.device) -> Tensor:
    """[n_types, n_types]: 1 where some predicate leads from the one to the other."""
    return torch.tensor(schema.joinable, dtype=torch.float32, device=device)


@torch.no_grad()
def choose_pairs(labels: Labels, guessed: Tensor, n_guesses: int, joinable: Tensor) -> Pairs:
    """Among the labelled names and the likeliest other spans: in use, the pair head will meet both.

    `guessed` is [n_texts, n_pieces, max_span_pieces, n_types], and zero for spans that leave the text.
    """
    return pairs_among(labels, *_mentions(labels, guessed, n_guesses), joinable)


@torch.no_grad()
def pairs_among(labels: Labels, first: Tensor, last: Tensor, types: Tensor, joinable: Tensor) -> Pairs:
    """The mentions are given as in `Labels`, and the labelled ones come first."""
    present, part = first > 0, labels.part.gather(1, first)
    digest = spellings(labels, torch.arange(len(first), device=first.device)[:, None], first, last)
    alike = (digest[:, :, None] == digest[:, None]) & present[:, None]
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
    return _labelled(batch, labels, Names(name, name[present]), part, _keys(name, text, subject, obj))


def _mentions(labels: Labels, guessed: Tensor, n_guesses: int) -> tuple[Tensor, Tensor, Tensor]:
    """First pieces, last pieces and types. The labelled mentions come first, and an empty place has piece 0."""
    first, last = with_guesses(labels.first, labels.last, guessed.sum(-1), n_guesses, _WEAKEST_GUESS)
    rows = torch.arange(len(guessed), device=guessed.device)[:, None]
    probabilities = guessed[rows, first, (last - first).clamp(max=guessed.shape[2] - 1)]
    least = torch.minimum(TYPE_SHARE * probabilities.sum(-1), probabilities.amax(-1))
    likely = (probabilities >= least[..., None]) & (probabilities > 0)
    # A labelled name is paired as a guess would be. The head sees a mention's other pairs, and under all the types that
    # its label allows, their number would give the label away. Only a name guessed quite wrong takes one of those.
    allowed = functional.pad(labels.types, (0, 0, 0, first.shape[1] - labels.first.shape[1]))
    likeliest = functional.one_hot(probabilities.masked_fill(~allowed, -1).argmax(-1), allowed.shape[-1]) > 0
    is_wrong = allowed.any(-1) & ~(likely & allowed).any(-1)
    return first, last, torch.where(is_wrong[..., None], likeliest, likely)


def with_guesses(first: Tensor, last: Tensor, scores: Tensor, n_guesses: int, least: float) -> tuple[Tensor, Tensor]:
    """The labelled spans, and after them the best others. `scores` is [n_texts, n_pieces, max_span_pieces]."""
    max_span, rows = scores.shape[2], torch.arange(len(scores), device=scores.device)[:, None]
    extra, scores = last - first, scores.clone()
    scores[rows, first * (extra < max_span), extra.clamp(max=max_span - 1)] = 0
    score, at = scores.flatten(1).topk(min(n_guesses, scores[0].numel()))
    at = at * (score >= least)
    return torch.cat([first, at // max_span], 1), torch.cat([last, at // max_span + at % max_span], 1)


def spellings(labels: Labels, text: Tensor, first: Tensor, last: Tensor) -> Tensor:
    """For each span, a number that is equal for spans of the same characters."""
    weights = first.new_tensor(_PLACE_WEIGHTS)
    places = first[..., None] + torch.arange(len(weights), device=first.device)
    pieces = labels.spelling[text[..., None], places.clamp(max=labels.spelling.shape[1] - 1)]
    return (pieces * weights * (places <= last[..., None])).sum(-1) + last - first


def _keys(name: Tensor, text: Tensor, subject: Tensor, obj: Tensor) -> Tensor:
    """One number for each pair of names."""
    return (text * name.shape[1] + name[text, subject]) * name.shape[1] + name[text, obj]


def _labelled(batch: PairBatch, labels: Labels, names: Names, part: Tensor, pair_keys: Tensor) -> Pairs:
    name = names.of_labelled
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
    return Pairs(batch, group, stated, known, crossing, denied, parts.labels_denials[own] & (denied ^ affirmed), names)
