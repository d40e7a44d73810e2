"""A component that can be saved with the files it names, and sent to another process."""

import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Self
from warnings import warn

from spacy.tokens import Doc

from kgbuild.core.files import file_digest
from kgbuild.core.settings import bundled_yaml
from kgbuild.model.manifest import bundled_models, locate_model, model_digest, model_files

_COPIES, _INDEX = "kgbuild_files", "files.json"
# A saved pipeline only names a bundled model, and must still open when that is gone.
_SUCCESSORS = {"medical-base": "medical"}


def _own_files(settings: dict[str, Any]) -> dict[str, Path]:
    cues = bundled_yaml("pipelines/cues")
    bundled = {
        "model": bundled_models(),
        "relations": bundled_yaml("pipelines/schemas"),
        "cues": cues,
        "assertion_cues": cues,
        "terms": {},
    }
    named = {key: settings[key] for key in bundled if settings.get(key) and settings[key] not in bundled[key]}
    return {key: Path(name).expanduser().absolute() for key, name in named.items()}


class SaveableComponent:
    def __init__(self, kind: Callable[..., Callable[[Doc], Doc]], **settings: Any) -> None:
        if (model := settings.get("model", "")) in _SUCCESSORS and not Path(model).exists():
            settings["model"] = _SUCCESSORS[model]
            warn(f"kgbuild no longer ships the model {model}, and uses {settings['model']} in its place.", stacklevel=2)
        self._kind, self._settings, self._files = kind, settings, _own_files(settings)
        # `spacy.load` builds a component before it says where the saved copies are.
        self._component = None if self._files else kind(**settings)

    def loaded(self) -> Callable[[Doc], Doc]:
        if self._component is None:
            self._component = self._kind(**self._settings | {key: str(path) for key, path in self._files.items()})
        return self._component

    def __call__(self, doc: Doc) -> Doc:
        return self.loaded()(doc)

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        component = self.loaded()
        yield from component.pipe(docs, batch_size) if hasattr(component, "pipe") else map(component, docs)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_component": None}

    def to_disk(self, path: Path, exclude: Iterable[str] = ()) -> None:
        """The components of a pipeline share one folder of copies."""
        names = {key: _copy(source, path.parent / _COPIES, key == "model") for key, source in self._files.items()}
        path.mkdir(exist_ok=True)
        (path / _INDEX).write_text(json.dumps(names), encoding="utf-8")

    def from_disk(self, path: Path, exclude: Iterable[str] = ()) -> Self:
        if (path / _INDEX).exists() and (names := json.loads((path / _INDEX).read_bytes())):
            self._files = {key: path.absolute().parent / _COPIES / name for key, name in names.items()}
            self._component = None
        self.loaded()
        return self


def _copy(source: Path, folder: Path, is_model: bool) -> str:
    """Returns the copy's name, which follows from its content."""
    if is_model:
        name = f"model-{model_digest(locate_model(str(source)))[:16]}"
        copies = {file: folder / name / file.relative_to(source) for file in model_files(source)}
    else:
        name = file_digest(source)[:16] + source.suffix
        copies = {source: folder / name}
    for file, copy in copies.items():
        if not (copy.exists() and copy.samefile(file)):
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    return name
