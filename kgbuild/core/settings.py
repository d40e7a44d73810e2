"""Finding and validating the YAML files and models that a user names."""

import re
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import bundled


class Settings(BaseModel):
    """A misspelt key is an error, never a silent default."""

    model_config = ConfigDict(extra="forbid", frozen=True, protected_namespaces=())


def any_of(patterns: list[str]) -> str:
    """One regular expression for them all. For none, it matches nothing."""
    return f"(?:{'|'.join(patterns) or '(?!)'})"


def _compilable(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"'{pattern}' is no regular expression ({error})") from error
    return pattern


Patterns = list[Annotated[str, AfterValidator(_compilable)]]
S = TypeVar("S", bound=BaseModel)


def read_settings(path: Path, kind: type[S], defaults: Path | None = None) -> S:
    """`defaults` is a file with the keys that `path` may leave out."""
    try:
        fields = yaml.safe_load(path.read_bytes()) or {}
        if defaults and defaults != path and isinstance(fields, dict):
            fields = yaml.safe_load(defaults.read_bytes()) | fields
        return kind.model_validate(fields)
    except OSError as error:
        raise KgbuildError(f"{path}: {error.strerror}.") from error
    except yaml.YAMLError as error:
        raise KgbuildError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
    except ValidationError as error:
        raise KgbuildError(f"{path} is not valid: {describe(error)}.") from error


def describe(error: ValidationError) -> str:
    return "; ".join(
        f"{'.'.join(map(str, fault['loc'])) or 'top level'}: {fault['msg'].removeprefix('Value error, ')}"
        for fault in error.errors()[:5]
    )


def locate(name: str, kind: str, known: dict[str, Path], base: Path = Path()) -> Path:
    """A bundled `kind` by its name, or else a path, taken from `base` when it is relative."""
    path = known.get(name, base / Path(name).expanduser())
    if not path.exists():
        raise KgbuildError(f"There is no {kind} '{name}'. Give a path, or one of: {', '.join(sorted(known))}.")
    return path


def bundled_yaml(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in bundled(folder).glob("*.yaml")}


def locate_yaml(name: str, kind: str, folder: str, base: Path = Path()) -> Path:
    return locate(name, kind, bundled_yaml(folder), base)


def read_bundled(path: Path) -> Any:
    """One of kgbuild's own YAML files. Every command reads a few, and the C parser is ten times as quick."""
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def names_file(name: str) -> Path:
    return bundled("pipelines/names") / f"{name}.yaml"


def names_table(name: str) -> Any:
    return read_bundled(names_file(name))
