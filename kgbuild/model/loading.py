"""Loading a model's folder for inference, by the lightest means that can run it."""

from pathlib import Path

from kgbuild.model.checks import checked_word_pieces, reporting_damage
from kgbuild.model.devices import device_kind
from kgbuild.model.interface import Model
from kgbuild.model.manifest import WEIGHTS, Manifest, read_manifest
from kgbuild.nn.stored_weights import StoredWeights


def open_model(folder: Path, device: str = "auto") -> Model:
    manifest, kind = read_manifest(folder), device_kind(device)
    if kind == "cuda" or not _needs_no_torch(manifest):
        from kgbuild.model.folder import load_model

        return load_model(folder, kind)
    from kgbuild.model.int8_model import Int8Model

    with reporting_damage(folder):
        word_pieces, weights = checked_word_pieces(folder, manifest), StoredWeights((folder / WEIGHTS).read_bytes())
        return Int8Model(manifest.network["bert"], weights, word_pieces, manifest.labels)


def _needs_no_torch(manifest: Manifest) -> bool:
    bert = manifest.network.get("bert", {})
    is_plain_bert = bert.get("model_type", "bert") == "bert" and bert.get("hidden_act") == "gelu"
    return is_plain_bert and manifest.network.get("head") == "extended" and not manifest.base_encoder
