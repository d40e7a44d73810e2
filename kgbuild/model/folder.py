"""Saving a model to a folder, and loading it onto a device."""

from dataclasses import asdict
from pathlib import Path

import torch
import yaml
from safetensors import SafetensorError

from kgbuild.errors import KgbuildError
from kgbuild.files import write_file
from kgbuild.model.inference import Model
from kgbuild.model.manifest import MANIFEST, VOCABULARY, WEIGHTS, Manifest, Thresholds, read_manifest
from kgbuild.nn.network import Network, NetworkConfig
from kgbuild.nn.pieces import WordPieces
from kgbuild.nn.weights import pack, unpack


def choose_device(name: str) -> torch.device:
    if name not in ("auto", "cpu", "cuda"):
        raise KgbuildError(f"There is no device '{name}'. Use auto, cpu or cuda.")
    if name == "cuda" and not torch.cuda.is_available():
        raise KgbuildError("The device is cuda, but torch finds no CUDA GPU here. Use --device cpu or --device auto.")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def save_model(model: Model, thresholds: Thresholds, folder: Path) -> None:
    manifest = Manifest(thresholds=thresholds, network=asdict(model.network.config), labels=model.schema)
    folder.mkdir(parents=True, exist_ok=True)
    write_file(folder / WEIGHTS, pack(model.network.state_dict()))
    write_file(folder / VOCABULARY, "".join(f"{piece}\n" for piece in model.word_pieces.vocabulary))
    fields = manifest.model_dump(mode="json")
    write_file(folder / MANIFEST, yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, default_flow_style=None))


def load_model(folder: Path, device: str = "auto") -> Model:
    target, manifest = choose_device(device), read_manifest(folder)
    schema = manifest.labels
    try:
        config = NetworkConfig(**manifest.network)
        if (config.n_types, config.n_predicates) != (len(schema.types), len(schema.predicates)):
            raise KgbuildError(
                f"The model in {folder} does not fit its schema: it was trained on {config.n_types} types and "
                f"{config.n_predicates} predicates, but {MANIFEST} lists {len(schema.types)} and "
                f"{len(schema.predicates)}. Restore that file, or train again."
            )
        network = Network(config)
        network.load_state_dict(unpack((folder / WEIGHTS).read_bytes()), assign=True)
        vocabulary = (folder / VOCABULARY).read_text(encoding="utf-8").split("\n")[:-1]
        if len(vocabulary) != config.bert["vocab_size"]:
            raise ValueError(f"{VOCABULARY} has {len(vocabulary)} pieces, not {config.bert['vocab_size']}")
    except (SafetensorError, RuntimeError, TypeError, ValueError, KeyError) as error:
        cause = " ".join(str(error).split())[:200]
        raise KgbuildError(f"The model in {folder} is damaged ({cause}). Copy or train it again.") from error
    return Model(network.to(target).eval(), WordPieces(vocabulary), schema)
