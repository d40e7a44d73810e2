"""Each model is trained once: its result is kept, and so is its checkpoint until then."""

import hashlib
import json
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

import torch
from transformers import AutoTokenizer

from benchmarks.paper.examples import Example, examples_of
from benchmarks.paper.fitting import Budget, fit
from benchmarks.paper.models import MODELS, Model
from benchmarks.paper.paths import with_paths
from benchmarks.paper.questions import Task
from benchmarks.paper.results import Result
from benchmarks.paper.svm import fit_svm
from kgbuild.core.files import write_file
from kgbuild.core.terminal import say
from kgbuild.model.folder import choose_device
from kgbuild.nn.pieces import WordPieces
from kgbuild.nn.pretrained import read_pretrained
from kgbuild.nn.vocabularies import as_word_pieces
from kgbuild.training.arithmetic import repeatable
from kgbuild.training.checkpoint import CHECKPOINT


class Experiment:
    def __init__(self, task: Task, options: Namespace) -> None:
        self._options, self._task, self._bert = options, task, read_pretrained(options.encoder)
        self._word_pieces = WordPieces(as_word_pieces(AutoTokenizer.from_pretrained(options.encoder)))

    def splits(self, model: Model) -> dict[str, list[Example]]:
        passages = {"training": self._task.training, **self._task.scored}
        return {split: examples_of(model.rewrite(own), self._word_pieces) for split, own in passages.items()}

    def result(self, name: str, seed: int) -> Result:
        options, model = self._options, MODELS[name]
        splits, budget = self.splits(model), Budget(500, 2e-3, 2e-3, 3, options.most_epochs or 30)
        if model.tunes_bert:
            budget = Budget(1000, options.learning_rate, 3e-4, 1, options.most_epochs or 10)
        data = [(e.pieces.ids.tolist(), e.spans.tolist(), e.labels) for split in splits.values() for e in split]
        basis = budget, options.encoder, data, *([options.parser] if model.reads_parses else [])
        folder = options.out / f"{options.task}-{name}-{seed}-{hashlib.sha256(repr(basis).encode()).hexdigest()[:12]}"
        kept = folder / "result.json"
        if not kept.exists():
            say(f"Training {name}.")
            folder.mkdir(parents=True, exist_ok=True)
            write_file(kept, json.dumps(asdict(self._trained(model, splits, budget, seed, folder))))
            (folder / CHECKPOINT).unlink(missing_ok=True)
        return Result(**json.loads(kept.read_bytes()))

    def _trained(self, model: Model, splits: dict[str, list[Example]], budget: Budget, seed: int, out: Path) -> Result:
        labels, device = self._task.labels, choose_device(self._options.device if model.tunes_bert else "cpu")
        if model.network is None:
            return fit_svm(splits, labels, seed)
        if model.reads_parses:
            splits = {split: with_paths(examples, self._options.parser) for split, examples in splits.items()}
        torch.manual_seed(seed)
        network = model.network(self._bert, len(labels)).to(device)
        with repeatable(device):
            return fit(network, splits, labels, budget, seed, out)
