from math import tanh

import numpy as np
import pytest
import torch

from kgbuild.nn.entity_head import EntityHead
from kgbuild.nn.extended_head import ExtendedHead
from kgbuild.nn.pieces import N_BREAK_KINDS
from kgbuild.nn.sef_head import PairBatch, PublishedHead
from kgbuild.nn.weights import pack, unpack


def batch(spans, pairs, n_pieces, texts=None):
    texts = torch.tensor(texts or [0] * len(spans))
    breaks = torch.zeros(int(texts.max()) + 1, n_pieces, N_BREAK_KINDS, dtype=torch.long)
    return PairBatch(texts, *torch.tensor(spans).T, *torch.tensor(pairs).T, breaks)


def test_published_head_matches_the_formula_worked_out_number_by_number():
    states = torch.tensor([[[0.5, -1.0], [1.0, 2.0], [0.2, -0.5], [9.0, 9.0], [-0.6, 0.3]]])
    head = PublishedHead(hidden_width=2, n_predicates=2)
    head.classify.weight.data = torch.tensor([[1.0, 2, 3, 4, 5, 6], [0, -1, 0, 1, -2, 0]])
    head.classify.bias.data = torch.tensor([0.1, -0.1])

    # h0 = (0.5, -1); e1 = (1 + 0.2, 2 - 0.5); e2 = (-0.6, 0.3); e1 * h0 = (0.6, -1.5); e2 * h0 = (-0.3, -0.3)
    first = tanh(0.5) + 2 * tanh(-1) + 3 * tanh(0.6) + 4 * tanh(-1.5) + 5 * tanh(-0.3) + 6 * tanh(-0.3) + 0.1
    second = -tanh(-1) + tanh(-1.5) - 2 * tanh(-0.3) - 0.1
    assert head(states, batch([(1, 2), (4, 4)], [(0, 1)], 5))[0].tolist() == pytest.approx([first, second], abs=1e-5)


def test_only_the_extended_head_can_give_each_subject_its_own_object():
    torch.manual_seed(0)
    states = torch.randn(1, 9, 8)
    pairs = batch([(1, 1), (3, 3), (5, 5), (7, 7)], [(0, 1), (2, 3), (0, 3), (2, 1)], 9)

    def preference(head):
        own, other_own, crossed, other_crossed = head.eval()(states, pairs)
        return (own + other_own - crossed - other_crossed).abs().max().item()

    assert preference(PublishedHead(8, 3)) < 1e-5
    assert preference(ExtendedHead(8, 3, 16)) > 1e-2


def test_extended_head_keeps_the_texts_of_a_batch_apart():
    torch.manual_seed(0)
    head, states = ExtendedHead(8, 3, 16).eval(), torch.randn(2, 9, 8)
    alone = head(states[1:], batch([(2, 3), (6, 7)], [(0, 1)], 9))
    together = head(states, batch([(1, 1), (4, 5), (2, 3), (6, 7)], [(0, 1), (1, 0), (2, 3)], 9, [0, 0, 1, 1]))
    assert torch.allclose(alone[0], together[2], atol=1e-5)


def test_entity_head_offers_every_span_between_cls_and_sep():
    head = EntityHead(8, n_types=2, width=4, max_span_pieces=2)
    assert head(torch.randn(1, 6, 8)).shape == (1, 6, 2, 3)
    spans = np.argwhere(head.real_spans(torch.tensor([5]), 6)[0].numpy()).tolist()
    assert spans == [[1, 0], [1, 1], [2, 0], [2, 1], [3, 0]]


def test_large_matrices_are_stored_in_a_quarter_of_the_space():
    torch.manual_seed(0)
    weights = {"large": torch.randn(300, 300), "small": torch.randn(5, 5)}
    data = pack(weights)
    restored = unpack(data)
    assert len(data) < 300 * 300 * 1.1
    assert torch.equal(restored["small"], weights["small"])
    assert (restored["large"] - weights["large"]).abs().max() <= weights["large"].abs().max() / 254 + 1e-6
