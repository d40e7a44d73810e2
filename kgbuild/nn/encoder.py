"""BERT or a relative of it, giving one vector a word piece."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel, BertConfig, BertModel, PreTrainedConfig

from kgbuild.nn.padding import padded
from kgbuild.nn.pieces import Pieces


@contextmanager
def without_cudnn_attention() -> Iterator[None]:
    """On an H100 torch prefers it, but it plans anew for each shape, at about 0.4 s. Our shapes seldom repeat."""
    was_enabled = torch.backends.cuda.cudnn_sdp_enabled()
    torch.backends.cuda.enable_cudnn_sdp(False)
    try:
        yield
    finally:
        torch.backends.cuda.enable_cudnn_sdp(was_enabled)


class Encoder(nn.Module):
    def __init__(self, config: PreTrainedConfig) -> None:
        super().__init__()
        self.is_bert = type(config) is BertConfig
        self.bert: Any = (
            BertModel(config, add_pooling_layer=False) if type(config) is BertConfig else AutoModel.from_config(config)
        )
        self.max_pieces: int = min(config.max_position_embeddings, 512)
        # BERT never sees white space, yet a space is often all that parts a heading from its text.
        self.after_space = nn.Parameter(torch.zeros(self.bert.get_input_embeddings().embedding_dim))

    def forward(self, texts: Sequence[Pieces]) -> Tensor:
        """[n_texts, n_pieces, hidden_width], padded to the longest."""
        device = self.after_space.device
        ids = padded([text.ids for text in texts], device)
        spaced = padded([text.after_space for text in texts], device)
        lengths = torch.tensor([len(text) for text in texts], device=device)
        real = torch.arange(ids.shape[1], device=device) < lengths[:, None]
        return self.states(ids, spaced, real)

    def states(self, ids: Tensor, spaced: Tensor, real: Tensor) -> Tensor:
        """From [n_texts, n_pieces] each: the ids, 1 after white space, and False for padding."""
        embedded = self.bert.get_input_embeddings()(ids) + spaced[..., None] * self.after_space
        # Given two dimensions, BERT would drop a mask that hides nothing, and take another kernel for such a batch.
        mask = real[:, None, None, :] if self.is_bert else real.long()
        with without_cudnn_attention() if ids.is_cuda else nullcontext():
            states: Tensor = self.bert(inputs_embeds=embedded, attention_mask=mask).last_hidden_state
        return states
