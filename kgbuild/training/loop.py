"""The training loop. All randomness follows from the seed and the step, so a resumed run ends as an unbroken one."""

import hashlib
import time
from pathlib import Path

import torch

from kgbuild.core.errors import KgbuildError
from kgbuild.core.schema import load_schema
from kgbuild.core.settings import locate_yaml, read_settings
from kgbuild.core.terminal import progress, say
from kgbuild.model.folder import choose_device, load_model, save_model
from kgbuild.model.manifest import locate_model
from kgbuild.nn.network import Network
from kgbuild.training.align import align
from kgbuild.training.arithmetic import mixed_precision, repeatable
from kgbuild.training.checkpoint import CHECKPOINT, resume, save_checkpoint
from kgbuild.training.data import Batch, TrainingData, load_data
from kgbuild.training.loss import batch_loss
from kgbuild.training.pair_loss import PairWeights
from kgbuild.training.recipe import Recipe, Stage
from kgbuild.training.reports import check_card, report_data, write_card
from kgbuild.training.student import Student, new_student
from kgbuild.training.teacher import Teacher
from kgbuild.training.validation import validate

_CHECKPOINT_SECONDS = 180
_WARM_UP = 0.04
_RECIPES = "pipelines/recipes"


def train_from_recipe(name: str, data_folder: Path, out: Path, device: str) -> None:
    _train(locate_yaml(name, "recipe", _RECIPES), data_folder, out, device, [])
    say(f"The model is in {out}. Use it with --model {out}; {CHECKPOINT} is needed only to resume.")


def _train(path: Path, data_folder: Path, out: Path, device: str, waiting: list[Path]) -> None:
    """`waiting` are the recipes that go on from this one."""
    if path.resolve() in waiting:
        raise KgbuildError(f"The recipe {path} starts from itself. Change its start_from.")
    recipe = read_settings(path, Recipe)
    check_card(out)
    schema = load_schema(recipe.schema_name, path.parent) if recipe.schema_name else None
    data, target = load_data(recipe, schema, data_folder), choose_device(device)
    teacher_folder = _needed_model(recipe.teacher, path.parent, out)
    if recipe.start_from and recipe.start_from.endswith((".yaml", ".yml")):
        first = locate_yaml(recipe.start_from, "recipe", _RECIPES, path.parent)
        say(f"First comes {first.name}.")
        _train(first, data_folder, out / first.stem, device, [*waiting, path.resolve()])
        start: Path | None = out / first.stem
    else:
        start = _needed_model(recipe.start_from, path.parent, out)
    student, teacher = new_student(recipe, data, start, path.parent, target), None
    if teacher_folder:
        teacher = Teacher(load_model(teacher_folder, device), student.model, recipe.teacher_weight)
    out.mkdir(parents=True, exist_ok=True)
    report_data(student.model, data, out)
    with repeatable(target):
        _Training(student, teacher, recipe, data, out).run()


def _needed_model(name: str | None, base: Path, out: Path) -> Path | None:
    folder = locate_model(name, base) if name else None
    if folder and folder.resolve() == out.resolve():
        raise KgbuildError(f"Training would overwrite the model {name}, which it needs. Choose another --out.")
    return folder


class _Training:
    def __init__(
        self, student: Student, teacher: Teacher | None, recipe: Recipe, data: TrainingData, out: Path
    ) -> None:
        self._student, self._teacher, self._recipe, self._data, self._out = student, teacher, recipe, data, out
        self._model = model = student.model
        self._epochs = data.epochs(recipe, model.network.max_chars)
        self._n_steps = sum(map(len, self._epochs))
        self._optimizer = _optimizer(model.network)
        self._run_id = hashlib.sha256(repr((recipe, model.schema.signatures, data.stages)).encode()).hexdigest()
        self._step = resume(out / CHECKPOINT, model.network, self._optimizer, self._run_id)
        self._saved_at = time.monotonic()

    def run(self) -> None:
        if self._step:
            say(f"Resuming from step {self._step:,} of {self._n_steps:,}.")
        with progress("Training", self._n_steps, self._step) as advance:
            start = 0
            stages = (stage for stage in self._recipe.stages for _ in range(stage.epochs))
            for number, (stage, batches) in enumerate(zip(stages, self._epochs, strict=True), 1):
                if self._step <= start + len(batches):
                    for batch in batches[self._step - start :]:
                        self._learn(batch, stage)
                        advance(1)
                    self._finish_epoch(number)
                start += len(batches)

    def _learn(self, batch: Batch, stage: Stage) -> None:
        model, recipe, n_steps = self._model, self._recipe, self._n_steps
        self._step += 1
        torch.manual_seed(recipe.seed * n_steps + self._step)
        share = min(self._step / (_WARM_UP * n_steps), (n_steps - self._step + 1) / ((1 - _WARM_UP) * n_steps), 1)
        rates = (stage.encoder_learning_rate or recipe.encoder_learning_rate, recipe.head_learning_rate)
        for group, rate in zip(self._optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * share
        model.network.train()
        examples = [align(sample, model.word_pieces, model.schema) for sample in batch]
        lesson = self._teacher.lesson([example.pieces for example in examples]) if self._teacher else None
        with mixed_precision(model.network.device):
            loss = batch_loss(model, examples, PairWeights(recipe.crossing_weight, recipe.naming_weight), lesson)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.network.parameters(), 1.0)
        self._optimizer.step()
        self._optimizer.zero_grad()
        if time.monotonic() - self._saved_at > _CHECKPOINT_SECONDS:
            self._checkpoint()

    def _finish_epoch(self, number: int) -> None:
        self._checkpoint()
        self._model.network.eval()
        thresholds, scores = validate(self._model, self._data.validation, self._recipe.graph_precision)
        save_model(self._model, thresholds, self._out, self._student.base_encoder)
        write_card(self._out, self._recipe, self._data, f"{number} of {len(self._epochs)}", scores)
        figures = ", ".join(f"{name} {value:.3f}" for name, value in scores.items())
        say(f"Epoch {number} of {len(self._epochs)}: {figures}, at threshold {thresholds.best_f1}")

    def _checkpoint(self) -> None:
        save_checkpoint(self._out / CHECKPOINT, self._model.network, self._optimizer, self._step, self._run_id)
        self._saved_at = time.monotonic()


def _optimizer(network: Network) -> torch.optim.Optimizer:
    encoder = [weight for weight in network.encoder.parameters() if weight.requires_grad]
    heads = [*network.entities.parameters(), *network.relations.parameters()]
    return torch.optim.AdamW([{"params": encoder}, {"params": heads}], betas=(0.9, 0.99), fused=True)
