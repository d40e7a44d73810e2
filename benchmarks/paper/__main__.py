"""One of the paper's two tables: five models name the relations of given pairs. It runs on the CPU.

python -m benchmarks.paper sanwen|cmeie DATA_FOLDER [--models NAME ...]
"""

import hashlib
import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoTokenizer

from benchmarks.paper.bert_models import BertModel, PlainHead, frozen_states
from benchmarks.paper.examples import Example, examples_of
from benchmarks.paper.fitting import Budget, answers, fit, log_counts
from benchmarks.paper.questions import Task, cmeie
from benchmarks.paper.sanwen import sanwen
from benchmarks.paper.small_models import Convolution, Recurrence, SmallModel
from benchmarks.paper.tables import Answers, table
from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import write_file
from kgbuild.core.terminal import say
from kgbuild.nn.extended_head import PAIR_WIDTH, ExtendedHead
from kgbuild.nn.pieces import WordPieces
from kgbuild.nn.pretrained import read_pretrained
from kgbuild.nn.sef_head import PublishedHead
from kgbuild.nn.vocabularies import as_word_pieces
from kgbuild.training.arithmetic import repeatable

TASKS = {"sanwen": sanwen, "cmeie": cmeie}
READERS = {"cnn": Convolution, "rnn": Recurrence}
HEADS: dict[str, Callable[[int, int], nn.Module]] = {
    "bert": PlainHead,
    "published": PublishedHead,
    "extended": partial(ExtendedHead, width=PAIR_WIDTH),
}
ADAPTER_RANK = 16


class Experiment:
    def __init__(self, task: Task, options: Namespace) -> None:
        self._options, self._labels, self._bert = options, task.labels, read_pretrained(options.encoder)
        word_pieces = WordPieces(as_word_pieces(AutoTokenizer.from_pretrained(options.encoder)))
        self._training = examples_of(task.training, word_pieces)
        self._scored = {split: examples_of(passages, word_pieces) for split, passages in task.scored.items()}
        for split, passages in task.scored.items():
            n_kept = sum(len(example.labels) for example in self._scored[split])
            if n_lost := sum(len(passage.questions) for passage in passages) - n_kept:
                say(f"{n_lost:,} questions of the {split} split are left out, as a name is not in their text.")
        self._data = hashlib.sha256(repr(task).encode()).hexdigest()

    def answers(self, name: str) -> dict[str, Answers]:
        """By split. They are kept, so that the command can be stopped and run again."""
        options = self._options
        if name in READERS:
            budget = Budget(options.small_steps, batch_pieces=500, learning_rate=2e-3, head_learning_rate=2e-3)
        else:
            budget = Budget(options.steps, batch_pieces=500, learning_rate=8e-4, head_learning_rate=5e-4)
        run = repr((budget, options.seed, options.encoder, name in HEADS and options.frozen_layers, self._data))
        path = options.out / f"{options.task}-{name}-{hashlib.sha256(run.encode()).hexdigest()[:12]}.json"
        if not path.exists():
            say(f"Training {name}.")
            torch.manual_seed(options.seed)
            model = self._model(name)
            fit(model, self._training, self._labels, budget, options.seed)
            prior = log_counts(self._training, self._labels)
            given = {split: answers(model, examples, self._labels, prior) for split, examples in self._scored.items()}
            write_file(path, json.dumps(given, ensure_ascii=False))
        return dict(json.loads(path.read_bytes()))

    def _model(self, name: str) -> nn.Module:
        if name in READERS:
            return SmallModel(READERS[name], self._bert.get_input_embeddings().weight, len(self._labels))
        head = partial(HEADS[name], self._bert.config.hidden_size, len(self._labels))
        return BertModel(self._bert, self._options.frozen_layers, self._frozen, ADAPTER_RANK, head)

    @cached_property
    def _frozen(self) -> dict[Example, Tensor]:
        examples = [example for split in (self._training, *self._scored.values()) for example in split]
        return frozen_states(self._bert, self._options.frozen_layers, examples)


def parse(arguments: list[str] | None) -> Namespace:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=TASKS)
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", nargs="+", choices=[*READERS, *HEADS], default=[*READERS, *HEADS])
    parser.add_argument("--out", type=Path, default=Path("paper-runs"), help="for each model's answers")
    parser.add_argument("--encoder", default="google-bert/bert-base-chinese")
    parser.add_argument("--frozen-layers", type=int, default=6)
    parser.add_argument("--steps", type=int, default=1100, help="for each BERT model")
    parser.add_argument("--small-steps", type=int, default=4000, help="for the CNN and the RNN")
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args(arguments)


def main(arguments: list[str] | None = None) -> None:
    options = parse(arguments)
    options.out.mkdir(parents=True, exist_ok=True)
    try:
        task = TASKS[options.task](options.data)
        experiment = Experiment(task, options)
        with repeatable(torch.device("cpu")):
            results = {name: experiment.answers(name) for name in options.models}
    except (KgbuildError, OSError) as error:
        raise SystemExit(str(error)) from error
    for split in task.scored:
        print(f"\n{options.task}, {split}\n\n{table({name: results[name][split] for name in results})}")


if __name__ == "__main__":
    main()
