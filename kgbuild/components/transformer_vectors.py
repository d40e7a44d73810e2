"""spacy-transformers' output in the form that the SEF-BERT head reads, with a token standing for a piece."""

from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from thinc.api import to_numpy, xp2torch
from torch import Tensor

from kgbuild.core.errors import KgbuildError
from kgbuild.model.interface import Encoded
from kgbuild.nn.pieces import pieces_at
from kgbuild.text.spelling import simplified


def upstream_output(doc: Doc) -> Any:
    """Its `TransformerData`. A stock listener would go on with zeros."""
    if not Doc.has_extension("trf_data") or doc._.trf_data is None:
        raise KgbuildError(
            "sef_bert_listener got no vectors. Put a `transformer` component before it, and do not disable that."
        )
    return doc._.trf_data


class TokenVectors:
    """Each token's vector is the mean of its word pieces', in every window of the transformer that holds them."""

    def __init__(self, doc: Doc, output: Any, requires_grad: bool = False) -> None:
        self.windows: Tensor = xp2torch(output.model_output.last_hidden_state).requires_grad_(requires_grad)
        self._text, counts = simplified(doc.text), to_numpy(output.align.lengths).astype(np.int64)
        if lost := [doc[index] for index in np.flatnonzero(counts == 0).tolist() if doc[index].text.isalnum()]:
            raise KgbuildError(
                f"The transformer dropped the text at character {lost[0].idx}. Give its get_spans a shorter window."
            )
        pieces = to_numpy(output.align.dataXd).ravel().astype(np.int64)
        seen = np.flatnonzero(counts)
        starts, lengths = doc.to_array(["IDX", "LENGTH"]).astype(np.int64)[seen].T
        self._offsets = np.stack([starts, starts + lengths], 1)
        firsts = (counts.cumsum() - counts)[seen]
        self._window_of = pieces[firsts] // self.windows.shape[1]
        bags = (torch.from_numpy(indices).to(self.windows.device) for indices in (pieces, firsts))
        self._vectors = torch.nn.functional.embedding_bag(next(bags), self.windows.flatten(0, 1).float(), next(bags))

    def passage(self, start: int, end: int) -> Encoded:
        """The characters from `start` to `end`. `h0` is the [CLS] of the window in which they begin."""
        first, stop = self._offsets[:, 1].searchsorted(start, "right"), self._offsets[:, 0].searchsorted(end)
        text = self._text[start:end]
        offsets = (self._offsets[first:stop] - start).clip(0, len(text)).tolist()
        sentence = self.windows[self._window_of[first] if offsets else 0, :1].float()
        states = torch.cat([sentence, self._vectors[first:stop], sentence])
        return Encoded(text, pieces_at(text, [0] * (len(offsets) + 2), offsets), states)
