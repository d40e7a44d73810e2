"""The models by name, each trained once: its result is kept, and so is its checkpoint until then."""

import hashlib
import json
from argparse import Namespace
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoTokenizer

from benchmarks.paper.att_blstm import AttentiveLstm
from benchmarks.paper.bert_models import BertModel, PlainHead
from benchmarks.paper.cr_cnn import RankingCnn
from benchmarks.paper.dep_cnn import PathCnn
from benchmarks.paper.examples import Example, examples_of
from benchmarks.paper.fitting import Budget, fit
from benchmarks.paper.markers import marked
from benchmarks.paper.paths import with_paths
from benchmarks.paper.questions import Task
from benchmarks.paper.results import Result
from benchmarks.paper.sdp_lstm import PathLstm
from benchmarks.paper.small_models import Convolution, Recurrence, SmallModel
from benchmarks.paper.svm import fit_svm
from kgbuild.core.files import write_file
from kgbuild.core.terminal import say
from kgbuild.model.folder import choose_device
from kgbuild.nn.extended_head import PAIR_WIDTH, ExtendedHead
from kgbuild.nn.pieces import WordPieces
from kgbuild.nn.pretrained import read_pretrained
from kgbuild.nn.sef_head import PublishedHead
from kgbuild.nn.vocabularies import as_word_pieces
from kgbuild.training.arithmetic import repeatable
from kgbuild.training.checkpoint import CHECKPOINT

_SMALL: dict[str, Callable[[Tensor, int], nn.Module]] = {
    "cnn": partial(SmallModel, Convolution),
    "rnn": partial(SmallModel, Recurrence),
    "cr-cnn": RankingCnn,
    "att-blstm": AttentiveLstm,
    "sdp-lstm": PathLstm,
    "depcnn": PathCnn,
}
_EXTENDED = partial(ExtendedHead, width=PAIR_WIDTH)
_HEADS: dict[str, Callable[[int, int], nn.Module]] = {
    "bert": PlainHead,
    "published": PublishedHead,
    "extended": _EXTENDED,
    "marked": _EXTENDED,
    "typed": _EXTENDED,
}
MODELS = ["svm", *_SMALL, *_HEADS]
NEED_A_PARSER = ("sdp-lstm", "depcnn")


class Experiment:
    def __init__(self, task: Task, options: Namespace) -> None:
        self._options, self._task, self._bert = options, task, read_pretrained(options.encoder)
        self._word_pieces = WordPieces(as_word_pieces(AutoTokenizer.from_pretrained(options.encoder)))

    def splits(self, name: str) -> dict[str, list[Example]]:
        passages = {"training": self._task.training, **self._task.scored}
        if name in ("marked", "typed"):
            passages = {split: marked(own, with_types=name == "typed") for split, own in passages.items()}
        return {split: examples_of(own, self._word_pieces) for split, own in passages.items()}

    def result(self, name: str, seed: int) -> Result:
        options, splits = self._options, self.splits(name)
        budget = Budget(500, 2e-3, 2e-3, 3, options.most_epochs or 30)
        if name in _HEADS:
            budget = Budget(1000, options.learning_rate, 3e-4, 1, options.most_epochs or 10)
        data = [(e.pieces.ids.tolist(), e.spans.tolist(), e.labels) for split in splits.values() for e in split]
        run = hashlib.sha256(repr((budget, options.encoder, data)).encode()).hexdigest()[:12]
        folder = options.out / f"{options.task}-{name}-{seed}-{run}"
        kept = folder / "result.json"
        if not kept.exists():
            say(f"Training {name}.")
            folder.mkdir(parents=True, exist_ok=True)
            write_file(kept, json.dumps(asdict(self._trained(name, splits, budget, seed, folder))))
            (folder / CHECKPOINT).unlink(missing_ok=True)
        return Result(**json.loads(kept.read_bytes()))

    def _trained(self, name: str, splits: dict[str, list[Example]], budget: Budget, seed: int, folder: Path) -> Result:
        labels, device = self._task.labels, choose_device(self._options.device if name in _HEADS else "cpu")
        if name == "svm":
            return fit_svm(splits, labels, seed)
        if name in NEED_A_PARSER:
            splits = {split: with_paths(examples, self._options.parser) for split, examples in splits.items()}
        torch.manual_seed(seed)
        if name in _HEADS:
            model: nn.Module = BertModel(self._bert, partial(_HEADS[name], self._bert.config.hidden_size, len(labels)))
        else:
            model = _SMALL[name](self._bert.get_input_embeddings().weight, len(labels))
        with repeatable(device):
            return fit(model.to(device), splits, labels, budget, seed, folder)
