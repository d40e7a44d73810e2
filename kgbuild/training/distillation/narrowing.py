"""A small network that starts as a slice of a large one, and so needs no pretraining of its own."""

from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from kgbuild.core.errors import KgbuildError
from kgbuild.nn.network import Network
from kgbuild.training.recipe import Narrow


def check_shape(teacher: Network, shape: Narrow) -> None:
    if not teacher.encoder.is_bert:
        raise KgbuildError("A narrow student needs a teacher with BERT's own architecture. Use encoder and layers.")
    config = teacher.encoder.bert.config
    head_width = config.hidden_size // config.num_attention_heads
    if shape.layers > config.num_hidden_layers or shape.width > config.hidden_size or shape.width % head_width:
        raise KgbuildError(
            f"A student of {shape.layers} layers and width {shape.width} cannot be cut from this teacher. Give at most "
            f"{config.num_hidden_layers} layers, and a multiple of {head_width} up to {config.hidden_size}."
        )


def narrowed(teacher: Network, shape: Narrow, vectors: Tensor, n_types: int, n_predicates: int) -> Network:
    """Evenly spaced layers of the teacher, with the strongest of its dimensions, attention heads and neurons.

    `vectors` is [n_depths, n_pieces, width]: what the teacher's layers make of some text. The heads are new.
    """
    bert = teacher.encoder.bert
    config = bert.config
    head_width = config.hidden_size // config.num_attention_heads
    n_heads, n_neurons = shape.width // head_width, config.intermediate_size * shape.width // config.hidden_size
    smaller = {
        "hidden_size": shape.width,
        "num_hidden_layers": shape.layers,
        "num_attention_heads": n_heads,
        "intermediate_size": n_neurons,
    }
    student = Network(
        replace(
            teacher.config, bert=teacher.config.bert | smaller, n_types=n_types, n_predicates=n_predicates, n_kinds=0
        )
    )
    kept = _strongest(vectors.square().mean((0, 1)), shape.width)
    own = student.encoder.bert
    own.embeddings.load_state_dict({name: weight[..., kept] for name, weight in bert.embeddings.state_dict().items()})
    student.encoder.after_space.data.copy_(teacher.encoder.after_space.data[kept])
    for depth, layer in enumerate(own.encoder.layer):
        source = bert.encoder.layer[depth * config.num_hidden_layers // shape.layers]
        layer.load_state_dict(_slice(source, kept, n_heads, head_width, n_neurons))
    return student


@torch.no_grad()
def _slice(layer: Any, kept: Tensor, n_heads: int, head_width: int, n_neurons: int) -> dict[str, Tensor]:
    def strength(reading: Any, writing: Any) -> Tensor:
        product: Tensor = reading.weight.norm(dim=1) * writing.weight.norm(dim=0)
        return product

    by_head = strength(layer.attention.self.value, layer.attention.output.dense).view(-1, head_width).sum(1)
    heads = (_strongest(by_head, n_heads)[:, None] * head_width + torch.arange(head_width).to(kept)).flatten()
    neurons = _strongest(strength(layer.intermediate.dense, layer.output.dense), n_neurons)
    rows_and_columns = {
        "attention.self": (heads, kept),
        "attention.output": (kept, heads),
        "intermediate": (neurons, kept),
        "output": (kept, neurons),
    }
    weights = {}
    for name, weight in layer.state_dict().items():
        rows, columns = rows_and_columns[name.rsplit(".", 2)[0]]
        weights[name] = weight[rows][:, columns] if weight.dim() == 2 else weight[rows]
    return weights


def _strongest(strengths: Tensor, count: int) -> Tensor:
    return strengths.topk(count).indices.sort().values
