"""BERT, giving one vector a word piece."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import BertConfig, BertModel

from kgbuild.nn.pieces import Ints, Pieces


def padded(rows: Sequence[Ints], device: torch.device, length: int = 0) -> Tensor:
    """[n_rows, max(length, longest row), ...], filled out with zeros."""
    filler = torch.zeros(length, *rows[0].shape[1:], dtype=torch.int64)
    return pad_sequence([*map(torch.from_numpy, rows), filler], batch_first=True)[:-1].to(device)


class Encoder(nn.Module):
    def __init__(self, config: BertConfig) -> None:
        super().__init__()
        self.bert = BertModel(config, add_pooling_layer=False)
        # BERT never sees white space, yet a space is often all that parts a heading from its text.
        self.after_space = nn.Parameter(torch.zeros(config.hidden_size))

    def forward(self, texts: Sequence[Pieces], length: int = 0) -> Tensor:
        """[n_texts, n_pieces, hidden_width], padded to at least `length` pieces."""
        device = self.after_space.device
        ids = padded([text.ids for text in texts], device, length)
        spaced = padded([text.after_space for text in texts], device, length)
        lengths = torch.tensor([len(text) for text in texts], device=device)
        real = torch.arange(ids.shape[1], device=device) < lengths[:, None]
        embedded = self.bert.embeddings.word_embeddings(ids) + spaced[..., None] * self.after_space
        states: Tensor = self.bert(inputs_embeds=embedded, attention_mask=real[:, None, None, :]).last_hidden_state
        return states
