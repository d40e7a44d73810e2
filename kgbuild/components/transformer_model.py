"""`kgbuild.TransformerModel.v1`: the encoder of a kgbuild model, as the model of a `transformer` component."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cached_property, partial
from typing import Any, cast

import numpy as np
import torch
from spacy.tokens import Doc
from spacy_transformers.data_classes import HFObjects
from spacy_transformers.layers.transformer_model import TransformerModel
from thinc.api import Optimizer, get_torch_default_device
from transformers import BertModel, BertTokenizer

from kgbuild.components.starting import starting_model
from kgbuild.core.errors import KgbuildError
from kgbuild.nn.pieces import Ints, WordPieces
from kgbuild.text.spelling import simplified


class EncoderModel(TransformerModel):
    """A saved pipeline holds the weights and the vocabulary, so only `initialize` reads the model `name`."""

    def __init__(self, name: str, get_spans: Callable[..., Any], frozen_layers: int, learn_rate_factor: float) -> None:
        super().__init__(name, get_spans)
        self._frozen_layers, self._learn_rate_factor = frozen_layers, learn_rate_factor

    @cached_property
    def tokenizer(self) -> "PieceTokenizer":
        ids = super().tokenizer.get_vocab()
        return PieceTokenizer(sorted(ids, key=ids.__getitem__), self.transformer.config.max_position_embeddings)

    def initialize(self, X: Any = None, Y: Any = None) -> Any:
        if not self.attrs["has_transformer"]:
            self.attrs["set_transformer"](self, _as_stock_bert(self.attrs["name"]))
        return super().initialize(X, Y)

    def begin_update(self, docs: list[Doc]) -> Any:
        """Frozen here, as a saved pipeline does not remember which weights learn."""
        bert, n_layers = self.transformer, len(self.transformer.encoder.layer)
        if not 0 <= self._frozen_layers < n_layers:
            raise KgbuildError(
                f"frozen_layers is {self._frozen_layers}, but the encoder has {n_layers} layers and one must learn. "
                f"Give 0 to {n_layers - 1}."
            )
        if self._frozen_layers:
            for part in (bert.embeddings, *bert.encoder.layer[: self._frozen_layers]):
                part.requires_grad_(False)
        output, backprop = super().begin_update(docs)
        # So that `ner` can be one of the `annotating_components` with no second pass through the encoder.
        for doc, vectors in zip(docs, output.doc_data, strict=True):
            doc._.trf_data = vectors
        return output, backprop

    def finish_update(self, optimizer: Optimizer) -> None:
        """spaCy has one learning rate, and that of a new `ner` would wreck a trained encoder."""
        slower = partial(optimizer, lr_scale=self._learn_rate_factor)
        self._get_shim().finish_update(cast(Optimizer, slower))

    def copy(self) -> Any:
        twin = EncoderModel(self.attrs["name"], self.attrs["get_spans"], self._frozen_layers, self._learn_rate_factor)
        return twin.from_bytes(self.to_bytes())


class PieceTokenizer:
    """kgbuild's word pieces and spellings, behind as much of a transformers tokenizer as spacy-transformers uses."""

    pad_token = "[PAD]"

    def __init__(self, vocabulary: Sequence[str], max_pieces: int) -> None:
        self._word_pieces, self.model_max_length = WordPieces(vocabulary), max_pieces
        self._pad = vocabulary.index(self.pad_token)

    def __call__(self, texts: Sequence[str], **_: Any) -> dict[str, Ints]:
        split = [self._word_pieces.split(simplified(text)) for text in texts]
        shape = len(split), max(map(len, split))
        ids, mask, spaced = np.full(shape, self._pad, np.int64), np.zeros(shape, np.int64), np.zeros(shape, np.int64)
        offsets = np.zeros((*shape, 2), np.int64)
        for row, pieces in enumerate(split):
            end = len(pieces)
            ids[row, :end], mask[row, :end], spaced[row, :end] = pieces.ids, 1, pieces.after_space
            offsets[row, 1 : end - 1] = np.stack([pieces.starts, pieces.ends], 1)[1:-1]
        return {"input_ids": ids, "attention_mask": mask, "token_type_ids": spaced, "offset_mapping": offsets}

    def convert_ids_to_tokens(self, ids: Ints) -> list[str]:
        return [self._word_pieces.vocabulary[index] for index in ids.tolist()]


def _as_stock_bert(name: str) -> Any:
    """kgbuild adds a vector to each piece that follows white space. A stock BERT gets it as its second token type."""
    model = starting_model(name)
    encoder = model.network.encoder
    if not encoder.is_bert or encoder.bert.config.type_vocab_size < 2:
        raise KgbuildError(
            f"The encoder of {name} is no BERT, so a `transformer` cannot start from it. "
            "Name a model that is built on one, such as medical."
        )
    bert = BertModel(deepcopy(encoder.bert.config))
    # Nothing reads the pooler, but spacy-transformers expects its weights when it loads the pipeline.
    bert.load_state_dict(bert.state_dict() | encoder.bert.state_dict())
    with torch.no_grad():
        types = bert.embeddings.token_type_embeddings.weight
        types[1] = types[0] + encoder.after_space
    vocabulary = BertTokenizer(vocab={piece: index for index, piece in enumerate(model.word_pieces.vocabulary)})
    return HFObjects(vocabulary, bert.to(get_torch_default_device()), None)
