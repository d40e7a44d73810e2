"""The paper's experiment: models name the relations of given pairs.

python -m benchmarks.paper sanwen|cmeie DATA_FOLDER [--models NAME ...] [--test]
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import torch

from benchmarks.paper.experiment import Experiment
from benchmarks.paper.models import MODELS
from benchmarks.paper.questions import Task, cmeie
from benchmarks.paper.results import Result, answers
from benchmarks.paper.sanwen import sanwen
from benchmarks.paper.tables import table
from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import say

TASKS = {"sanwen": sanwen, "cmeie": cmeie}


def parse(arguments: list[str] | None) -> Namespace:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=TASKS)
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", nargs="+", choices=MODELS, default=["cnn", "rnn", "bert", "published", "extended"])
    parser.add_argument("--together", action="store_true", help="also score the mean of the models' log-probabilities")
    parser.add_argument("--test", action="store_true", help="score the test split too, once all is chosen")
    parser.add_argument("--out", type=Path, default=Path("paper-runs"), help="for checkpoints and results")
    parser.add_argument("--encoder", default="google-bert/bert-base-chinese")
    parser.add_argument("--parser", default="zh_core_web_sm", help="a spaCy pipeline, for sdp-lstm and depcnn")
    parser.add_argument("--learning-rate", type=float, default=4e-5, help="of the encoder")
    parser.add_argument("--most-epochs", type=int, help="by default 10 for BERT, and 30 for the small models")
    parser.add_argument("--device", choices=("auto", "cpu", "cuda"), default="auto")
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args(arguments)


def report(task: Task, experiment: Experiment, results: dict[str, Result], options: Namespace) -> None:
    for name, result in results.items():
        if result.last_epoch:
            print(f"{name}: the best of {result.last_epoch:g} epochs was at {result.best_epoch:g}.")
    for split, examples in experiment.splits(MODELS["bert"]).items():
        if split == "training" or (split == "test" and not options.test):
            continue
        n_asked = sum(len(passage.questions) for passage in task.scored[split])
        if n_lost := n_asked - sum(len(example.labels) for example in examples):
            say(f"{n_lost:,} questions of the {split} split are left out, as a name is not in their text.")
        logits = {name: torch.tensor(result.logits[split]) for name, result in results.items()}
        if options.together:
            logits["together"] = torch.stack([own.log_softmax(1) for own in logits.values()]).mean(0)
        given = {name: answers(own, examples, task.labels) for name, own in logits.items()}
        print(f"\n{options.task}, {split}\n\n{table(given)}")


def main(arguments: list[str] | None = None) -> None:
    options = parse(arguments)
    try:
        task = TASKS[options.task](options.data)
        experiment = Experiment(task, options)
        results = {name: experiment.result(name, options.seed) for name in options.models}
    except (KgbuildError, OSError) as error:
        raise SystemExit(str(error)) from error
    report(task, experiment, results, options)


if __name__ == "__main__":
    main()
