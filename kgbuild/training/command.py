"""`kgbuild train`: a recipe, and before it the recipes that it names."""

from collections.abc import Sequence
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.core.settings import locate_yaml
from kgbuild.core.terminal import say
from kgbuild.model.manifest import is_spacy_pipeline, locate_model
from kgbuild.training.checkpoint import CHECKPOINT
from kgbuild.training.masked import train_encoder
from kgbuild.training.model_training import Sources, train_model
from kgbuild.training.recipe import EncoderRecipe, Recipe, is_recipe, read_recipe
from kgbuild.training.reports import check_card
from kgbuild.training.request import Request

_RECIPES = "pipelines/recipes"


def train_from_recipe(
    name: str, data: Path, out: Path, device: str, corpus: Sequence[Path] = (), encoding: str | None = None
) -> None:
    path = locate_yaml(name, "recipe", _RECIPES)
    recipe = read_recipe(path)
    if corpus and not (isinstance(recipe, Recipe) and recipe.keeps_knowledge):
        raise KgbuildError(f"--corpus is for a model that keeps what it knows. Give {path} a start_from.")
    _Run(Request(data, device, corpus, encoding), out).train(recipe, path, out, [])
    use = f"model is in {out}. Use it with --model {out}"
    if isinstance(recipe, EncoderRecipe):
        use = f"encoder is in {out}. Name that folder as a recipe's encoder"
    say(f"The {use}; {CHECKPOINT} is needed only to resume.")


class _Run:
    """Each recipe that others name is trained once, into a folder of its own inside the output folder."""

    def __init__(self, request: Request, out: Path) -> None:
        self._request, self._out = request, out
        self._made: dict[tuple[Path, int], Path] = {}

    def train(self, recipe: Recipe | EncoderRecipe, path: Path, out: Path, waiting: list[Path]) -> None:
        """`waiting` are the recipes that need this one."""
        check_card(out)
        waiting = [*waiting, path.resolve()]
        encoder = self._encoder(recipe.encoder, waiting, out)
        if isinstance(recipe, EncoderRecipe):
            train_encoder(recipe, encoder, self._request, out)
            return
        self._check_files(recipe)
        start = self._model(recipe.start_from, 0, waiting, out) if recipe.start_from else None
        teachers = [
            self._model(name, variant, waiting, out)
            for name in recipe.teachers
            for variant in range(recipe.teacher_seeds if is_recipe(name) else 1)
        ]
        train_model(recipe, Sources(path.parent, encoder, start, teachers), self._request, out)

    def _check_files(self, recipe: Recipe) -> None:
        """Before hours go into the recipes that it names."""
        names = [name for s in recipe.stages for name in (*s.files, *s.partial_files, *s.unlabelled_files)]
        for name in filter(None, [*names, recipe.validation_file]):
            if not (self._request.data / name).exists():
                raise KgbuildError(f"There is no {self._request.data / name}. Name the data's folder with --data.")

    def _encoder(self, name: str, waiting: list[Path], out: Path) -> str:
        if is_recipe(name):
            return str(self._first(name, 0, EncoderRecipe, waiting).resolve())
        folder = waiting[-1].parent / name
        return str(_apart(folder, name, out).resolve()) if folder.is_dir() else name

    def _model(self, name: str, variant: int, waiting: list[Path], out: Path) -> Path:
        if is_recipe(name):
            return self._first(name, variant, Recipe, waiting)
        folder = locate_model(name, waiting[-1].parent)
        if is_spacy_pipeline(folder):
            raise KgbuildError(f"{name} was written by `spacy train`. Name a model that `kgbuild train` wrote.")
        return _apart(folder, name, out)

    def _first(self, name: str, variant: int, kind: type, waiting: list[Path]) -> Path:
        """`variant` is added to the recipe's seed."""
        path = locate_yaml(name, "recipe", _RECIPES, waiting[-1].parent).resolve()
        if path in waiting:
            raise KgbuildError(f"The recipe {path} starts from itself. Change its start_from, teacher or encoder.")
        if (path, variant) not in self._made:
            recipe = read_recipe(path)
            if not isinstance(recipe, kind):
                wanted = "an encoder" if kind is EncoderRecipe else "a model"
                raise KgbuildError(f"{waiting[-1]} needs {wanted} from {name}, which does not make one.")
            out = self._out / (f"{path.stem}-{variant + 1}" if variant else path.stem)
            say(f"First comes {out.name}.")
            self.train(recipe.model_copy(update={"seed": recipe.seed + variant}), path, out, waiting)
            self._made[path, variant] = out
        return self._made[path, variant]


def _apart(folder: Path, name: str, out: Path) -> Path:
    if folder.resolve() == out.resolve():
        raise KgbuildError(f"Training would overwrite the model {name}, which it needs. Choose another --out.")
    return folder
