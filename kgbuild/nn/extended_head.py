"""SEF-BERT's head, extended to label all the pairs of a passage from one encoding.

The published score is one term for the subject plus one for the object, so it cannot tell which of two
diseases a drug belongs to. This head keeps those terms, adds what lies between the two mentions, and
then lets each pair see its rivals.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.nn.pair_layout import GAP_BUCKETS, MOST_BREAKS, ROLE_WIDTH
from kgbuild.nn.pieces import N_BREAK_KINDS
from kgbuild.nn.sef_head import PairBatch, fuse, sum_over

PAIR_WIDTH = 256


class ExtendedHead(nn.Module):
    def __init__(self, hidden_width: int, n_predicates: int, width: int, has_denial: bool = False) -> None:
        super().__init__()
        self.subject = nn.Linear(4 * hidden_width, width)
        self.object = nn.Linear(4 * hidden_width, width)
        self.sentence = nn.Linear(hidden_width, width)
        self.product = nn.Linear(width, width)
        self.between = nn.Linear(hidden_width, width)
        self.gap = nn.Embedding(2 * (len(GAP_BUCKETS) + 1), width)
        self.breaks = nn.Embedding(2 * (MOST_BREAKS + 1) * N_BREAK_KINDS, width)
        self.norm = nn.LayerNorm(width)
        self.roles = nn.Linear(width, 2 * ROLE_WIDTH)
        self.rivals = nn.Linear(5 * ROLE_WIDTH, width)
        self.mix = nn.Linear(width, width)
        self.classify = nn.Linear(width, n_predicates)
        self.denial = nn.Linear(width, 1) if has_denial else None
        self.dropout = nn.Dropout(0.1)
        nn.init.normal_(self.gap.weight, std=0.3)
        nn.init.normal_(self.breaks.weight, std=0.3)
        nn.init.constant_(self.classify.bias, -5.0)  # Most pairs have no relation.

    def forward(self, states: Tensor, pairs: PairBatch) -> Tensor:
        """[n_texts, n_pieces, hidden_width] -> logits [n_pairs, n_predicates + has_denial].

        The denial output comes last: the odds that the text denies the pair's relation, if it speaks of one.
        """
        text = pairs.text[pairs.subject]
        gap_start = torch.minimum(pairs.last[pairs.subject], pairs.last[pairs.object]) + 1
        gap_end = torch.maximum(pairs.first[pairs.subject], pairs.first[pairs.object])
        gap = gap_end - gap_start
        between = sum_over(self.between(states), text, gap_start, gap_end) / gap.clamp(min=1)[:, None]
        layout = self._layout(pairs, gap, sum_over(pairs.breaks, text, gap_start, gap_end).long())
        alone = functional.gelu(self.norm(self._mentions(states, pairs) + between + layout))

        as_subject, as_object = self._strongest_roles(alone, pairs)
        placed = as_subject.new_zeros(*states.shape[:2], ROLE_WIDTH)
        placed = placed.index_put((pairs.text, pairs.first), as_subject, accumulate=True)
        subjects_between = sum_over(placed, text, gap_start, gap_end).clamp(min=0).log1p()
        roles = torch.cat([as_subject, as_object], -1)
        rivals = self.rivals(torch.cat([roles[pairs.subject], roles[pairs.object], subjects_between], -1))
        hidden = self.dropout(alone + functional.gelu(self.mix(alone) + rivals))
        return torch.cat([output(hidden) for output in (self.classify, self.denial) if output], -1)

    def _mentions(self, states: Tensor, pairs: PairBatch) -> Tensor:
        summed, fused = fuse(states, pairs)
        mean = summed / (pairs.last - pairs.first + 1)[:, None]
        ends = [states[pairs.text, pairs.first], states[pairs.text, pairs.last]]
        mentions = self.dropout(torch.cat([fused, mean, *ends], -1))
        subjects, objects = self.subject(mentions)[pairs.subject], self.object(mentions)[pairs.object]
        sentence = self.sentence(torch.tanh(states[:, 0]))[pairs.text[pairs.subject]]
        hidden: Tensor = sentence + subjects + objects + self.product(torch.tanh(subjects) * torch.tanh(objects))
        return hidden

    def _layout(self, pairs: PairBatch, gap: Tensor, n_breaks: Tensor) -> Tensor:
        """Which mention comes first, how far apart they are, and the punctuation between them."""
        backwards = (pairs.first[pairs.object] < pairs.first[pairs.subject]).long()
        bucket = torch.bucketize(gap, gap.new_tensor(GAP_BUCKETS))
        kinds = torch.arange(N_BREAK_KINDS, device=gap.device)
        counted = kinds * (MOST_BREAKS + 1) + n_breaks.clamp(max=MOST_BREAKS)
        layout: Tensor = self.gap(2 * bucket + backwards) + self.breaks(2 * counted + backwards[:, None]).sum(1)
        return layout

    def _strongest_roles(self, hidden: Tensor, pairs: PairBatch) -> tuple[Tensor, Tensor]:
        """For each mention, the maximum over the pairs that it leads, and over those that it ends."""
        led, ended = functional.softplus(self.roles(hidden)).float().chunk(2, -1)

        def pooled(signals: Tensor, mention: Tensor) -> Tensor:
            empty = signals.new_zeros(len(pairs.first), ROLE_WIDTH)
            return empty.scatter_reduce(0, mention[:, None].expand_as(signals), signals, "amax")

        return pooled(led, pairs.subject), pooled(ended, pairs.object)
