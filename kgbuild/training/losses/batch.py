"""The loss of one batch: entities, relations and qualifiers together."""

from collections.abc import Callable

from torch import Tensor

from kgbuild.model.torch_model import NetworkModel
from kgbuild.training.data.labels import Labels
from kgbuild.training.distillation.teacher import Lesson
from kgbuild.training.losses.entities import entity_loss
from kgbuild.training.losses.pairs import choose_pairs, joinable_types
from kgbuild.training.losses.qualifiers import choose_links, link_loss, span_loss, stating_pairs
from kgbuild.training.losses.relations import Costs, relation_loss
from kgbuild.training.recipe import Recipe

Teach = Callable[[Labels, Tensor], Lesson]
"""Gives the lesson on a batch, from its labels and the student's guesses at its entities."""

_MOST_MISTAKES = 16


def batch_loss(model: NetworkModel, labels: Labels, recipe: Recipe, teach: Teach | None = None) -> Tensor:
    """Summed over the batch, so that a label weighs the same whatever it is batched with."""
    network = model.network
    states = network.encoder(labels.pieces)
    type_logits, kind_logits = network.entities.types_and_kinds(states)
    log_probabilities = type_logits.float().log_softmax(-1)
    real = network.entities.real_spans(labels.lengths, states.shape[1])
    guessed = log_probabilities.detach()[..., 1:].exp() * real[..., None]
    if lesson := teach(labels, guessed) if teach else None:
        pairs = lesson.pairs
    else:
        pairs = choose_pairs(labels, guessed, _MOST_MISTAKES, joinable_types(model.schema, network.device))
    logits = network.relations(states, pairs.batch).float()
    costs = Costs(recipe.crossing_weight, recipe.naming_weight)
    loss = entity_loss(log_probabilities, real, labels, lesson) + relation_loss(logits, pairs, costs, lesson)
    taught = lesson.qualifiers if lesson else None
    if not network.qualifiers or not (taught or labels.parts.kinds.any()):
        return loss
    kind_logits = kind_logits.float()
    if taught:
        links = taught.links
    else:
        facts = stating_pairs(labels, pairs, logits.detach(), are_taught=False)
        links = choose_links(labels, pairs, facts, kind_logits.detach().sigmoid() * real[..., None])
    link_logits = network.qualifiers(states, links.batch).float()
    return loss + span_loss(kind_logits, real, labels, taught) + link_loss(link_logits, links, taught)
