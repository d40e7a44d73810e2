"""The qualifiers' losses: which spans are qualifiers, and which fact each belongs to."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from kgbuild.nn.sef_head import PairBatch
from kgbuild.training.data.labels import Labels
from kgbuild.training.losses.pairs import Pairs, spellings, with_guesses

_MOST_GUESSES, _WEAKEST_GUESS = 10, 0.03
# Of the best score among the pairs of mentions of one fact. The others do not state it.
_STATING_SHARE = 0.5
_BELIEVED = 0.3


@dataclass(frozen=True)
class Links:
    """Each fact of a batch, with each span that may qualify it. Like pairs, links are grouped by their words."""

    batch: PairBatch
    """From each span to each end of a fact."""
    to_subject: Tensor
    """[n_links], like `to_object`: rows among the pairs of `batch`."""
    to_object: Tensor
    group: Tensor
    stated: Tensor
    """[n_groups, n_kinds], like `known`."""
    known: Tensor

    def log_scores(self, logits: Tensor) -> Tensor:
        """[n_links, n_kinds], from the head's outputs for `batch`."""
        as_subject, as_object = functional.logsigmoid(logits).chunk(2, 1)
        return as_subject[self.to_subject] + as_object[self.to_object]


@dataclass(frozen=True)
class QualifierLesson:
    """What teachers make of a batch's qualifiers."""

    authority: Tensor
    """[n_kinds]: their share of a target where there is a label. Where there is none, they have all."""
    spans: Tensor
    """Probabilities, shaped like the finder's logits, in a sparse tensor."""
    links: Links
    scores: Tensor
    """[n_links, n_kinds]"""


def span_loss(logits: Tensor, real: Tensor, labels: Labels, lesson: QualifierLesson | None) -> Tensor:
    """`logits` is [n_texts, n_pieces, max_span_pieces, n_kinds], and `real` tells its true spans."""
    spans = labels.qualifiers
    text, _, _, span, kind = spans.links.T
    first, extra = spans.first[text, span], (spans.last - spans.first)[text, span]
    fits = extra < real.shape[2]
    wanted = torch.zeros_like(logits)
    wanted[text[fits], first[fits], extra[fits], kind[fits]] = 1
    weights = ((labels.parts.kinds & labels.parts.complete[:, None])[labels.part][:, :, None] | (wanted > 0)).float()
    if lesson:
        wanted = lesson.spans.to_dense().float().lerp(wanted, weights * (1 - lesson.authority))
        weights = torch.ones_like(weights)
    return functional.binary_cross_entropy_with_logits(logits, wanted, weights * real[..., None], reduction="sum")


def link_loss(logits: Tensor, links: Links, lesson: QualifierLesson | None) -> Tensor:
    """The data does not say which occurrence of a qualifier is meant, so the best link answers."""
    scores = links.log_scores(logits)
    best = scores.new_zeros(links.stated.shape)
    best = best.scatter_reduce(0, links.group[:, None].expand_as(scores), scores, "amax", include_self=False)
    trust = links.known * (1 - lesson.authority) if lesson else links.known.float()
    loss = _cross_entropy(best, links.stated.float(), trust)
    return loss + _cross_entropy(scores, lesson.scores.float(), 1 - trust[links.group]) if lesson else loss


def _cross_entropy(log_scores: Tensor, wanted: Tensor, weights: Tensor) -> Tensor:
    unlinked = (-log_scores.clamp(max=-1e-6).expm1()).log()
    return -(unlinked.lerp(log_scores, wanted) * weights).sum()


@torch.no_grad()
def choose_links(labels: Labels, pairs: Pairs, fact: Tensor, guessed: Tensor) -> Links:
    """Among the labelled qualifiers and the likeliest other spans.

    `fact` has the rows of the pairs to qualify, and `guessed` is shaped like `span_loss`'s logits.
    """
    mentions, spans = pairs.batch, labels.qualifiers
    first, last = with_guesses(spans.first, spans.last, guessed.amax(-1), _MOST_GUESSES, _WEAKEST_GUESS)
    n_spans = first.shape[1]
    digest = spellings(labels, torch.arange(len(first), device=first.device)[:, None], first, last)
    part = labels.part.gather(1, first)
    words = ((digest[:, :, None] == digest[:, None]) & (part[:, :, None] == part[:, None])).byte().argmax(-1)

    ends = torch.stack([mentions.subject[fact], mentions.object[fact]])
    paired, end_rows = ends.unique(return_inverse=True)
    end_text, end_first, end_last = mentions.text[paired], mentions.first[paired], mentions.last[paired]
    # The head reads every span with every end. A qualifier is then no part of its own fact's names.
    is_read = first[end_text] > 0
    is_apart = is_read & ((last[end_text] < end_first[:, None]) | (first[end_text] > end_last[:, None]))
    is_apart &= digest[end_text] != spellings(labels, end_text, end_first, end_last)[:, None]
    end, span = is_read.nonzero().T
    texts = torch.arange(len(first), device=first.device).repeat_interleave(n_spans)
    present = (first > 0).flatten()
    batch = PairBatch(
        torch.cat([end_text, texts[present]]),
        torch.cat([end_first, first.flatten()[present]]),
        torch.cat([end_last, last.flatten()[present]]),
        len(paired) + (present.cumsum(0) - 1)[end_text[end] * n_spans + span],
        end,
        labels.breaks,
    )
    row_of = is_read.flatten().cumsum(0).view_as(is_read) - 1
    which, span = is_apart[end_rows].all(0).nonzero().T
    to_subject, to_object = row_of[end_rows[:, which], span]

    def keys(text: Tensor, subject: Tensor, obj: Tensor, span: Tensor) -> Tensor:
        size = pairs.names.of_labelled.shape[1]
        return ((text * size + subject) * size + obj) * n_spans + words[text, span]

    subject, obj = ends[:, which]
    text, name = mentions.text[subject], pairs.names.of_paired
    groups, group = keys(text, name[subject], name[obj], span).unique(return_inverse=True)
    known = torch.zeros(len(groups), guessed.shape[-1], dtype=torch.bool, device=first.device)
    known[group] = labels.parts.kinds[labels.part[text, mentions.first[obj]]]
    text, subject, obj, span, kind = spans.links.T
    name = pairs.names.of_labelled
    listed = groups[:, None] == keys(text, name[text, subject], name[text, obj], span)
    stated = listed.float() @ functional.one_hot(kind, known.shape[1]).float() > 0
    return Links(batch, to_subject, to_object, group, stated, known)


def stating_pairs(labels: Labels, pairs: Pairs, logits: Tensor, are_taught: bool) -> Tensor:
    """The rows of the pairs of mentions that state a fact whose qualifiers the labels know, or else teachers.

    `logits` are the relation head's, and if `are_taught`, the teachers'.
    """
    stated, mentions = pairs.stated[pairs.group], pairs.batch
    scores = logits[:, : stated.shape[1]].sigmoid()
    if are_taught:
        stated = stated | (~pairs.known[pairs.group] & (scores >= _BELIEVED))
    else:
        stated = stated & labels.parts.kinds.any(1)[labels.part[mentions.text, mentions.first][mentions.object], None]
    score = (scores * stated).amax(1, keepdim=True)
    return (stated.any(1) & (score >= _STATING_SHARE * pairs.best_by_name(score)[pairs.group])[:, 0]).nonzero()[:, 0]
