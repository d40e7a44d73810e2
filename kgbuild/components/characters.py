"""One token a character. spaCy's own Chinese tokenizer takes time quadratic in the text's length."""

from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab


class CharacterTokenizer(DummyTokenizer):
    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        return Doc(self.vocab, words=list(text), spaces=[False] * len(text))
