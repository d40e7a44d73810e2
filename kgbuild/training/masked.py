"""Further masked training: BERT goes on with its own task, guessing hidden pieces, on the text of one field."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from transformers import BertForMaskedLM, BertTokenizer

from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import say
from kgbuild.model.base_encoder import loading_encoder
from kgbuild.model.folder import choose_device
from kgbuild.nn.encoder import without_cudnn_attention
from kgbuild.nn.padding import padded
from kgbuild.nn.pieces import WordPieces
from kgbuild.nn.pretrained import read_masked_model
from kgbuild.training.data.epochs import Batch, Epoch, in_batches
from kgbuild.training.data.records import parts_of, read_texts
from kgbuild.training.loop import Task, run_epochs
from kgbuild.training.recipe import EncoderRecipe
from kgbuild.training.request import Request

# Runs of about two pieces are hidden, a fifth of the text in all: one hanzi alone is too easy to guess from its word.
_RUN_STARTS, _RUN_GOES_ON = 0.11, (0.7, 0.3)
_SHOWN_ANYWAY = 0.15
_RAREST_CHARACTER = 3
_WATCHED = 50


class _MaskedTask(Task):
    def __init__(self, model: BertForMaskedLM, word_pieces: WordPieces) -> None:
        super().__init__()
        self.model, self._word_pieces, self._mask = model, word_pieces, word_pieces.vocabulary.index("[MASK]")

    def loss(self, batch: Batch, recurs: bool, done: float) -> Tensor:
        texts = self._word_pieces.split_all([record.text for (record,) in batch])
        ids = padded([text.ids for text in texts], self.model.device)
        place, lengths = torch.arange(ids.shape[1]).to(ids), ids.new_tensor([[len(text)] for text in texts])
        chance, luck = torch.rand(2, *ids.shape, device=ids.device)
        hidden = chance < _RUN_STARTS
        for shift, share in enumerate(_RUN_GOES_ON, 1):
            hidden |= chance.roll(shift, 1) < _RUN_STARTS * share
        hidden &= (place > 0) & (place < lengths - 1)
        shown = ids.masked_fill(hidden & (luck >= _SHOWN_ANYWAY), self._mask)
        with without_cudnn_attention():
            states = self.model.bert(shown, attention_mask=(place < lengths).long()).last_hidden_state
        total = functional.cross_entropy(self.model.cls(states[hidden]).float(), ids[hidden], reduction="sum")
        return total.div(hidden.sum().clamp(min=1))

    @torch.no_grad()
    def measured(self, batch: Batch) -> float:
        torch.manual_seed(0)
        return self.eval().loss(batch, False, 0).item()


def train_encoder(recipe: EncoderRecipe, encoder: str, request: Request, out: Path) -> None:
    """Writes a folder that a recipe can name as its `encoder`."""
    records = [record for name in recipe.files for record in read_texts(name, request)]
    torch.manual_seed(recipe.seed)
    with loading_encoder(encoder):
        model, vocabulary = read_masked_model(encoder)
    max_chars = min(model.config.max_position_embeddings, 512) - 2
    samples: Batch = [(part,) for record in records if record.text.strip() for part in parts_of(record, max_chars)]
    if len(samples) < 2:
        raise KgbuildError(f"There is too little text in {recipe.files[0]} to train on.")
    added = _unknown_characters([record.text for record in records], WordPieces(vocabulary))
    _add_rows(model, vocabulary, len(added))
    vocabulary += added

    random = Random(recipe.seed)
    random.shuffle(samples)
    n_watched = min(_WATCHED, 1 + len(samples) // 20)
    watched, samples = samples[:n_watched], samples[n_watched:]
    say(f"{len(samples):,} texts to train on. {len(added):,} characters are added to the vocabulary.")
    rates = (recipe.learning_rate,)
    epochs = [Epoch(in_batches(samples, recipe.batch_pieces, random), rates) for _ in range(recipe.epochs)]
    task = _MaskedTask(model, WordPieces(vocabulary)).to(choose_device(request.device))
    before = task.measured(watched)
    out.mkdir(parents=True, exist_ok=True)
    for number in run_epochs(task, epochs, recipe.seed, (recipe, records), out):
        model.save_pretrained(out)
        BertTokenizer(vocab={piece: index for index, piece in enumerate(vocabulary)}).save_pretrained(out)
        say(f"Epoch {number} of {len(epochs)}: loss {task.measured(watched):.2f} on unseen text, from {before:.2f}.")


def _unknown_characters(texts: Sequence[str], word_pieces: WordPieces) -> list[str]:
    """BERT lacks many hanzi of drug names, and they would all look alike to it."""
    counts = Counter(character for text in texts for character in text)
    unknown = word_pieces.vocabulary.index("[UNK]")
    return sorted(
        character
        for character, count in counts.items()
        if count >= _RAREST_CHARACTER and character.isalpha() and character.lower() == character.upper()
        if word_pieces.split(character).ids[1] == unknown
    )


@torch.no_grad()
def _add_rows(model: Any, vocabulary: list[str], count: int) -> None:
    """Each new character starts as what it was read as until now."""
    model.resize_token_embeddings(len(vocabulary) + count, mean_resizing=False)
    table = model.get_input_embeddings().weight
    table[len(vocabulary) :] += table[vocabulary.index("[UNK]")]
