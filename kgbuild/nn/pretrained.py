"""Starting a network from a pretrained BERT."""

from collections.abc import Iterable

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


def from_pretrained(
    name: str, n_layers: int | None, texts: Iterable[str], n_types: int, n_predicates: int, head: HeadName
) -> tuple[Network, WordPieces]:
    """The first `n_layers` of the BERT `name`, its vocabulary pruned to suit `texts`, under new heads."""
    logging.set_verbosity_error()  # It would list the pre-training heads as unexpected weights.
    logging.disable_progress_bar()
    bert = BertModel.from_pretrained(name, add_pooling_layer=False, use_safetensors=True)
    ids = AutoTokenizer.from_pretrained(name).get_vocab()
    vocabulary = sorted(ids, key=ids.__getitem__)
    kept = WordPieces(vocabulary).worth_keeping(texts)

    shape = {key: getattr(bert.config, key) for key in _SHAPE}
    shape["num_hidden_layers"] = min(n_layers or shape["num_hidden_layers"], shape["num_hidden_layers"])
    # Dropout inside attention would rule out the fused kernel on a CPU.
    shape |= {"vocab_size": len(kept), "attention_probs_dropout_prob": 0.0}
    network = Network(NetworkConfig(shape, n_types, n_predicates, head))

    weights: dict[str, Tensor] = bert.state_dict()
    weights["embeddings.word_embeddings.weight"] = weights["embeddings.word_embeddings.weight"][kept]
    network.encoder.bert.load_state_dict({key: weights[key] for key in network.encoder.bert.state_dict()})
    return network, WordPieces([vocabulary[index] for index in kept])
