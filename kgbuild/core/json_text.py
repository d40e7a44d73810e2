"""Writing JSON on one line, and the one way to read JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from kgbuild.core.errors import UnreadableFile

LINE_END = re.compile(r"\r\n|\r|\n")
# Files joined by `cat` have byte-order marks inside.
_BETWEEN_RECORDS = re.compile(r"[\s\ufeff,\[\]]*")
# Legal in JSON, but `splitlines` breaks at the first three, and XML forbids the others.
_TROUBLESOME = re.compile("[\x85\u2028\u2029\ufffe\uffff]")
_encode = json.JSONEncoder(ensure_ascii=False).encode


def to_json(value: Any) -> str:
    """On one line, with Chinese left readable."""
    return _TROUBLESOME.sub(lambda match: f"\\u{ord(match[0]):04x}", _encode(value))


def json_records(text: str) -> Iterator[tuple[int, Any]]:
    """Each record with the number of the line that it starts on, whether they stand one a line or in a list."""
    decoder, line, start, end = json.JSONDecoder(strict=False), 1, 0, 0
    while (gap := _BETWEEN_RECORDS.match(text, end)) and gap.end() < len(text):
        line, start = line + len(LINE_END.findall(text, start, gap.end())), gap.end()
        try:
            record, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise UnreadableFile(f"line {line} is not JSON ({error.msg}); each line must hold one object") from error
        yield line, record
