"""The experiment's models, by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from torch import Tensor, nn

from benchmarks.paper.att_blstm import AttentiveLstm
from benchmarks.paper.bert_models import BertModel, PlainHead
from benchmarks.paper.cr_cnn import RankingCnn
from benchmarks.paper.dep_cnn import PathCnn
from benchmarks.paper.markers import marked
from benchmarks.paper.questions import Passage
from benchmarks.paper.sdp_lstm import PathLstm
from benchmarks.paper.small_models import Convolution, Recurrence, SmallModel
from kgbuild.nn.extended_head import PAIR_WIDTH, ExtendedHead
from kgbuild.nn.sef_head import PublishedHead

Rewrite = Callable[[Sequence[Passage]], list[Passage]]


@dataclass(frozen=True)
class Model:
    network: Callable[[Any, int], nn.Module] | None
    """Takes BERT and the number of labels. The SVM has none."""
    tunes_bert: bool = False
    reads_parses: bool = False
    rewrite: Rewrite = list


def _small(network: Callable[[Tensor, int], nn.Module], reads_parses: bool = False) -> Model:
    return Model(lambda bert, n: network(bert.get_input_embeddings().weight, n), reads_parses=reads_parses)


def _on_bert(head: Callable[[int, int], nn.Module], rewrite: Rewrite = list) -> Model:
    def network(bert: Any, n_labels: int) -> nn.Module:
        return BertModel(bert, partial(head, bert.config.hidden_size, n_labels))

    return Model(network, tunes_bert=True, rewrite=rewrite)


_EXTENDED = partial(ExtendedHead, width=PAIR_WIDTH)
MODELS = {
    "svm": Model(None),
    "cnn": _small(partial(SmallModel, Convolution)),
    "rnn": _small(partial(SmallModel, Recurrence)),
    "cr-cnn": _small(RankingCnn),
    "att-blstm": _small(AttentiveLstm),
    "sdp-lstm": _small(PathLstm, reads_parses=True),
    "depcnn": _small(PathCnn, reads_parses=True),
    "bert": _on_bert(PlainHead),
    "published": _on_bert(PublishedHead),
    "extended": _on_bert(_EXTENDED),
    "typed": _on_bert(_EXTENDED, marked),
}
