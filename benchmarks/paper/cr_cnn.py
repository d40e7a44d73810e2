"""CR-CNN (dos Santos et al. 2015): a CNN that is trained to rank the right label above the likeliest wrong one."""

import torch
from torch import Tensor, nn

from benchmarks.paper.small_models import Convolution, SmallModel

_SCALE, _RIGHT_MARGIN, _WRONG_MARGIN = 2.0, 2.5, 0.5


class RankingCnn(SmallModel):
    def __init__(self, bert_embeddings: Tensor, n_labels: int) -> None:
        super().__init__(Convolution, bert_embeddings, n_labels)

    @staticmethod
    def loss(scores: Tensor, wanted: Tensor, prior: Tensor) -> Tensor:
        # The margins are absolute, so the prior must not shift all scores.
        scores = scores + prior - prior.mean()
        right = scores.gather(1, wanted[:, None])[:, 0]
        wrong = scores.scatter(1, wanted[:, None], -torch.inf).amax(1)
        return nn.functional.softplus(_SCALE * torch.cat([_RIGHT_MARGIN - right, _WRONG_MARGIN + wrong])).sum()
