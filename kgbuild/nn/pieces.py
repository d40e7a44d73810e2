"""Text to word pieces, with each piece's place in the text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

Ints = NDArray[np.int64]

SPECIAL_PIECES = ("[PAD]", "[UNK]", "[CLS]", "[SEP]")

# One character for one, so offsets hold: NFKC would move them, and turn 10⁹ into 109.
_SPELLINGS = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | str.maketrans(",;:()!?，；：（）！？", "，；：（）！？" * 2)
    | str.maketrans("“”‘’′—–―…•İ", "\"\"'''---.·I")
    | dict.fromkeys(range(0xD800, 0xE000), 0xFFFD)
    # As [UNK], an emoji would pass for a rare hanzi and be taken into a name. It reads as a bullet instead.
    | dict.fromkeys([*range(0x2600, 0x27C0), *range(0x2B00, 0x2C00), 0xFE0F, *range(0x1F000, 0x1FB00)], ord("*"))
)
_BREAKS = [np.array([ord(mark) for mark in marks]) for marks in ("，", "。；！？", "@")]
N_BREAK_KINDS = len(_BREAKS)


@dataclass(frozen=True)
class Pieces:
    """One text, from [CLS] to [SEP]. Every array has a row a piece; offsets count characters."""

    ids: Ints
    starts: Ints
    ends: Ints
    after_space: Ints
    """1 where white space, which has no piece of its own, comes before the piece."""
    breaks: Ints
    """[n_pieces, N_BREAK_KINDS]: 1 where the piece ends a clause, a sentence, or a topic."""

    def __len__(self) -> int:
        return len(self.ids)

    def covering(self, start: int, end: int) -> tuple[int, int] | None:
        """The first and last piece that the characters touch; None if they have no piece."""
        first = int(np.searchsorted(self.ends[1:-1], start, side="right")) + 1
        last = int(np.searchsorted(self.starts[1:-1], end, side="left"))
        return (first, last) if first <= last else None


def pieces_at(text: str, ids: Sequence[int], offsets: Sequence[Sequence[int]]) -> Pieces:
    """`ids` include [CLS] and [SEP]; `offsets` do not."""
    starts, ends = np.array([(0, 0), *offsets, (len(text), len(text))], dtype=np.int64).T
    codes = np.frombuffer(f"{text.translate(_SPELLINGS)}\0".encode("utf-32-le"), dtype=np.uint32)[starts]
    codes[0] = 0
    after_space = np.zeros_like(starts)
    after_space[2:-1] = starts[2:-1] > ends[1:-2]
    breaks = np.stack([(codes[:, None] == marks).any(1) for marks in _BREAKS], axis=1).astype(np.int64)
    return Pieces(np.array(ids, dtype=np.int64), starts, ends, after_space, breaks)


class WordPieces:
    """BERT's tokenizer, lower-cased. A text never has more pieces than characters, [CLS] and [SEP] aside."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self.vocabulary = list(vocabulary)
        ids = {piece: index for index, piece in enumerate(vocabulary)}
        self._cls, self._sep = ids["[CLS]"], ids["[SEP]"]
        # No special tokens are registered, so a literal "[SEP]" in a document stays text.
        self._tokenizer = Tokenizer(models.WordPiece(ids, unk_token="[UNK]"))
        self._tokenizer.normalizer = normalizers.BertNormalizer(lowercase=True, strip_accents=False)
        # Symbols stand alone, so that an entity can end between the 5 and the ℃.
        self._tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
            [pre_tokenizers.BertPreTokenizer(), pre_tokenizers.Split(Regex("[^a-z0-9]"), "isolated")]
        )

    def split(self, text: str) -> Pieces:
        encoding = self._tokenizer.encode(text.translate(_SPELLINGS))
        return pieces_at(text, [self._cls, *encoding.ids, self._sep], encoding.offsets)

    def worth_keeping(self, texts: Iterable[str]) -> list[int]:
        """Ids of a smaller vocabulary: the pieces that `texts` use, ASCII, and GB2312's characters."""
        used = {int(index) for text in texts for index in self.split(text).ids}
        return [index for index, piece in enumerate(self.vocabulary) if index in used or _is_common(piece)]


def _is_common(piece: str) -> bool:
    if piece.isascii():
        return piece in SPECIAL_PIECES or len(piece) == 1 or piece.removeprefix("##").isalnum()
    return len(piece) == 1 and bool(piece.encode("gb2312", errors="ignore"))
