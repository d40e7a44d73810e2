"""Starting a network from a pretrained BERT, or from another network."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor
from transformers import AutoConfig, AutoModel, AutoTokenizer, BertForMaskedLM, logging

from kgbuild.nn.network import HeadName, Network, NetworkConfig
from kgbuild.nn.pieces import WordPieces
from kgbuild.nn.vocabularies import as_word_pieces

_SHAPE = (
    "hidden_size",
    "num_hidden_layers",
    "num_attention_heads",
    "intermediate_size",
    "hidden_act",
    "max_position_embeddings",
    "type_vocab_size",
    "layer_norm_eps",
)


def _read(kind: Any, name: str, download: bool) -> Any:
    logging.set_verbosity_error()  # It would list the pre-training heads as unexpected weights.
    logging.disable_progress_bar()
    options: dict[str, Any] = {"use_safetensors": True, "local_files_only": not download, "dtype": torch.float32}
    return kind.from_pretrained(name, trust_remote_code=False, **options)


def read_masked_model(name: str) -> tuple[BertForMaskedLM, list[str]]:
    """A BERT with the head that guesses hidden pieces, and its vocabulary."""
    vocabulary = as_word_pieces(AutoTokenizer.from_pretrained(name, trust_remote_code=False))
    if AutoConfig.from_pretrained(name, trust_remote_code=False).model_type != "bert" or "[MASK]" not in vocabulary:
        raise ValueError("Masked training needs BERT's own architecture and its [MASK].")
    return _read(BertForMaskedLM, name, download=True), vocabulary


def read_pretrained(name: str, download: bool = True) -> Any:
    bert = _read(AutoModel, name, download)
    if bert.config.is_encoder_decoder or getattr(bert.config, "is_decoder", False):
        raise ValueError("It is no encoder.")
    return bert


def fingerprint(weights: Mapping[str, Tensor]) -> str:
    """Tells one BERT from another by its biases, which any training changes."""
    biases = (
        weights[name].numpy().tobytes() for name in sorted(weights) if name.endswith(".bias") and "pooler" not in name
    )
    return hashlib.sha256(b"".join(biases)).hexdigest()


def from_pretrained(
    name: str, n_layers: int | None, texts: Iterable[str] | None, n_types: int, n_predicates: int, head: HeadName
) -> tuple[Network, WordPieces]:
    """The first `n_layers` of the BERT `name`, under new heads. With `texts`, its vocabulary is pruned to suit them."""
    bert = read_pretrained(name)
    vocabulary = as_word_pieces(AutoTokenizer.from_pretrained(name, trust_remote_code=False))
    kept = list(range(len(vocabulary))) if texts is None else WordPieces(vocabulary).worth_keeping(texts)
    network = Network(NetworkConfig(_shape(bert.config, n_layers, len(kept)), n_types, n_predicates, head))

    table = bert.get_input_embeddings().weight
    weights = {
        key: weight[kept] if weight is table else weight for key, weight in bert.state_dict(keep_vars=True).items()
    }
    network.encoder.bert.load_state_dict({key: weights[key] for key in network.encoder.bert.state_dict()})
    return network, WordPieces([vocabulary[index] for index in kept])


def _shape(config: Any, n_layers: int | None, n_pieces: int) -> dict[str, Any]:
    config = copy(config)
    config.num_hidden_layers = min(n_layers or config.num_hidden_layers, config.num_hidden_layers)
    if config.model_type != "bert":
        shape: dict[str, Any] = json.loads(config.to_json_string())
        return shape | {"vocab_size": n_pieces}
    # Dropout inside attention would rule out the fused kernel on a CPU.
    return {key: getattr(config, key) for key in _SHAPE} | {"vocab_size": n_pieces, "attention_probs_dropout_prob": 0.0}


def with_denial(network: Network) -> Network:
    """With a denial output, unless it has one, or the published head."""
    if network.config.has_denial or network.config.head == "published":
        return network
    changed = Network(replace(network.config, has_denial=True))
    # Most facts are not denied.
    changed.load_state_dict(network.state_dict() | {"relations.denial.bias": torch.tensor([-3.0])}, strict=False)
    return changed


def with_kinds(network: Network, kinds: Sequence[int | None]) -> Network:
    """A copy for other kinds of qualifier. Each is given as its index in `network`, or None if it is new."""
    n_before = network.config.n_kinds
    if list(kinds) == list(range(n_before)):
        return network
    changed = Network(replace(network.config, n_kinds=len(kinds)))
    weights, fresh = network.state_dict(), changed.state_dict()
    if kinds and not n_before:
        # Which condition governs a drug is much like which disease does, so the relation head is a good start.
        weights |= {name.replace("relations.", "qualifiers.", 1): weights[name] for name in weights}
    if kinds:
        fresh["qualifiers.classify.weight"].zero_()
        fresh["qualifiers.classify.bias"].fill_(-1.0)
        as_object = [None if index is None else n_before + index for index in kinds]
        weights |= _with_rows("entities.qualify", kinds, weights, fresh)
        weights |= _with_rows("qualifiers.classify", [*kinds, *as_object], weights, fresh)
    changed.load_state_dict({name: weights.get(name, fresh[name]) for name in fresh})
    return changed


def _with_rows(
    layer: str, rows: Sequence[int | None], weights: Mapping[str, Tensor], fresh: Mapping[str, Tensor]
) -> dict[str, Tensor]:
    """A linear layer with these rows of `weights`, and those of `fresh` in place of None."""
    return {
        name: torch.stack([fresh[name][new] if old is None else weights[name][old] for new, old in enumerate(rows)])
        for name in (f"{layer}.weight", f"{layer}.bias")
    }


def with_labels(network: Network, types: Sequence[int | None], predicates: Sequence[int | None]) -> Network:
    """A copy for another schema. Each label is given as its index in `network`, or None if it is new."""
    changed = Network(replace(network.config, n_types=len(types), n_predicates=len(predicates)))
    weights, fresh = network.state_dict(), changed.state_dict()
    # A new predicate is silent until it is taught.
    fresh["relations.classify.weight"].zero_()
    fresh["relations.classify.bias"].fill_(-5.0)
    classes = [0, *(None if index is None else index + 1 for index in types)]
    weights |= _with_rows("entities.classify", classes, weights, fresh)
    weights |= _with_rows("relations.classify", predicates, weights, fresh)
    changed.load_state_dict(weights)
    return changed
