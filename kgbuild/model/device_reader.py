"""Whole batches on a GPU: spans, thresholds, the schema's pruning and the pairs. What passed comes back at once."""

from collections.abc import Iterator
from concurrent.futures import Future

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from kgbuild.model.candidates import TYPE_SHARE, Pruning, Spans
from kgbuild.model.decoding import ENTITY_WEIGHT, PairScores
from kgbuild.model.interface import Answer, Question
from kgbuild.model.span_names import span_names
from kgbuild.nn.network import Network
from kgbuild.nn.pieces import Ints, WordPieces
from kgbuild.nn.sef_head import PairBatch
from kgbuild.nn.threads import torch_pool

Doubles = NDArray[np.float64]

GROUP_PIECES = 16_384


class DeviceReader:
    """Passages of like length go through the network as a group, padded to the longest."""

    def __init__(self, network: Network, word_pieces: WordPieces) -> None:
        self._network, self.word_pieces, self.group_pieces = network, word_pieces, GROUP_PIECES

    def read(self, question: Question) -> Future[Answer]:
        return torch_pool("encoder").submit(self._read, question)

    @torch.inference_mode()
    def _read(self, question: Question) -> Answer:
        pieces, bounds = question.passages
        by_piece = np.column_stack([pieces.ids, pieces.after_space, question.room, question.name_keys, pieces.breaks])
        on_device = torch.from_numpy(by_piece).to(self._network.device)
        while True:
            try:
                groups = [self._group(question, on_device, rows) for rows in _groups(bounds, self.group_pieces)]
                break
            except torch.OutOfMemoryError:
                if self.group_pieces == 1:
                    raise
                self.group_pieces //= 2
        tables = [torch.cat(parts) for parts in zip(*groups, strict=True)]
        flat = torch.cat([table.flatten() for table in tables]).cpu().numpy()
        parts = np.split(flat, np.cumsum([table.numel() for table in tables[:-1]]))
        return _answer(*(part.reshape(table.shape) for part, table in zip(parts, tables, strict=True)))

    def _group(self, question: Question, by_piece: Tensor, passages: Ints) -> tuple[Tensor, Tensor, Tensor]:
        """The tables that `_answer` takes. They hold doubles, in which row numbers are exact."""
        network, bounds = self._network, question.passages.bounds
        places = np.stack([passages, bounds[passages], bounds[passages + 1]])
        numbers, starts, ends = torch.from_numpy(places).to(network.device)
        rows = starts[:, None] + torch.arange(int((places[2] - places[1]).max()), device=network.device)
        real = rows < ends[:, None]
        padded = by_piece[rows * real] * real[..., None]
        with torch.autocast("cuda", torch.float16, enabled=by_piece.is_cuda):
            states = network.encoder.states(padded[..., 0], padded[..., 1], real).float()

        classes = network.entities(states).softmax(-1)
        fits = torch.arange(classes.shape[2], device=network.device) < padded[..., 2:3]
        text, first, extra = (fits & (classes[..., 0] <= 1 - question.min_entity_score)).nonzero().T
        probabilities = classes[text, first, extra, 1:]
        first_row = starts[text] + first
        last_row = first_row + extra
        names = span_names(by_piece[:, 3:6], first_row, last_row)
        subject, obj, n_dropped = _allowed_pairs(text, len(passages), probabilities, names, question.pruning)

        n_predicates, certainty = network.config.n_predicates, probabilities.sum(1) ** ENTITY_WEIGHT
        pairs = PairBatch(text, first, first + extra, subject, obj, padded[..., 6:])
        outputs = network.relations(states, pairs).sigmoid()
        scores = outputs[:, :n_predicates] * (certainty[subject] * certainty[obj])[:, None]
        pair, predicate = (scores >= question.min_score).nonzero().T
        ends_of_pair = [table[role[pair]] for role in (subject, obj) for table in (first_row, last_row)]
        labels = [*ends_of_pair, predicate, scores[pair, predicate], outputs[pair, n_predicates:].sum(1)]
        return _table(first_row, last_row, probabilities), _table(*labels), _table(numbers, n_dropped)


def _groups(bounds: Ints, n_pieces: int) -> Iterator[Ints]:
    lengths = np.diff(bounds)
    waiting = np.argsort(-lengths, kind="stable")
    while len(waiting):
        size = max(1, n_pieces // lengths[waiting[0]])
        yield waiting[:size]
        waiting = waiting[size:]


def _allowed_pairs(
    text: Tensor, n_texts: int, probabilities: Tensor, names: Tensor, pruning: Pruning
) -> tuple[Tensor, Tensor, Tensor]:
    """`candidates.allowed_pairs` for all texts at once: subjects, objects, and each text's count of dropped pairs."""
    least = torch.minimum(TYPE_SHARE * probabilities.sum(1), probabilities.amax(1))
    has_type = (probabilities >= least[:, None]).float()
    may_lead = has_type @ torch.from_numpy(pruning.joinable).to(text.device)
    # Every mention, with each mention of its own text in turn.
    bounds = torch.searchsorted(text.contiguous(), torch.arange(n_texts + 1, device=text.device))
    subject = torch.repeat_interleave(bounds.diff()[text])
    obj = bounds[text[subject]] + _ranks(subject)
    allowed = ((may_lead[subject] * has_type[obj]).any(1) & (names[subject] != names[obj])).nonzero()[:, 0]
    subject, obj = subject[allowed], obj[allowed]
    own = text[subject]
    remoteness = torch.minimum((subject - obj).abs(), subject - bounds[own])
    nearest_first = (own * len(text) + remoteness).argsort(stable=True)
    kept = nearest_first[_ranks(own) < pruning.max_pairs].sort().values
    counts = torch.searchsorted(own, torch.arange(n_texts + 1, device=text.device)).diff()
    return subject[kept], obj[kept], (counts - pruning.max_pairs).clamp(min=0)


def _ranks(ordered: Tensor) -> Tensor:
    """For each value, how many equal ones come before it."""
    return torch.arange(len(ordered), device=ordered.device) - torch.searchsorted(ordered, ordered)


def _table(*columns: Tensor) -> Tensor:
    return torch.column_stack([column.double() for column in columns])


def _answer(spans: Doubles, labels: Doubles, dropped: Doubles) -> Answer:
    """Puts the groups' rows back in the order of the passages."""

    def keys(ends: Doubles) -> Ints:
        first, last = ends.astype(np.int64).T
        joined: Ints = first << 32 | last
        return joined

    spans = spans[np.argsort(keys(spans[:, :2]))]
    pairs = keys(spans[:, :2]).searchsorted(np.stack([keys(labels[:, :2]), keys(labels[:, 2:4])], 1))
    order = np.argsort(pairs[:, 0], kind="stable")
    first, last = spans[:, :2].astype(np.int64).T
    score, denial = labels[order, 5:].astype(np.float32).T
    return Answer(
        Spans(first, last, spans[:, 2:].astype(np.float32)),
        pairs[order],
        PairScores(np.arange(len(order)), labels[order, 4].astype(np.int64), score, denial),
        dropped[np.argsort(dropped[:, 0]), 1].astype(np.int64),
    )
