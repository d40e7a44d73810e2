"""`kgbuild train`: from a recipe to a model folder."""

from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.core.schema import load_schema
from kgbuild.core.settings import locate_yaml, read_settings
from kgbuild.core.terminal import say
from kgbuild.model.folder import choose_device, load_model, save_model
from kgbuild.model.manifest import locate_model, read_manifest
from kgbuild.training.arithmetic import repeatable
from kgbuild.training.checkpoint import CHECKPOINT
from kgbuild.training.data import load_data
from kgbuild.training.epochs import plan_epochs
from kgbuild.training.loop import Training
from kgbuild.training.recipe import Recipe
from kgbuild.training.replay import ReplayText, load_replay
from kgbuild.training.reports import check_card, report_data, write_card
from kgbuild.training.student import new_student
from kgbuild.training.teacher import Teachers
from kgbuild.training.validation import validate, why_unreliable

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
    teacher_folder = _needed_model(recipe.teacher, path.parent, out)
    if recipe.start_from and recipe.start_from.endswith((".yaml", ".yml")):
        first = locate_yaml(recipe.start_from, "recipe", _RECIPES, path.parent)
        say(f"First comes {first.name}.")
        _train(first, data_folder, out / first.stem, device, [*waiting, path.resolve()])
        start: Path | None = out / first.stem
    else:
        start = _needed_model(recipe.start_from, path.parent, out)
    known = load_model(start, device, int8=False) if start and recipe.keep_knowledge else None
    earlier = read_manifest(start) if start and known else None
    data, target = load_data(recipe, schema, data_folder, known), choose_device(device)
    student, teachers = new_student(recipe, data, start, path.parent, target), None
    model = student.model
    if teacher_folder:
        teachers = Teachers([load_model(teacher_folder, device, int8=False)], model, recipe.teacher_weight)
    elif known:
        teachers = Teachers([known], model, recipe.teacher_weight if "teacher_weight" in recipe.model_fields_set else 0)
    replay = load_replay(recipe, data, data_folder, model.max_chars) if known else ReplayText([], [])
    out.mkdir(parents=True, exist_ok=True)
    report_data(model, data, out)
    doubt = why_unreliable(data.validation, earlier)
    if doubt:
        say(f"Warning: {doubt}. {'The thresholds stay as they were' if earlier else 'Its thresholds are a guess'}.")
    kept = earlier.thresholds if earlier and doubt else None
    epochs = plan_epochs(recipe, data, replay.endless(), model.max_chars)
    with repeatable(target):
        for number in Training(student, teachers, recipe, epochs, out).run():
            thresholds, scores = validate(model, data.validation, recipe.graph_precision, kept)
            save_model(model, thresholds, out, student.base_encoder)
            write_card(out, recipe, data, f"{number} of {len(epochs)}", scores)
            figures = ", ".join(f"{name} {value:.3f}" for name, value in scores.items())
            say(f"Epoch {number} of {len(epochs)}: {figures}, at threshold {thresholds.best_f1}")


def _needed_model(name: str | None, base: Path, out: Path) -> Path | None:
    folder = locate_model(name, base) if name else None
    if folder and folder.resolve() == out.resolve():
        raise KgbuildError(f"Training would overwrite the model {name}, which it needs. Choose another --out.")
    return folder
