"""One encoder with its heads: for spans, for the pairs that are facts, and for the facts' qualifiers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoConfig

from kgbuild.nn.encoder import Encoder
from kgbuild.nn.entity_head import EntityHead
from kgbuild.nn.extended_head import PAIR_WIDTH, ExtendedHead
from kgbuild.nn.padding import padded
from kgbuild.nn.pieces import Ints, Pieces
from kgbuild.nn.sef_head import PairBatch, PublishedHead

HeadName = Literal["published", "extended"]


@dataclass(frozen=True)
class NetworkConfig:
    bert: dict[str, Any]
    """Arguments of the encoder's config in transformers, with its `model_type` unless that is bert."""
    n_types: int
    n_predicates: int
    head: HeadName = "extended"
    pair_width: int = PAIR_WIDTH
    span_width: int = 128
    max_span_pieces: int = 28
    has_denial: bool = False
    n_kinds: int = 0
    """Of qualifier."""


class Network(nn.Module):
    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.config = config
        shape = (
            config.bert
            if "model_type" in config.bert
            else config.bert | {"model_type": "bert", "attn_implementation": "sdpa"}
        )
        bert = AutoConfig.for_model(**shape)
        self.encoder = Encoder(bert)
        self.max_chars = self.encoder.max_pieces - 2
        self.entities = EntityHead(
            bert.hidden_size, config.n_types, config.span_width, config.max_span_pieces, config.n_kinds
        )
        self.relations = (
            PublishedHead(bert.hidden_size, config.n_predicates)
            if config.head == "published"
            else ExtendedHead(bert.hidden_size, config.n_predicates, config.pair_width, config.has_denial)
        )
        # Its pairs lead from a span to one end of a fact. For each kind, it tells whether the span qualifies a fact
        # with that subject; and then, for each kind again, a fact with that object. A qualifier needs both.
        self.qualifiers = (
            ExtendedHead(bert.hidden_size, 2 * config.n_kinds, config.pair_width) if config.n_kinds else None
        )

    @property
    def device(self) -> torch.device:
        return self.encoder.after_space.device

    def trained_weights(self) -> dict[str, Tensor]:
        return {name: weight.detach() for name, weight in self.named_parameters() if weight.requires_grad}


def pair_batch(
    texts: Sequence[Pieces], spans: Sequence[Ints], pairs: Sequence[Ints], device: torch.device
) -> PairBatch:
    """For each text, `spans` is [n_mentions, 2] of first and last pieces, and `pairs` [n_pairs, 2] of its rows."""
    counts = [len(mentions) for mentions in spans]
    offsets = np.cumsum([0, *counts[:-1]])
    first, last = torch.from_numpy(np.concatenate(spans)).to(device).T
    shifted = np.concatenate([rows + offset for rows, offset in zip(pairs, offsets, strict=True)])
    subject, obj = torch.from_numpy(shifted).to(device).T
    text = torch.from_numpy(np.repeat(np.arange(len(texts)), counts)).to(device)
    return PairBatch(text, first, last, subject, obj, padded([pieces.breaks for pieces in texts], device))
