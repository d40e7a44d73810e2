"""Text to word pieces, with each piece's place in the text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from tokenizers import models, normalizers

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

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
_BREAKS = ("，", "。；！？", "@")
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
    """[n_pieces, N_BREAK_KINDS]: 1 where the piece ends a clause, a sentence, or a heading."""

    def __len__(self) -> int:
        return len(self.ids)

    def covering(self, start: int, end: int) -> tuple[int, int] | None:
        """The first and last piece that the characters touch; None if they have no piece."""
        first = int(self.ends[1:-1].searchsorted(start, "right")) + 1
        last = int(self.starts[1:-1].searchsorted(end))
        return (first, last) if first <= last else None

    def covering_all(self, places: Sequence[tuple[int, int]]) -> tuple[Ints, Ints]:
        """`covering` for many ranges of characters, each of which has a piece."""
        table: Ints = np.array(places)
        starts, ends = table[:, 0], table[:, 1]
        return self.ends[1:-1].searchsorted(starts, "right") + 1, self.starts[1:-1].searchsorted(ends)


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


_BREAK_KIND = np.full(0x110000, -1, np.int8)
for _kind, _marks in enumerate(_BREAKS):
    _written = [code for code, spelt in _SPELLINGS.items() if chr(spelt) in _marks]
    _BREAK_KIND[[*_written, *map(ord, _marks)]] = _kind


def _breaks(first_characters: NDArray[np.uint32]) -> Ints:
    return np.equal.outer(_BREAK_KIND[first_characters], np.arange(N_BREAK_KINDS)).astype(np.int64)


def pieces_at(text: str, ids: Sequence[int], offsets: Sequence[Sequence[int]]) -> Pieces:
    """`ids` include [CLS] and [SEP]; `offsets` do not."""
    starts, ends = np.array([(0, 0), *offsets, (len(text), len(text))], dtype=np.int64).T
    codes = code_points(f"{text}\0")[starts]
    codes[0] = 0
    after_space = np.zeros_like(starts)
    after_space[2:-1] = starts[2:-1] > ends[1:-2]
    return Pieces(np.array(ids, dtype=np.int64), starts, ends, after_space, _breaks(codes))


# What the table of characters holds, where it holds no piece's id.
_UNSEEN, _IGNORED, _SPACE, _IN_WORD = -1, -2, -3, -4
_WORD_CHARACTER = re.compile("[a-z0-9]")


class WordPieces:
    """BERT's tokenizer, lower-cased. A text never has more pieces than characters, [CLS] and [SEP] aside.

    Only runs of a to z and digits are words. Any other character is a piece, so that a name can end between the 5
    and the ℃, and so that nearly all of a Chinese text is split by one look-up in an array.
    """

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self.vocabulary = list(vocabulary)
        self._ids = {piece: index for index, piece in enumerate(vocabulary)}
        self._words = models.WordPiece(self._ids, unk_token="[UNK]")
        self._normaliser = normalizers.BertNormalizer(handle_chinese_chars=False, lowercase=True, strip_accents=False)
        self._table = np.full(0x110000, _UNSEEN, np.int32)
        self._split_word = lru_cache(10_000)(self._word_pieces)

    def split(self, text: str) -> Pieces:
        return self.split_all([text])[0]

    def split_all(self, texts: Sequence[str]) -> list[Pieces]:
        # A blank on either side of each text stands for its [CLS] and its [SEP].
        joined = "".join(f" {text} " for text in texts)
        codes, edges = code_points(joined), np.cumsum([0, *(len(text) + 2 for text in texts)])
        ids, ends = self._look_up(codes), np.arange(1, len(codes) + 1)
        self._split_words(joined, ids, ends)
        ids[edges[:-1]], ids[edges[1:] - 1] = self._ids["[CLS]"], self._ids["[SEP]"]
        starts = np.flatnonzero(ids >= 0)
        ids, ends, breaks, bounds = ids[starts], ends[starts], _breaks(codes[starts]), starts.searchsorted(edges)
        after_space = np.zeros_like(starts)
        after_space[1:] = starts[1:] > ends[:-1]
        after_space[bounds[:-1] + 1] = after_space[bounds[1:] - 1] = 0
        starts[bounds[:-1]] += 1
        ends[bounds[1:] - 1] -= 1
        origins = np.repeat(edges[:-1] + 1, np.diff(bounds))
        columns = ids, starts - origins, ends - origins, after_space, breaks
        return [Pieces(*(column[low:high] for column in columns)) for low, high in pairwise(bounds.tolist())]

    def _normalised(self, text: str) -> str:
        return str(self._normaliser.normalize_str(text.translate(_SPELLINGS)))

    def _look_up(self, codes: NDArray[np.uint32]) -> Ints:
        for code in set(codes[self._table[codes] == _UNSEEN].tolist()):
            read = self._normalised(chr(code))
            special = {"": _IGNORED, " ": _SPACE}.get(read, _IN_WORD if _WORD_CHARACTER.match(read) else None)
            self._table[code] = special or self._ids.get(read, self._ids["[UNK]"])
        return self._table[codes].astype(np.int64)

    def _split_words(self, text: str, ids: Ints, ends: Ints) -> None:
        """Writes each piece of a word at its first character. A character that is ignored does not end a word."""
        read = np.flatnonzero(ids != _IGNORED)
        turns = np.flatnonzero(np.diff(ids[read] == _IN_WORD))
        starts, stops = read[turns[::2] + 1].tolist(), (read[turns[1::2]] + 1).tolist()
        found = [
            (piece, start + low, start + high)
            for start, stop in zip(starts, stops, strict=True)
            for piece, low, high in self._split_word(text[start:stop])
        ]
        if found:
            pieces, firsts, lasts = np.array(found).T
            ids[firsts], ends[firsts] = pieces, lasts

    def _word_pieces(self, word: str) -> list[tuple[int, int, int]]:
        places = [place for place, code in enumerate(map(ord, word)) if self._table[code] == _IN_WORD]
        tokens = self._words.tokenize(self._normalised(word))
        return [(token.id, places[token.offsets[0]], places[token.offsets[1] - 1] + 1) for token in tokens]

    def worth_keeping(self, texts: Iterable[str]) -> list[int]:
        """Ids of a smaller vocabulary: the pieces that `texts` use, ASCII, and GB2312's characters."""
        used = {int(index) for text in texts for index in self.split(text).ids}
        return [index for index, piece in enumerate(self.vocabulary) if index in used or _is_common(piece)]


def _is_common(piece: str) -> bool:
    if piece.isascii():
        return piece in SPECIAL_PIECES or len(piece) == 1 or piece.removeprefix("##").isalnum()
    return len(piece) == 1 and bool(piece.encode("gb2312", errors="ignore"))
