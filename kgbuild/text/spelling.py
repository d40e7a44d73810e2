"""The ways in which one name can be written."""

import re
import unicodedata
from functools import cache

from opencc import OpenCC

# Control and zero-width characters, less the tab and the line ends.
INVISIBLE = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff"
_INVISIBLE = re.compile(f"[{INVISIBLE}]")


@cache
def _converter() -> OpenCC:
    return OpenCC("t2s")


class _Simplified(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        converted = _converter().convert(character) if unicodedata.category(character) == "Lo" else character
        self[code] = converted if len(converted) == 1 else character
        return self[code]


_SIMPLIFIED = _Simplified()
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LOWER = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz")
# Not NFKC, which would make 10⁹ and 109 one name.
_LOOKALIKES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2160, 0x2180)} | {
    ord(mark): plain for marks, plain in (("‘’′", "'"), ("‐‑–—−", "-")) for mark in marks
}


class _Folded(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = _SIMPLIFIED[code].translate(_NARROW).translate(_LOWER)
        return self[code]


_FOLDED = _Folded()


def simplified(text: str) -> str:
    """Traditional characters made simplified, one for one, so that offsets hold."""
    return text.translate(_SIMPLIFIED)


def half_width(text: str) -> str:
    return text.translate(_NARROW)


def folded(text: str) -> str:
    """Simplified, half-width and with a to z in lower case, one character for one."""
    return text.translate(_FOLDED)


def tidy(name: str) -> str:
    return " ".join(_INVISIBLE.sub("", name).split())


def identity(name: str) -> str:
    """Equal for names that differ only in script, width, letter case or spacing."""
    return folded(tidy(name)).translate(_LOOKALIKES).casefold().replace(" ", "")
