"""The numbers that open headings. Print has more kinds than can be told from a dose in plain text."""

import re

from kgbuild.documents.numbering import Marker, read_marker

DECIMAL = "decimal"
_DECIMAL = re.compile(r"(\d{1,2}(?:\.\d{1,2}){0,4})(?:\s+(?=\S)|(?<=\.\d)(?=[一-鿿]))")
_UNIT = re.compile(
    r"(?i)(?:[mμnk]?(?:g|l|mol|m|u)|iu|mmhg|min|h|d|kcal)\b|[%~～\-/×年月周天日岁倍万毫克片次个型级期例分秒种项名]|小时"
)
_APPENDIX = re.compile(r"附\s*[录件]\s*(\d{1,2})\s+")


def read_number(text: str) -> Marker | None:
    if (match := _DECIMAL.match(text)) and (match[1].count(".") > 1 or not _UNIT.match(text, match.end())):
        return Marker(DECIMAL, int(match[1].rpartition(".")[2]), match.end())
    if match := _APPENDIX.match(text):
        return Marker("章", int(match[1]), match.end())
    return read_marker(text)


def decimal_parts(text: str) -> tuple[int, ...]:
    match = _DECIMAL.match(text)
    return tuple(map(int, match[1].split("."))) if match else ()
