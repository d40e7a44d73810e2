"""Saving a model to a folder, and loading it into torch."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor
from transformers.initialization import no_init_weights

from kgbuild.core.files import write_file
from kgbuild.model.base_encoder import base_weights
from kgbuild.model.checks import checked_word_pieces, reporting_damage
from kgbuild.model.devices import device_kind
from kgbuild.model.manifest import (
    VOCABULARY,
    WEIGHTS,
    BaseEncoder,
    Manifest,
    Thresholds,
    read_manifest,
    write_manifest,
)
from kgbuild.model.torch_model import NetworkModel
from kgbuild.nn.adapter import merged
from kgbuild.nn.network import Network, NetworkConfig
from kgbuild.nn.pieces import Floats, Pieces
from kgbuild.nn.weights import pack, unpack


def choose_device(name: str) -> torch.device:
    return torch.device(device_kind(name))


def save_model(model: NetworkModel, thresholds: Thresholds, folder: Path, base: BaseEncoder | None = None) -> None:
    """With a `base`, the network has adapters, and only what was trained is saved."""
    network = model.network
    folder.mkdir(parents=True, exist_ok=True)
    write_file(folder / WEIGHTS, pack(network.trained_weights() if base else network.state_dict()))
    write_file(folder / VOCABULARY, "".join(f"{piece}\n" for piece in model.word_pieces.vocabulary))
    manifest = Manifest(thresholds=thresholds, base_encoder=base, network=asdict(network.config), labels=model.schema)
    write_manifest(manifest, folder)


def load_model(folder: Path, device: str = "auto", int8: bool = True) -> NetworkModel:
    """Without `int8`, a CPU runs the encoder in fp32."""
    target, manifest = choose_device(device), read_manifest(folder)
    with reporting_damage(folder):
        word_pieces, config = checked_word_pieces(folder, manifest), NetworkConfig(**manifest.network)
        network, int8_encoder = _network(config, manifest.base_encoder, folder, int8 and target.type == "cpu")
    network = network if int8_encoder else network.to(target)
    return NetworkModel(network.eval(), word_pieces, manifest.labels, int8_encoder)


def read_weights(folder: Path) -> dict[str, Tensor]:
    return unpack((folder / WEIGHTS).read_bytes())


def _network(
    config: NetworkConfig, base: BaseEncoder | None, folder: Path, int8: bool
) -> tuple[Network, Callable[[Pieces], Floats] | None]:
    """With an int8 encoder, the network's own BERT is left without weights."""
    with no_init_weights():
        network = Network(config)
    weights = read_weights(folder)
    if base:
        weights = merged(base_weights(base, network), weights)
    bert = network.encoder.bert
    if not int8 or not network.encoder.is_bert or bert.config.hidden_act != "gelu":
        network.load_state_dict(weights, assign=True)
        return network, None
    from kgbuild.nn.int8.encoder import Int8Encoder  # A GPU needs no ONNX Runtime.

    shapes_only = {name: weights[name].to("meta") if ".bert." in name else weights[name] for name in weights}
    network.load_state_dict(shapes_only, assign=True)
    arrays = {name: weights[name].detach().numpy() for name in weights if name.startswith("encoder.")}
    return network, Int8Encoder(bert.config.to_dict(), arrays)
