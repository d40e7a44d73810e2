"""Another tokenizer's vocabulary under the names that `WordPieces` reads. Each piece keeps its index."""

from typing import Any

from kgbuild.nn.pieces import SPECIAL_PIECES

_WORD_START = "▁"


def as_word_pieces(tokenizer: Any) -> list[str]:
    ids = tokenizer.get_vocab()
    vocabulary: list[str] = sorted(ids, key=ids.__getitem__)
    if not any("一" <= piece <= "鿿" for piece in vocabulary if len(piece) == 1):
        raise ValueError("Its vocabulary has no Chinese characters.")
    if sum(piece.startswith(_WORD_START) for piece in vocabulary) > sum(piece.startswith("##") for piece in vocabulary):
        vocabulary = list(map(_from_sentence_piece, vocabulary))
    specials = (tokenizer.pad_token, tokenizer.unk_token, tokenizer.cls_token, tokenizer.sep_token)
    for ours, theirs in zip(SPECIAL_PIECES, specials, strict=True):
        if theirs is None:
            raise ValueError(f"Its tokenizer has nothing like {ours}.")
        vocabulary[ids[theirs]] = ours
    return vocabulary


def _from_sentence_piece(piece: str) -> str:
    """SentencePiece marks what starts a word, and WordPiece what does not. Only Latin words have several pieces."""
    bare = piece.removeprefix(_WORD_START)
    if not (bare.isascii() and bare.isalnum()):
        return piece
    return f"##{bare}" if bare == piece else bare
