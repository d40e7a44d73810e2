"""The entity finder's loss."""

import torch
from torch import Tensor
from torch.nn import functional

from kgbuild.training.data.labels import Labels
from kgbuild.training.distillation.teacher import Lesson

# Text that nobody labelled for something new mostly lacks it, so there it counts as this much of a negative.
# With a fifth of that, a new predicate spread to the pairs of a similar old one.
DOUBT = 0.5
# Beside its label, a name keeps this much of the types that the teacher gave it, which its other relations need.
_KEPT_TYPES = 0.3
_IMPOSSIBLE = -1e4


def entity_loss(log_probabilities: Tensor, real: Tensor, labels: Labels, lesson: Lesson | None) -> Tensor:
    """`log_probabilities` is [n_texts, n_pieces, max_span_pieces, 1 + n_types], and `real` tells its true spans."""
    text, mention = (labels.is_entity & (labels.last - labels.first < real.shape[2])).nonzero().T
    first = labels.first[text, mention]
    named = (text, first, labels.last[text, mention] - first)
    others = real.index_put(named, real.new_zeros(()))

    # With no type given, a name is taught the likeliest of those that it may have.
    types = labels.types[text, mention]
    likeliest = log_probabilities[named][:, 1:].detach().masked_fill(~types, _IMPOSSIBLE).softmax(-1)
    wanted = torch.where(labels.is_typed[text, mention, None], types / types.sum(-1, keepdim=True), likeliest)

    known, shares = _looked_at(labels, real.shape[2])[..., None], labels.parts.type_shares[labels.part][:, :, None]
    if lesson is None:
        unnamed = _none_or(log_probabilities, shares == 0) * known[..., 0]
        return -(unnamed * others).sum() - (wanted * log_probabilities[named][:, 1:]).sum()

    authority, taught = lesson.authority, lesson.type_probabilities(log_probabilities[..., 1:])
    share = authority.weight * (wanted * authority.types).sum(-1, keepdim=True)
    wanted = functional.normalize(wanted + _KEPT_TYPES * taught[named], p=1).lerp(taught[named], share)
    on_names = functional.pad(wanted, (1, 0))
    on_names[:, 0] = 1 - wanted.sum(-1)

    standing = taught * (1 - (1 - authority.weight) * known * shares)
    nothing = log_probabilities[..., 0]
    nothing = _none_or(log_probabilities, ~authority.types & ~(known & (shares > 0))).lerp(nothing, DOUBT)
    unnamed = (standing * log_probabilities[..., 1:]).sum(-1) + (1 - standing.sum(-1)) * nothing
    return -(unnamed * others).sum() - (on_names * log_probabilities[named]).sum()


def _none_or(log_probabilities: Tensor, types: Tensor) -> Tensor:
    """The log-probability that each span is no entity, or one of `types`, of which its labels say nothing."""
    return log_probabilities.masked_fill(functional.pad(~types, (1, 0)), _IMPOSSIBLE).logsumexp(-1)


def _looked_at(labels: Labels, max_span: int) -> Tensor:
    """[n_texts, n_pieces, max_span]. Where labels are missing, only a span that cuts across one is surely wrong."""
    n_pieces = labels.part.shape[1]
    place = torch.arange(n_pieces, device=labels.part.device)
    in_a_name = (labels.first[..., None] <= place) & (place <= labels.last[..., None]) & labels.is_entity[..., None]
    running = functional.pad((in_a_name.any(1) | labels.parts.complete[labels.part]).cumsum(1), (1, 0))
    ends = (place[:, None] + 1 + torch.arange(max_span, device=place.device)).clamp(max=n_pieces)
    return running[:, ends] > running[:, :-1, None]
