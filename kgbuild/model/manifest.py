"""What a model folder says about itself. Reading this loads no weights, and no torch."""

import hashlib
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, Field

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import bundled, file_digest, write_file
from kgbuild.core.meanings import BUNDLED_SCHEMA
from kgbuild.core.schema import Schema, load_schema, locate_schema
from kgbuild.core.settings import Settings, locate, read_settings

FORMAT_VERSION = 4
MANIFEST, VOCABULARY, WEIGHTS = "model.yaml", "vocab.txt", "weights.safetensors"


class Thresholds(Settings):
    floor: float = Field(ge=0, le=1)
    """The store keeps statements down to this score."""
    best_f1: float = Field(ge=0, le=1)
    """For `extract` and `evaluate`."""
    graph: float = Field(ge=0, le=1)
    """The default of `--min-score`, set for precision."""
    qualifiers: dict[str, Annotated[float, Field(ge=0, le=1)]] | None = None
    """The lowest score of a qualifier, by kind."""


class BaseEncoder(Settings):
    name: str
    """On the model hub, or a folder."""
    fingerprint: str


class Manifest(Settings):
    format_version: int = FORMAT_VERSION
    thresholds: Thresholds
    base_encoder: BaseEncoder | None = None
    """Set if the weights are only an adapter and the heads."""
    network: dict[str, Any]
    labels: Schema

    def narrowed(self, schema_name: str | None) -> Schema:
        """The named schema, which may leave out some of the model's relations but can add none."""
        if not schema_name:
            return self.labels
        schema = load_schema(schema_name)
        unknown = [signature for signature in schema.signatures if signature not in self.labels.signatures]
        narrowed = schema.within(self.labels)
        # The bundled schema grows, and still suits the models that were trained on less of it.
        if unknown and not (locate_schema(schema_name) == BUNDLED_SCHEMA and narrowed.relations):
            raise KgbuildError(
                f"The model does not fit the schema {schema_name}: it was not trained on {' '.join(unknown[0])}. "
                "Take that out of the schema, or train a model on it."
            )
        return narrowed


class _Versioned(BaseModel):
    format_version: int


def bundled_models() -> dict[str, Path]:
    return {path.parent.name: path.parent for path in bundled("models").glob(f"*/{MANIFEST}")}


def _listeners(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"*/{MANIFEST}")) if (folder / "config.cfg").is_file() else []


def is_spacy_pipeline(folder: Path) -> bool:
    """One that `spacy train` wrote, with a `sef_bert_listener`."""
    return bool(_listeners(folder))


def model_files(folder: Path) -> list[Path]:
    if is_spacy_pipeline(folder):
        return sorted(path for path in folder.rglob("*") if path.is_file())
    return [folder / name for name in (MANIFEST, VOCABULARY, WEIGHTS)]


def locate_model(name: str, base: Path = Path()) -> Path:
    folder = locate(name, "model", bundled_models(), base)
    for file in () if is_spacy_pipeline(folder) else (MANIFEST, VOCABULARY, WEIGHTS):
        if not (folder / file).is_file():
            raise KgbuildError(f"{folder} is not a model: it has no {file}. Name a folder that `kgbuild train` wrote.")
    return folder


def read_manifest(folder: Path) -> Manifest:
    path = next(iter(_listeners(folder)), folder / MANIFEST)
    version = read_settings(path, _Versioned).format_version
    if version > FORMAT_VERSION:
        raise KgbuildError(
            f"The model in {folder} has format {version}, newer than this kgbuild reads. Upgrade kgbuild."
        )
    return read_settings(path, Manifest)


def write_manifest(manifest: Manifest, folder: Path) -> None:
    fields = manifest.model_dump(mode="json", exclude_none=True)
    fields["labels"] = manifest.labels.model_dump(mode="json", exclude_defaults=True)
    write_file(folder / MANIFEST, yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, default_flow_style=None))


def model_digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in model_files(folder):
        digest.update(bytes.fromhex(file_digest(path)))
    return digest.hexdigest()
