"""The model that a recipe's training starts from."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from kgbuild.core.errors import KgbuildError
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
    new_rows: Sequence[tuple[Tensor, list[int]]]
    """The outputs that the model it goes on from did not have, by the weight that holds them."""


def new_student(recipe: Recipe, data: TrainingData, start: Path | None, base: Path, device: torch.device) -> Student:
    """`start` is the model to go on from, and `base` the recipe's folder."""
    torch.manual_seed(recipe.seed)
    if start:
        network, word_pieces, base_encoder = _continued(start, data, device)
    else:
        network, word_pieces, base_encoder = _pretrained(recipe, data, base, device)
    # Frozen, so that characters that training never saw stay comparable with those it did.
    network.encoder.bert.get_input_embeddings().requires_grad_(False)
    for module in network.modules():
        if isinstance(module, torch.nn.Dropout) and module.p:
            module.p = recipe.dropout
    model = NetworkModel(network.to(device), word_pieces, data.schema)
    return Student(model, base_encoder, _new_rows(model, start) if start and recipe.keep_knowledge else [])


def _new_rows(model: NetworkModel, start: Path) -> list[tuple[Tensor, list[int]]]:
    earlier, schema = read_manifest(start), model.schema
    types = [1 + row for row, name in enumerate(schema.types) if name not in earlier.labels.types]
    predicates = [row for row, name in enumerate(schema.predicates) if name not in earlier.labels.predicates]
    denial = [] if earlier.network.get("has_denial") else [0]
    rows = {"entities.classify": types, "relations.classify": predicates, "relations.denial": denial}
    return [
        (weight, new) for name, weight in model.network.named_parameters() if (new := rows.get(name.rpartition(".")[0]))
    ]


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
    if data.has_denials:
        network = with_labels(network, range(len(data.schema.types)), range(len(data.schema.predicates)), True)
    if not recipe.adapter_rank:
        return network, word_pieces, None
    add_adapters(network.encoder.bert, recipe.adapter_rank, trains_in_int8(device))
    published = read_pretrained(encoder, download=False).state_dict()
    return network, word_pieces, BaseEncoder(name=encoder, fingerprint=fingerprint(published))


def _continued(folder: Path, data: TrainingData, device: torch.device) -> _Start:
    schema = data.schema
    earlier, base_encoder = load_model(folder, "cpu", int8=False), read_manifest(folder).base_encoder
    types, predicates = (
        [known.index(label) if label in known else None for label in wanted]
        for known, wanted in ((earlier.schema.types, schema.types), (earlier.schema.predicates, schema.predicates))
    )
    network = with_labels(earlier.network, types, predicates, data.has_denials)
    if base_encoder:
        # Loading merged the adapter into the encoder. To go on training, they are parted again.
        stored = read_weights(folder)
        network.load_state_dict(base_weights(base_encoder, network), strict=False)
        add_adapters(network.encoder.bert, rank_of(stored), trains_in_int8(device))
        network.load_state_dict({name: stored[name] for name in stored if name.startswith("encoder.")}, strict=False)
    return network, earlier.word_pieces, base_encoder
