"""The options that a store remembers from one command to the next."""

import os
from collections.abc import Collection
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from kgbuild.store.roots import relative_path


@dataclass(frozen=True)
class Options:
    """None is "not given". A field here is saved, can be forgotten, and is listed by `status`.

    A value is plain JSON, a Path, or a list of those.
    """

    pipeline: str | Path | None = None
    """A bundled name, or a file. So is `model`."""
    model: str | Path | None = None
    terms: Path | None = None
    aliases: list[Path] | None = None
    codes: list[Path] | None = None
    min_score: float | None = None

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    def over(self, others: "Options") -> "Options":
        return replace(others, **self.given())

    def having(self, name: str, value: Any) -> "Options":
        return replace(self, **{name: value})

    def without(self, names: Collection[str]) -> "Options":
        return Options(**{name: value for name, value in self.given().items() if name not in names})

    def saved(self, folder: Path) -> dict[str, Any]:
        return {name: _saved(value, folder) for name, value in self.given().items()}

    @classmethod
    def loaded(cls, saved: dict[str, Any], folder: Path) -> "Options":
        return cls(**{name: _loaded(value, folder) for name, value in saved.items()})


OPTION_OF_FIELD = {"text": "text_field", "id": "id_field", "title": "title_field", "encoding": "encoding"}
"""These are remembered by the folder or file that was named."""
FORGETTABLE = (*(field.name for field in fields(Options)), *OPTION_OF_FIELD.values())


def flag(name: str) -> str:
    return name.replace("_", "-")


def as_flags(options: dict[str, Any]) -> str:
    listed = {name: value if isinstance(value, list) else [value] for name, value in options.items()}
    return " ".join(f"--{flag(name)} {value}" for name, values in listed.items() for value in values)


def saved_path(path: Path, folder: Path) -> dict[str, str]:
    """Both ways, so that the file is found whether the output folder moves with it or alone.

    A link stays one: a name such as `current.csv` may be pointed at another file later.
    """
    absolute = path.parent.resolve() / path.name
    return {"relative": relative_path(absolute, folder.resolve()), "absolute": str(absolute)}


def _saved(value: Any, folder: Path) -> Any:
    if isinstance(value, list):
        return [_saved(item, folder) for item in value]
    return saved_path(value, folder) if isinstance(value, Path) else value


def _loaded(value: Any, folder: Path) -> Any:
    if isinstance(value, list):
        return [_loaded(item, folder) for item in value]
    if not isinstance(value, dict):
        return value
    beside = Path(os.path.normpath(folder.resolve() / value["relative"]))
    return beside if beside.exists() else Path(value["absolute"])
