"""Loading a model's folder for inference, by the lightest means that can run it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from safetensors import SafetensorError

from kgbuild.core.errors import KgbuildError
from kgbuild.model.devices import device_kind
from kgbuild.model.interface import Model
from kgbuild.model.manifest import MANIFEST, VOCABULARY, WEIGHTS, Manifest, read_manifest
from kgbuild.nn.pieces import WordPieces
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


def checked_word_pieces(folder: Path, manifest: Manifest) -> WordPieces:
    """The model's tokenizer, once its labels and its vocabulary are known to be those that it was trained with."""
    network, schema = manifest.network, manifest.labels
    if (network["n_types"], network["n_predicates"]) != (len(schema.types), len(schema.predicates)):
        raise KgbuildError(
            f"The model in {folder} does not fit its schema: it was trained on {network['n_types']} types and "
            f"{network['n_predicates']} predicates, but {MANIFEST} lists {len(schema.types)} and "
            f"{len(schema.predicates)}. Restore that file, or train again."
        )
    vocabulary = (folder / VOCABULARY).read_text(encoding="utf-8").split("\n")[:-1]
    if len(vocabulary) != network["bert"]["vocab_size"]:
        raise ValueError(f"{VOCABULARY} has {len(vocabulary)} pieces, not {network['bert']['vocab_size']}")
    return WordPieces(vocabulary)


@contextmanager
def reporting_damage(folder: Path) -> Iterator[None]:
    try:
        yield
    except (SafetensorError, RuntimeError, TypeError, ValueError, KeyError) as error:
        cause = " ".join(str(error).split())[:200]
        raise KgbuildError(f"The model in {folder} is damaged ({cause}). Copy or train it again.") from error
