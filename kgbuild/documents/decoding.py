"""Bytes to text."""

import chardet

from kgbuild.core.errors import UnreadableFile

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "gb18030", "big5", "utf-16"]


def decode(data: bytes) -> str:
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        raise UnreadableFile("it is binary, or text in another encoding than UTF-8, GB18030, Big5 or UTF-16")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise UnreadableFile(f"byte {error.start} is not valid {encoding}; save the file again as UTF-8") from error
