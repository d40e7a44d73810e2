"""BERT or a relative of it, giving one vector a word piece.

Half of a guideline's pieces are headings that stand before passage after passage. So a BERT's config may have
`heading_layers`: in that many of the lowest layers, each heading but the nearest sees only itself and the headings
before it. Its vectors there are then the same in every passage, and `nn.int8.encoder` computes them once.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import numpy as np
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
        self._heading_layers = min(getattr(config, "heading_layers", 0), config.num_hidden_layers - 1)
        # BERT never sees white space, yet a space is often all that parts a heading from its text.
        self.after_space = nn.Parameter(torch.zeros(self.bert.get_input_embeddings().embedding_dim))

    def forward(self, texts: Sequence[Pieces]) -> Tensor:
        """[n_texts, n_pieces, hidden_width], padded to the longest."""
        device = self.after_space.device
        ids = padded([text.ids for text in texts], device)
        spaced = padded([text.after_space for text in texts], device)
        lengths = torch.tensor([len(text) for text in texts], device=device)
        real = torch.arange(ids.shape[1], device=device) < lengths[:, None]
        embedded = self.bert.get_input_embeddings()(ids) + spaced[..., None] * self.after_space
        with without_cudnn_attention() if ids.is_cuda else nullcontext():
            if self.is_bert:
                return self._through_layers(embedded, real, texts)
            states: Tensor = self.bert(inputs_embeds=embedded, attention_mask=real.long()).last_hidden_state
            return states

    def _through_layers(self, embedded: Tensor, real: Tensor, texts: Sequence[Pieces]) -> Tensor:
        """A mask is True where a piece may see another. It is given even if it hides nothing, to keep to one kernel."""
        mask = lower_mask = real[:, None, None, :]
        if self._heading_layers:
            depths = [np.searchsorted(text.outer_heading_ends(), np.arange(len(text)), "right") for text in texts]
            depth = padded(depths, real.device)[:, None]
            lower_mask = mask & (depth[..., :, None] >= depth[..., None, :])
        states: Tensor = self.bert.embeddings(inputs_embeds=embedded)
        for number, layer in enumerate(self.bert.encoder.layer):
            states = layer(states, lower_mask if number < self._heading_layers else mask)
        return states
