"""What a model folder says about itself. Reading this loads no weights, and no torch."""

import hashlib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from kgbuild.errors import KgbuildError
from kgbuild.schema import Schema, load_schema
from kgbuild.settings import Settings, bundled, locate, read_settings

FORMAT_VERSION = 1
MANIFEST, VOCABULARY, WEIGHTS = "model.yaml", "vocab.txt", "weights.safetensors"


class Thresholds(Settings):
    floor: float = Field(ge=0, le=1)
    """The store keeps statements down to this score."""
    best_f1: float = Field(ge=0, le=1)
    """For `extract` and `evaluate`."""
    graph: float = Field(ge=0, le=1)
    """The default of `--min-score`, set for precision."""


class Manifest(Settings):
    format_version: int = FORMAT_VERSION
    thresholds: Thresholds
    network: dict[str, Any]
    labels: Schema

    def narrowed(self, schema_name: str | None) -> Schema:
        """The named schema, which may leave out some of the model's relations but can add none."""
        schema = load_schema(schema_name) if schema_name else self.labels
        if unknown := [signature for signature in schema.signatures if signature not in self.labels.signatures]:
            raise KgbuildError(
                f"The model does not fit the schema {schema_name}: it was not trained on {' '.join(unknown[0])}. "
                "Take that out of the schema, or train a model on it."
            )
        return schema


class _Versioned(BaseModel):
    format_version: int


def bundled_models() -> dict[str, Path]:
    return {path.parent.name: path.parent for path in bundled("models").glob(f"*/{MANIFEST}")}


def locate_model(name: str, base: Path = Path()) -> Path:
    folder = locate(name, "model", bundled_models(), base)
    for file in (MANIFEST, VOCABULARY, WEIGHTS):
        if not (folder / file).is_file():
            raise KgbuildError(f"{folder} is not a model: it has no {file}. Name a folder that `kgbuild train` wrote.")
    return folder


def read_manifest(folder: Path) -> Manifest:
    version = read_settings(folder / MANIFEST, _Versioned).format_version
    if version > FORMAT_VERSION:
        raise KgbuildError(
            f"The model in {folder} has format {version}, newer than this kgbuild reads. Upgrade kgbuild."
        )
    return read_settings(folder / MANIFEST, Manifest)


def model_digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for name in (MANIFEST, VOCABULARY, WEIGHTS):
        with (folder / name).open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
