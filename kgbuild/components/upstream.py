"""A pipeline from `spacy train` as kgbuild's model, so that headings, term lists and denials work with it too."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import spacy
import torch
from thinc.api import require_gpu

from kgbuild.components.annotations import Annotations
from kgbuild.components.listener import RelationListener
from kgbuild.components.spans import entities_of
from kgbuild.components.transformer_vectors import TokenVectors, upstream_output
from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import Range
from kgbuild.model.candidates import Mention
from kgbuild.model.interface import Encoded, Guesses
from kgbuild.model.torch_model import HeadModel
from kgbuild.nn.pieces import pieces_at

_MAX_CHARS = 510


@dataclass(frozen=True)
class _Recognised(Encoded):
    mentions: list[Mention]


class UpstreamModel(HeadModel):
    def __init__(self, folder: Path, device: str) -> None:
        try:
            if device == "cuda":
                require_gpu()
            self._nlp = spacy.load(folder)
        except (OSError, ValueError, RuntimeError) as error:
            raise KgbuildError(f"The spaCy pipeline in {folder} cannot be loaded: {str(error)[:300]}") from error
        pipes = self._nlp.pipeline
        position = next((at for at, (_, pipe) in enumerate(pipes) if isinstance(pipe, RelationListener)), None)
        if position is None:
            raise KgbuildError(f"The spaCy pipeline in {folder} has its sef_bert_listener disabled.")
        listener: RelationListener = pipes[position][1]  # type: ignore[assignment]
        self._later = [name for name, _ in pipes[position:]]
        self._hidden_width: int = listener.manifest.network["hidden_width"]
        super().__init__(listener.head, listener.schema, _MAX_CHARS)

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        """One at a time, as the padding of a batch would change the last digits."""
        return [self._recognise(text) for text in texts]

    @torch.no_grad()
    def _recognise(self, text: str) -> _Recognised:
        if not text.strip():
            return _Recognised(text, pieces_at(text, [0, 0], []), torch.zeros(2, self._hidden_width), [])
        doc = self._nlp(text, disable=self._later)
        passage = TokenVectors(doc, upstream_output(doc)).passage(0, len(text))
        known = [m for m in entities_of(Annotations(doc)) if m.types[0] in self.schema.types]
        return _Recognised(text, passage.pieces, passage.states, known)

    def find_spans(self, batch: Sequence[Encoded], parts: Sequence[list[Range]], min_score: float) -> list[Guesses]:
        return [
            Guesses([m for m in passage.mentions if any(low <= m.start and m.end <= high for low, high in own)], [])
            for passage, own in zip(cast(list[_Recognised], batch), parts, strict=True)
        ]

    def guess_types(self, passage: Encoded, untyped: Sequence[Mention]) -> list[Mention]:
        """Those that the recogniser gave the same span, or else all."""
        found = {mention.place: mention.types for mention in self.find_mentions([passage])[0]}
        return [mention._replace(types=found.get(mention.place, tuple(self.schema.types))) for mention in untyped]
