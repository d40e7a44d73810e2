"""The model that a recipe's training starts from."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from kgbuild.errors import KgbuildError
from kgbuild.model.folder import load_model
from kgbuild.model.inference import NetworkModel
from kgbuild.model.manifest import BaseEncoder, locate_model
from kgbuild.nn.adapter import add_adapters
from kgbuild.nn.network import Network
from kgbuild.nn.pieces import WordPieces
from kgbuild.nn.pretrained import fingerprint, from_pretrained, read_pretrained, with_labels
from kgbuild.schema import Schema
from kgbuild.training.labelled import Record
from kgbuild.training.recipe import Recipe


@dataclass(frozen=True)
class Student:
    model: NetworkModel
    base_encoder: BaseEncoder | None
    bf16: bool
    """Whether the device multiplies in bf16."""


def new_student(recipe: Recipe, schema: Schema, records: Sequence[Record], base: Path, device: torch.device) -> Student:
    """`base` is the recipe's folder."""
    torch.manual_seed(recipe.seed)
    encoder = str((base / recipe.encoder).resolve()) if (base / recipe.encoder).is_dir() else recipe.encoder
    if recipe.start_from:
        network, word_pieces = _continued(locate_model(recipe.start_from, base), schema)
    else:
        network, word_pieces = _pretrained(encoder, recipe, schema, records)
    bf16, base_encoder = has_bf16(device), None
    if recipe.adapter_rank:
        base_encoder = BaseEncoder(name=encoder, fingerprint=fingerprint(read_pretrained(encoder, False).state_dict()))
        int8 = device.type == "cpu" and not bf16 and torch.backends.cpu.get_cpu_capability().startswith("AVX")
        add_adapters(network.encoder.bert, recipe.adapter_rank, int8)
    # Frozen, so that characters that training never saw stay comparable with those it did.
    network.encoder.bert.get_input_embeddings().requires_grad_(False)
    for module in network.encoder.modules():
        if isinstance(module, torch.nn.Dropout) and module.p:
            module.p = recipe.dropout
    return Student(NetworkModel(network.to(device), word_pieces, schema), base_encoder, bf16)


def has_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


def _pretrained(encoder: str, recipe: Recipe, schema: Schema, records: Sequence[Record]) -> tuple[Network, WordPieces]:
    texts = None if recipe.adapter_rank else (record.text for record in records)
    try:
        return from_pretrained(encoder, recipe.layers, texts, len(schema.types), len(schema.predicates), recipe.head)
    except (OSError, ValueError, AttributeError) as error:
        raise KgbuildError(
            f"Cannot load the encoder '{recipe.encoder}': {str(error).splitlines()[0]} "
            "It must be like BERT, with safetensors weights, on the model hub or in a folder."
        ) from error


def _continued(folder: Path, schema: Schema) -> tuple[Network, WordPieces]:
    earlier = load_model(folder, "cpu", int8=False)
    types, predicates = (
        [known.index(label) if label in known else None for label in wanted]
        for known, wanted in ((earlier.schema.types, schema.types), (earlier.schema.predicates, schema.predicates))
    )
    return with_labels(earlier.network, types, predicates), earlier.word_pieces
