"""Bytes to text."""

import codecs

import chardet

from kgbuild.core.errors import KgbuildError, UnreadableFile

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "gb18030", "big5", "utf-16"]
# What Windows writes under these names.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}
# chardet's confidence is low for any short text, so under _CERTAIN its lead over the runner-up counts too.
_LEAST_CONFIDENCE, _CERTAIN = 0.01, 0.25
# It errs with a wide lead only on a few characters, which a table of five rows is past.
_CLOSEST_RIVAL, _CLOSEST_RIVAL_OF_FEW, _FEW_BYTES = 0.75, 0.2, 18
_ASCII = bytes(range(128))
_REMEDY = "name its encoding with --encoding, such as gbk or big5, or save it as UTF-8"


def checked_encoding(name: str) -> str:
    """Python's name for the encoding that the user named."""
    try:
        b"".decode(name)
        "a".encode(name)
    except (LookupError, ValueError) as error:
        raise KgbuildError(f"There is no encoding '{name}'. Give one such as gbk, big5 or utf-8.") from error
    codec = codecs.lookup(name).name
    return _SUPERSETS.get(codec, codec)


def decode(data: bytes, encoding: str | None = None) -> str:
    """`encoding` is for a file that leaves room for doubt: one that is plainly UTF-8 is read as that."""
    best, *rivals = chardet.detect_all(
        data,
        ignore_threshold=True,
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
        max_bytes=len(data) + 1,
    )
    chosen, confidence = best["encoding"], best["confidence"]
    closest = _CLOSEST_RIVAL if len(data.translate(None, _ASCII)) > _FEW_BYTES else _CLOSEST_RIVAL_OF_FEW
    if encoding and (chosen is None or confidence < _CERTAIN):
        chosen = checked_encoding(encoding)
    elif chosen is None:
        raise UnreadableFile(f"it is binary, damaged, or not in UTF-8, GB18030, Big5 or UTF-16; {_REMEDY}")
    elif confidence < _LEAST_CONFIDENCE or (
        confidence < _CERTAIN and any(rival["confidence"] > closest * confidence for rival in rivals)
    ):
        raise UnreadableFile(f"its encoding cannot be told for sure; {_REMEDY}")
    try:
        text = data.decode(chosen).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise UnreadableFile(f"byte {error.start} is not valid {chosen}; {_REMEDY}") from error
    # Big5 is detected as Hong Kong's, whose codec reads the ～ of 2～3 as a sign of mathematics. cp950 lacks its hanzi.
    return text.replace("∼", "～") if chosen == "big5hkscs" else text
