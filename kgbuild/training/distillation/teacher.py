"""Distillation: what other models make of the very texts that the student is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from kgbuild.core.errors import KgbuildError
from kgbuild.model.torch_model import NetworkModel
from kgbuild.training.data.labels import Labels
from kgbuild.training.losses.pairs import Pairs, choose_pairs, joinable_types
from kgbuild.training.losses.qualifiers import Links, QualifierLesson, choose_links, stating_pairs

_MOST_GUESSES = 64
_NEGLIGIBLE = 5e-4
_NEVER = -30.0


@dataclass(frozen=True)
class Authority:
    """How far the teachers are followed."""

    weight: float
    """Their share of a target where there is a label. Where there is none, they have all."""
    types: Tensor
    """[n_types]: True for the student's types that they know, and likewise `predicates`."""
    predicates: Tensor
    denials: bool


@dataclass(frozen=True)
class Lesson:
    """The teachers' mean view of one batch, under the student's labels. Small enough to keep."""

    authority: Authority
    places: Tensor
    """[n_spans, 3]: the text, first piece and further pieces of each span that may be an entity."""
    types: Tensor
    """[n_spans, n_types] of probabilities."""
    pairs: Pairs
    logits: Tensor
    """[n_pairs, n_predicates + 1]; the last is for denial."""
    qualifiers: QualifierLesson | None

    def type_probabilities(self, like: Tensor) -> Tensor:
        """[n_texts, n_pieces, max_span_pieces, n_types]"""
        return torch.zeros_like(like).index_put(tuple(self.places.T), self.types.to(like.dtype))


class _Teacher:
    """One model. It reads the student's pieces, so that the two speak of the same spans."""

    def __init__(self, model: NetworkModel, student: NetworkModel) -> None:
        self.network, schema = model.network, model.schema
        ids = {piece: index for index, piece in enumerate(model.word_pieces.vocabulary)}
        self._ids = np.array([ids.get(piece, ids["[UNK]"]) for piece in student.word_pieces.vocabulary])
        self.types = self._columns(schema.types, student.schema.types)
        self.predicates = self._columns(schema.predicates, student.schema.predicates)
        self.kinds = self._columns(list(schema.qualifiers), list(student.schema.qualifiers))
        denial = len(schema.predicates) if self.network.config.has_denial else -1
        self._outputs = torch.cat([self.predicates, self.predicates.new_tensor([denial])])

    def _columns(self, own: list[str], wanted: list[str]) -> Tensor:
        """-1 for a label that it lacks."""
        columns = [own.index(name) if name in own else -1 for name in wanted]
        return torch.tensor(columns, dtype=torch.int64, device=self.network.device)

    def encode(self, labels: Labels) -> Tensor:
        states: Tensor = self.network.encoder([replace(text, ids=self._ids[text.ids]) for text in labels.pieces])
        return states

    def type_probabilities(self, states: Tensor) -> Tensor:
        probabilities: Tensor = self.network.entities(states).float().softmax(-1)
        return probabilities[..., 1 + self.types] * (self.types >= 0)

    def pair_logits(self, states: Tensor, pairs: Pairs) -> Tensor:
        logits: Tensor = self.network.relations(states, pairs.batch).float()
        return logits[:, self._outputs].masked_fill(self._outputs < 0, _NEVER)

    def kind_probabilities(self, states: Tensor) -> Tensor:
        return self.network.entities.types_and_kinds(states)[1].float().sigmoid()[..., self.kinds] * (self.kinds >= 0)

    def link_scores(self, states: Tensor, links: Links) -> Tensor:
        assert self.network.qualifiers
        scores = links.log_scores(self.network.qualifiers(states, links.batch).float()).exp()
        return scores[:, self.kinds] * (self.kinds >= 0)


class Teachers:
    def __init__(self, models: Sequence[NetworkModel], student: NetworkModel, weight: float) -> None:
        if len({frozenset([*model.schema.predicates, *model.schema.qualifiers]) for model in models}) > 1:
            raise KgbuildError("The teachers were trained on different schemas. They must all have the same.")
        self._teachers = [_Teacher(model, student) for model in models]
        first, denials = self._teachers[0], all(model.network.config.has_denial for model in models)
        self.authority = Authority(weight, first.types >= 0, first.predicates >= 0, denials)
        self.first_network = first.network
        if not self.authority.predicates.any():
            raise KgbuildError("The teacher was trained on another schema, which has none of the recipe's predicates.")
        self._joinable = joinable_types(student.schema, student.network.device)

    @torch.no_grad()
    def lesson(self, labels: Labels, guessed: Tensor | None = None) -> Lesson:
        """With `guessed`, the student's own type probabilities, its mistakes are among the pairs too."""
        views = [(teacher, teacher.encode(labels)) for teacher in self._teachers]
        real = self._teachers[0].network.entities.real_spans(labels.lengths, labels.part.shape[1])
        types = torch.stack([teacher.type_probabilities(states) for teacher, states in views]).mean(0) * real[..., None]
        offered = types if guessed is None else torch.maximum(types, guessed)
        pairs = choose_pairs(labels, offered, _MOST_GUESSES, self._joinable)
        logits = _agreed([teacher.pair_logits(states, pairs) for teacher, states in views], pairs)
        possible = types.sum(-1) > _NEGLIGIBLE
        qualifiers = self._qualifiers(views, labels, real, pairs, logits)
        return Lesson(self.authority, possible.nonzero(), types[possible].half(), pairs, logits.half(), qualifiers)

    def _qualifiers(
        self, views: list[tuple[_Teacher, Tensor]], labels: Labels, real: Tensor, pairs: Pairs, logits: Tensor
    ) -> QualifierLesson | None:
        familiar = self._teachers[0].kinds >= 0
        if not familiar.any():
            return None
        spans = torch.stack([teacher.kind_probabilities(states) for teacher, states in views]).mean(0) * real[..., None]
        links = choose_links(labels, pairs, stating_pairs(labels, pairs, logits, are_taught=True), spans)
        scores = torch.stack([teacher.link_scores(states, links) for teacher, states in views]).mean(0)
        spans = (spans * (spans > _NEGLIGIBLE)).to_sparse()
        return QualifierLesson(self.authority.weight * familiar, spans, links, scores.half())


def _agreed(logits: list[Tensor], pairs: Pairs) -> Tensor:
    """The mean. Teachers who favour different occurrences of a name are in no doubt about the fact itself."""
    if len(logits) == 1:
        return logits[0]
    each = torch.stack(logits).sigmoid()
    mean, by_name = each.mean(0), torch.stack([pairs.best_by_name(one) for one in each]).mean(0)
    lift = by_name / pairs.best_by_name(mean).clamp(min=1e-20)
    lift[:, -1] = 1
    return (mean * lift[pairs.group]).clamp(1e-12, 1 - 1e-6).logit()
