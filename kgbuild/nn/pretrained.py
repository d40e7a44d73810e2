"""Starting a network from a pretrained BERT, or from another network."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor
from transformers import AutoTokenizer, BertModel, logging

from kgbuild.nn.network import HeadName, Network, NetworkConfig
from kgbuild.nn.pieces import WordPieces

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


def read_pretrained(name: str, download: bool = True) -> BertModel:
    logging.set_verbosity_error()  # It would list the pre-training heads as unexpected weights.
    logging.disable_progress_bar()
    options: dict[str, Any] = {"use_safetensors": True, "local_files_only": not download, "dtype": torch.float32}
    bert: BertModel = BertModel.from_pretrained(name, add_pooling_layer=False, **options)
    return bert


def fingerprint(weights: Mapping[str, Tensor]) -> str:
    """Tells one BERT from another by its biases, which any training changes."""
    biases = (weights[name].numpy().tobytes() for name in sorted(weights) if name.endswith(".bias"))
    return hashlib.sha256(b"".join(biases)).hexdigest()


def from_pretrained(
    name: str, n_layers: int | None, texts: Iterable[str] | None, n_types: int, n_predicates: int, head: HeadName
) -> tuple[Network, WordPieces]:
    """The first `n_layers` of the BERT `name`, under new heads. With `texts`, its vocabulary is pruned to suit them."""
    bert = read_pretrained(name)
    ids = AutoTokenizer.from_pretrained(name).get_vocab()
    vocabulary = sorted(ids, key=ids.__getitem__)
    kept = list(range(len(vocabulary))) if texts is None else WordPieces(vocabulary).worth_keeping(texts)

    shape = {key: getattr(bert.config, key) for key in _SHAPE}
    shape["num_hidden_layers"] = min(n_layers or shape["num_hidden_layers"], shape["num_hidden_layers"])
    # Dropout inside attention would rule out the fused kernel on a CPU.
    shape |= {"vocab_size": len(kept), "attention_probs_dropout_prob": 0.0}
    network = Network(NetworkConfig(shape, n_types, n_predicates, head))

    weights: dict[str, Tensor] = bert.state_dict()
    weights["embeddings.word_embeddings.weight"] = weights["embeddings.word_embeddings.weight"][kept]
    network.encoder.bert.load_state_dict({key: weights[key] for key in network.encoder.bert.state_dict()})
    return network, WordPieces([vocabulary[index] for index in kept])


def with_labels(network: Network, types: Sequence[int | None], predicates: Sequence[int | None]) -> Network:
    """A copy for another schema. Each label is given as its index in `network`, or None if it is new."""
    copy = Network(replace(network.config, n_types=len(types), n_predicates=len(predicates)))
    weights, fresh = network.state_dict(), copy.state_dict()
    classes = [0, *(None if index is None else index + 1 for index in types)]
    for head, rows in (("entities", classes), ("relations", predicates)):
        for name in (f"{head}.classify.weight", f"{head}.classify.bias"):
            kept = [fresh[name][new] if old is None else weights[name][old] for new, old in enumerate(rows)]
            weights[name] = torch.stack(kept)
    copy.load_state_dict(weights)
    return copy
