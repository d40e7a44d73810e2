"""The kgbuild model that a pipeline for `spacy train` starts from."""

from typing import Any

from torch import Tensor

from kgbuild.core.errors import KgbuildError
from kgbuild.core.schema import Schema
from kgbuild.model.folder import load_model
from kgbuild.model.manifest import is_spacy_pipeline, locate_model
from kgbuild.model.torch_model import NetworkModel
from kgbuild.nn.pretrained import with_labels


def starting_model(name: str) -> NetworkModel:
    folder = locate_model(name)
    if is_spacy_pipeline(folder):
        raise KgbuildError(
            f"{name} is a spaCy pipeline. To go on training it, name it as the `source` of each component."
        )
    return load_model(folder, "cpu", int8=False)


def starting_head(name: str, schema: Schema, hidden_width: int) -> tuple[dict[str, Any], dict[str, Tensor], list[str]]:
    """The model's SEF-BERT head for `schema`: its shape, its weights, and the predicates that are new to it."""
    model = starting_model(name)
    config, known = model.network.config, model.schema.predicates
    if config.head != "extended" or config.bert["hidden_size"] != hidden_width:
        raise KgbuildError(
            f"sef_bert_listener cannot start from {name}: it needs an extended head of input width {hidden_width}, "
            f"and that model has the {config.head} head of {config.bert['hidden_size']}. "
            "Start the `transformer` from the same model, or set start_from to null."
        )
    rows = [known.index(predicate) if predicate in known else None for predicate in schema.predicates]
    weights = with_labels(model.network, range(config.n_types), rows).relations.state_dict()
    shape = {"hidden_width": hidden_width, "width": config.pair_width, "has_denial": config.has_denial}
    return shape, weights, [predicate for predicate in schema.predicates if predicate not in known]
