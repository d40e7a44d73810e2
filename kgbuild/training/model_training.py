"""Training one model, once all that its recipe names is there."""

from dataclasses import dataclass
from pathlib import Path

from kgbuild.core.schema import load_schema
from kgbuild.core.terminal import say
from kgbuild.model.folder import choose_device, load_model, save_model
from kgbuild.model.manifest import model_digest, read_manifest
from kgbuild.model.torch_model import NetworkModel
from kgbuild.training.changes import report_changes
from kgbuild.training.data.epochs import plan_epochs
from kgbuild.training.data.records import load_data
from kgbuild.training.data.replay import ReplayText, load_replay
from kgbuild.training.distillation.teacher import Teachers
from kgbuild.training.loop import run_epochs
from kgbuild.training.objective import Objective
from kgbuild.training.recipe import Recipe
from kgbuild.training.reports import report_data, write_card
from kgbuild.training.request import Request
from kgbuild.training.student import continued_student, narrow_student, pretrained_student
from kgbuild.training.validation import Validation


@dataclass(frozen=True)
class Sources:
    """Where the things are that a recipe names."""

    recipe_folder: Path
    encoder: str
    start: Path | None
    teachers: list[Path]


def train_model(recipe: Recipe, sources: Sources, request: Request, out: Path) -> None:
    schema = load_schema(recipe.schema_name, sources.recipe_folder) if recipe.schema_name else None
    device, start = choose_device(request.device), sources.start
    masters = [load_model(folder, request.device, int8=False) for folder in sources.teachers]
    known = _kept_model(start, masters, request.device) if start and recipe.keep_knowledge else None
    kinds = masters[0].schema.qualifiers if masters else ()
    data = load_data(recipe, schema, request, known or (masters[0] if masters and not schema else None), kinds)
    denials, imitation = data.has_denials or any(master.network.config.has_denial for master in masters), None
    if start:
        student = continued_student(recipe, data.schema, denials, start, device)
    elif recipe.narrow:
        student, imitation = narrow_student(recipe, recipe.narrow, data, denials, masters[0])
    else:
        student = pretrained_student(recipe, data, denials, sources.encoder, device)
    model, masters = student.model, masters or ([known] if known else [])
    objective = Objective(
        student, Teachers(masters, model, recipe.teacher_share) if masters else None, imitation, recipe
    )

    replay = load_replay(recipe, data, request, model.max_chars) if known else ReplayText([], [])
    out.mkdir(parents=True, exist_ok=True)
    report_data(model, data, out)
    validation = Validation(data.validation, recipe.graph_precision, read_manifest(start) if start and known else None)
    if validation.warning:
        say(f"Warning: {validation.warning}")
    epochs = plan_epochs(recipe, data, replay.endless(), model.max_chars)
    models = [model_digest(folder) for folder in (start, *sources.teachers) if folder]
    inputs = (recipe, models, data.schema.signatures, data.stages, replay.sources)
    for number in run_epochs(objective, epochs, recipe.seed, inputs, out):
        thresholds, scores = validation.judge(model)
        save_model(model, thresholds, out, student.base_encoder)
        write_card(out, recipe, data, f"{number} of {len(epochs)}", scores, validation.warning)
        figures = "".join(f"{name} {value:.3f}, " for name, value in scores.items())
        say(f"Epoch {number} of {len(epochs)}{f': {figures}at threshold {thresholds.best_f1}' if scores else '.'}")
    if start and known:
        report_changes(start, out, data, replay.watched, request.device)


def _kept_model(start: Path, teachers: list[NetworkModel], device: str) -> NetworkModel | None:
    """None if teachers of another schema take its place: they could not keep what it knows."""
    model = load_model(start, device, int8=False)
    if teachers and (lacked := set(model.schema.predicates) - set(teachers[0].schema.predicates)):
        say(f"The teacher lacks {len(lacked)} predicates of {start.name}, so that model's knowledge is not kept.")
        return None
    return model
