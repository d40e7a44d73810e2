"""The model that a recipe's training starts from."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch

from kgbuild.core.schema import Schema
from kgbuild.model.base_encoder import base_weights, loading_encoder
from kgbuild.model.folder import load_model, read_weights
from kgbuild.model.manifest import BaseEncoder, Manifest, read_manifest
from kgbuild.model.torch_model import NetworkModel
from kgbuild.nn.adapter import add_adapters, rank_of
from kgbuild.nn.network import Network
from kgbuild.nn.pretrained import fingerprint, from_pretrained, read_pretrained, with_denial, with_kinds, with_labels
from kgbuild.training.arithmetic import trains_in_int8
from kgbuild.training.data.records import TrainingData
from kgbuild.training.distillation.imitation import Imitation, vectors_by_depth
from kgbuild.training.distillation.narrowing import check_shape, narrowed
from kgbuild.training.optimizer import NewRows
from kgbuild.training.recipe import Narrow, Recipe

_TEXTS_TO_MEASURE = 200


@dataclass(frozen=True)
class Student:
    model: NetworkModel
    base_encoder: BaseEncoder | None = None
    new_rows: NewRows = ()


def pretrained_student(
    recipe: Recipe, data: TrainingData, denials: bool, encoder: str, device: torch.device
) -> Student:
    torch.manual_seed(recipe.seed)
    schema, base = data.schema, None
    texts = None if recipe.adapter_rank else (record.text for record in data.records)
    with loading_encoder(encoder, recipe.encoder):
        network, word_pieces = from_pretrained(
            encoder, recipe.layers, texts, len(schema.types), len(schema.predicates), recipe.head
        )
    network = with_kinds(with_denial(network) if denials else network, [None] * len(schema.qualifiers))
    if recipe.adapter_rank:
        add_adapters(network.encoder.bert, recipe.adapter_rank, trains_in_int8(device))
        base = BaseEncoder(name=encoder, fingerprint=fingerprint(read_pretrained(encoder, download=False).state_dict()))
    return Student(NetworkModel(_ready(network, recipe, device), word_pieces, schema), base)


def continued_student(recipe: Recipe, schema: Schema, denials: bool, folder: Path, device: torch.device) -> Student:
    earlier, manifest = load_model(folder, "cpu", int8=False), read_manifest(folder)
    torch.manual_seed(recipe.seed)
    known = earlier.schema
    network = with_labels(
        earlier.network, _indices(known.types, schema.types), _indices(known.predicates, schema.predicates)
    )
    network = with_kinds(network, _indices(list(known.qualifiers), list(schema.qualifiers)))
    network = with_denial(network) if denials else network
    if manifest.base_encoder:
        # Loading merged the adapter into the encoder. To go on training, they are parted again.
        stored = read_weights(folder)
        network.load_state_dict(base_weights(manifest.base_encoder, network), strict=False)
        add_adapters(network.encoder.bert, rank_of(stored), trains_in_int8(device))
        network.load_state_dict({name: stored[name] for name in stored if name.startswith("encoder.")}, strict=False)
    model = NetworkModel(_ready(network, recipe, device), earlier.word_pieces, schema)
    return Student(model, manifest.base_encoder, _new_rows(model, manifest) if recipe.keep_knowledge else ())


def _indices(known: list[str], wanted: list[str]) -> list[int | None]:
    return [known.index(label) if label in known else None for label in wanted]


def narrow_student(
    recipe: Recipe, shape: Narrow, data: TrainingData, denials: bool, teacher: NetworkModel
) -> tuple[Student, Imitation]:
    check_shape(teacher.network, shape)
    schema, records, device = data.schema, data.records, teacher.network.device
    some = Random(recipe.seed).sample(records, min(len(records), _TEXTS_TO_MEASURE))
    vectors = vectors_by_depth(teacher.network, [teacher.word_pieces.split(r.text[: teacher.max_chars]) for r in some])
    torch.manual_seed(recipe.seed)
    network = narrowed(teacher.network, shape, vectors, len(schema.types), len(schema.predicates))
    network = with_kinds(with_denial(network) if denials else network, [None] * len(schema.qualifiers))
    network = _ready(network, recipe, device)
    # Cut to a part of their width, the embeddings too have to be learnt anew.
    network.encoder.bert.get_input_embeddings().requires_grad_(True)
    return Student(NetworkModel(network, teacher.word_pieces, schema)), Imitation(vectors, shape.width).to(device)


def _ready(network: Network, recipe: Recipe, device: torch.device) -> Network:
    # Frozen, so that characters that training never saw stay comparable with those it did.
    network.encoder.bert.get_input_embeddings().requires_grad_(False)
    for module in network.modules():
        if isinstance(module, torch.nn.Dropout) and module.p:
            module.p = recipe.dropout
    return network.to(device)


def _new_rows(model: NetworkModel, earlier: Manifest) -> NewRows:
    schema, known = model.schema, earlier.labels
    kinds = [row for row, name in enumerate(schema.qualifiers) if name not in known.qualifiers]
    rows = {
        "entities.qualify": kinds,
        "qualifiers.classify": kinds + [len(schema.qualifiers) + row for row in kinds],
        "entities.classify": [1 + row for row, name in enumerate(schema.types) if name not in known.types],
        "relations.classify": [row for row, name in enumerate(schema.predicates) if name not in known.predicates],
        "relations.denial": [] if earlier.network.get("has_denial") else [0],
    }
    weights = model.network.named_parameters()
    return [(weight, new) for name, weight in weights if (new := rows.get(name.rpartition(".")[0]))]
