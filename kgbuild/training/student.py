"""The model that a recipe's training starts from."""

from dataclasses import dataclass
from pathlib import Path

import torch

from kgbuild.core.errors import KgbuildError
from kgbuild.core.schema import Schema
from kgbuild.model.base_encoder import base_weights
from kgbuild.model.folder import load_model, read_weights
from kgbuild.model.inference import NetworkModel
from kgbuild.model.manifest import BaseEncoder, read_manifest
from kgbuild.nn.adapter import add_adapters, rank_of
from kgbuild.nn.network import Network
from kgbuild.nn.pieces import WordPieces
from kgbuild.nn.pretrained import fingerprint, from_pretrained, read_pretrained, with_labels
from kgbuild.training.arithmetic import trains_in_int8
from kgbuild.training.data import TrainingData
from kgbuild.training.recipe import Recipe

_Start = tuple[Network, WordPieces, BaseEncoder | None]


@dataclass(frozen=True)
class Student:
    model: NetworkModel
    base_encoder: BaseEncoder | None


def new_student(recipe: Recipe, data: TrainingData, start: Path | None, base: Path, device: torch.device) -> Student:
    """`start` is the model to go on from, and `base` the recipe's folder."""
    torch.manual_seed(recipe.seed)
    if start:
        network, word_pieces, base_encoder = _continued(start, data.schema, device)
    else:
        network, word_pieces, base_encoder = _pretrained(recipe, data, base, device)
    # Frozen, so that characters that training never saw stay comparable with those it did.
    network.encoder.bert.get_input_embeddings().requires_grad_(False)
    for module in network.encoder.modules():
        if isinstance(module, torch.nn.Dropout) and module.p:
            module.p = recipe.dropout
    return Student(NetworkModel(network.to(device), word_pieces, data.schema), base_encoder)


def _pretrained(recipe: Recipe, data: TrainingData, base: Path, device: torch.device) -> _Start:
    encoder = str((base / recipe.encoder).resolve()) if (base / recipe.encoder).is_dir() else recipe.encoder
    texts = None if recipe.adapter_rank else (record.text for record in data.records)
    try:
        network, word_pieces = from_pretrained(
            encoder, recipe.layers, texts, len(data.schema.types), len(data.schema.predicates), recipe.head
        )
    except (OSError, ValueError, AttributeError) as error:
        raise KgbuildError(
            f"Cannot load the encoder '{recipe.encoder}': {str(error).splitlines()[0]} "
            "It must be like BERT, with safetensors weights, on the model hub or in a folder."
        ) from error
    if not recipe.adapter_rank:
        return network, word_pieces, None
    add_adapters(network.encoder.bert, recipe.adapter_rank, trains_in_int8(device))
    published = read_pretrained(encoder, download=False).state_dict()
    return network, word_pieces, BaseEncoder(name=encoder, fingerprint=fingerprint(published))


def _continued(folder: Path, schema: Schema, device: torch.device) -> _Start:
    earlier, base_encoder = load_model(folder, "cpu", int8=False), read_manifest(folder).base_encoder
    types, predicates = (
        [known.index(label) if label in known else None for label in wanted]
        for known, wanted in ((earlier.schema.types, schema.types), (earlier.schema.predicates, schema.predicates))
    )
    network = with_labels(earlier.network, types, predicates)
    if base_encoder:
        # Loading merged the adapter into the encoder. To go on training, they are parted again.
        stored = read_weights(folder)
        network.load_state_dict(base_weights(base_encoder, network), strict=False)
        add_adapters(network.encoder.bert, rank_of(stored), trains_in_int8(device))
        network.load_state_dict({name: stored[name] for name in stored if name.startswith("encoder.")}, strict=False)
    return network, earlier.word_pieces, base_encoder
