"""The entity finder: every span is classified on its own, so entities can nest."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class EntityHead(nn.Module):
    def __init__(self, hidden_width: int, n_types: int, width: int, max_span_pieces: int, n_kinds: int = 0) -> None:
        super().__init__()
        self.max_span_pieces = max_span_pieces
        self.opening = nn.Linear(2 * hidden_width, width)
        self.closing = nn.Linear(2 * hidden_width, width)
        self.inside = nn.Linear(hidden_width, width)
        self.span_length = nn.Parameter(torch.zeros(max_span_pieces, width))
        self.classify = nn.Linear(width, 1 + n_types)
        # Apart from the types, since 儿童 can be the object of one fact and the condition of another.
        self.qualify = nn.Linear(width, n_kinds) if n_kinds else None
        with torch.no_grad():
            self.classify.bias[0] = 8.0  # Nearly every span is no entity.
        if self.qualify:
            nn.init.zeros_(self.qualify.weight)
            nn.init.constant_(self.qualify.bias, -7.0)

    def forward(self, states: Tensor) -> Tensor:
        """[n_texts, n_pieces, hidden_width] -> logits [n_texts, n_pieces, max_span_pieces, 1 + n_types].

        Entry [t, i, k] is the span of pieces i to i + k. Class 0 is "no entity".
        """
        return self.types_and_kinds(states)[0]

    def types_and_kinds(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of `forward`, and [..., n_kinds] of being a qualifier of each kind, each for a sigmoid."""
        before = functional.pad(states, (0, 0, 1, 0))[:, :-1]
        after = functional.pad(states, (0, 0, 0, 1))[:, 1:]
        opening = self.opening(torch.cat([before, states], -1))
        closing = self.closing(torch.cat([states, after], -1))
        inside = self.inside(states).float()
        running = inside.cumsum(1)
        lengths = torch.arange(1, self.max_span_pieces + 1, device=states.device)[:, None]
        mean = (self._ahead(running) - (running - inside)[:, :, None]) / lengths
        hidden = functional.gelu(opening[:, :, None] + self._ahead(closing) + mean + self.span_length)
        return self.classify(hidden), self.qualify(hidden) if self.qualify else hidden[..., :0]

    def real_spans(self, lengths: Tensor, n_pieces: int) -> Tensor:
        """[n_texts, n_pieces, max_span_pieces]: True for the spans between [CLS] and [SEP]."""
        first = torch.arange(n_pieces, device=lengths.device)[:, None]
        last = first + torch.arange(self.max_span_pieces, device=lengths.device)
        return (first > 0) & (last < lengths[:, None, None] - 1)

    def _ahead(self, vectors: Tensor) -> Tensor:
        """Entry [t, i, k] is the vector of piece i + k."""
        extended = functional.pad(vectors, (0, 0, 0, self.max_span_pieces - 1))
        return extended.unfold(1, self.max_span_pieces, 1).transpose(2, 3)
