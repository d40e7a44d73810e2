"""The relation head's loss: which pairs are related, by which predicate, and whether the text denies it."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from kgbuild.training.distillation.teacher import Lesson
from kgbuild.training.losses.entities import DOUBT
from kgbuild.training.losses.pairs import Pairs

_DENIAL_WEIGHT = 2.0


class Costs(NamedTuple):
    """As a recipe's `crossing_weight` and `naming_weight`."""

    crossing: float = 1
    naming: float = 0.3


def relation_loss(logits: Tensor, pairs: Pairs, costs: Costs, lesson: Lesson | None) -> Tensor:
    """`logits` is [n_pairs, n_predicates], with one more column if the head has a denial output."""
    n_predicates = pairs.stated.shape[1]
    trust, denial_trust = pairs.known.float(), pairs.denial_known.float()
    if lesson:
        authority = lesson.authority
        trust = trust * (1 - authority.weight * (authority.predicates & ~pairs.crossing[:, None]))
        denial_trust = denial_trust * (1 - authority.weight * authority.denials)
    best, stated = pairs.best_by_name(logits), pairs.stated.float()
    weights = trust * torch.where(pairs.crossing, costs.crossing, 1.0)[:, None]
    loss = _detection(best[:, :n_predicates], stated, weights)
    choices = stated / stated.sum(1, keepdim=True).clamp(min=1) * trust
    loss = loss + costs.naming * _naming(best[:, :n_predicates], choices, pairs.known)
    if logits.shape[1] > n_predicates:
        # Any pair of mentions that states the fact makes an edge, so each of them must know of the denial.
        stating = (logits[:, :n_predicates].detach().sigmoid() * stated[pairs.group]).amax(1, keepdim=True)
        shares = stating[:, 0] / pairs.best_by_name(stating)[pairs.group, 0].clamp(min=1e-12)
        denied = pairs.denied[pairs.group].float()
        loss = loss + _DENIAL_WEIGHT * _detection(logits[:, -1], denied, shares * denial_trust[pairs.group])
    if lesson:
        loss = loss + _imitation(logits, lesson, 1 - trust[pairs.group], 1 - denial_trust[pairs.group], costs)
    return loss


def _imitation(logits: Tensor, lesson: Lesson, weights: Tensor, denial_weights: Tensor, costs: Costs) -> Tensor:
    """The teachers answer for each pair of mentions, and not only for each pair of names."""
    n_predicates, familiar = weights.shape[1], lesson.authority.predicates
    taught = lesson.logits.float()
    wanted = taught[:, :-1].sigmoid()
    loss = _detection(logits[:, :n_predicates], wanted, weights * torch.where(familiar, 1.0, DOUBT))
    related = wanted.sum(1).clamp(max=1)
    choices = taught[:, :-1].softmax(1) * (related * weights.masked_fill(~familiar, 1).amin(1))[:, None]
    loss = loss + costs.naming * _naming(logits[:, :n_predicates], choices * familiar, familiar)
    if logits.shape[1] > n_predicates and lesson.authority.denials:
        loss = loss + _DENIAL_WEIGHT * _detection(logits[:, -1], taught[:, -1].sigmoid(), related * denial_weights)
    return loss


def _detection(logits: Tensor, wanted: Tensor, weights: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, wanted, weights, reduction="sum")


def _naming(logits: Tensor, wanted: Tensor, among: Tensor) -> Tensor:
    """The published model's task: a softmax over the predicates, for pairs known to be related."""
    return -(wanted * logits.masked_fill(~among, -1e4).log_softmax(1)).sum()
