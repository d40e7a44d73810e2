"""The marks that open a heading or an item in Chinese text: 第二节, 一、, （一）, 1., 【治疗】."""

import re
from functools import lru_cache
from typing import NamedTuple

from kgbuild.text.spelling import folded

CHAPTERS = ("篇", "章", "节")
SECTIONS = (*CHAPTERS, "一、", "(一)", "1", "1.1", "1.1.1", "1.1.1.1", "1.1.1.1.1")
"""The styles that number sections. The others as often number the items of a list."""

_DIGITS = "零一二三四五六七八九"
_HANZI = "[零一二三四五六七八九十百]{1,5}"
# Before a unit, 2.5 is a dose and no section number.
_WORD = "(?![年月周天日岁倍万毫克片次个型级期例]|小时|分钟)[一-鿿]"
# 二、一级预防 is a heading, but 二、三级预防 names two degrees in a row.
_BEFORE_ANOTHER_DEGREE = "(?!(?<=一、)二|(?<=二、)三|(?<=三、)四)(?=[一二三四][级期度型线][^,。;]*$)"
_STYLES = {
    style: re.compile(pattern + r"\s*")
    for style, pattern in {
        "篇": rf"第\s*({_HANZI}|\d{{1,3}})\s*(?:篇|部分|卷)",
        "章": rf"第\s*({_HANZI}|\d{{1,3}})\s*章",
        "节": rf"第\s*({_HANZI}|\d{{1,3}})\s*节",
        "一、": rf"({_HANZI})[、.](?:(?![一二三四五六七八九十][、级期度型线])|{_BEFORE_ANOTHER_DEGREE})",
        "(一)": rf"\(({_HANZI})\)、?",
        "1.1.1": r"(\d{1,2}\.\d{1,2}\.\d{1,2})\.?(?=\s|[一-鿿])",
        "1.1": rf"(\d{{1,2}}\.\d{{1,2}})\.?(?=\s*{_WORD})",
        "1.": r"(\d{1,2})(?:、(?!\d)|\.(?!\d| \d+\s*(?:mm|μmol|kg))|\.(?=\d型))",
        "1": rf"(\d{{1,2}})(?=\s+{_WORD})",
        "(1)": r"\((\d{1,2})\)",
        "1)": r"(\d{1,2})\)",
        "a.": r"([a-h])[.、](?=\s*[一-鿿])",
        "【】": r"()[【〖](?=[^】〗]{1,30}[】〗])",
    }.items()
}
_DECIMAL = re.compile(r"((?!0\d)\d{1,2}(?:\.\d{1,2}){0,4})(?:\s+(?=\S)|(?:(?<=\.\d)|(?<=\.\d\d))(?=[一-鿿]))")
_UNIT = re.compile(
    r"(?i)(?:[mμnk]?(?:g|l|mol|m|u)|iu|mmhg|min|h|d|kcal)\b|[%~～\-/×年月周天日岁倍万毫克片次个型级期例分秒种项名]|小时"
)
# Titles that only begin like a unit.
_NO_UNIT = re.compile(
    "年[龄度轻长]|月经|周[围期]|天[然疱]|日[常间]|万古|倍他|克[罗雷隆]|片剂|次[要级]|个[体人案性]|期待|分[类型期级层析子布娩泌离诊度]"
    "|种[类植族]|项目|名[词称]|[DL]-"
)
# Without a number, 附件 may be the organs.
_APPENDIX = re.compile(
    r"附\s*(?:[录件]\s*(?:\d{1,2}(?:\.\d)?|[A-Z一二三四五六七八九十])[.、]?+|录(?=[\s:：]))[\s:：]*(?=[^。，,；:：.\d\s][^。，,；]*$|(?<=\s)\d[^。，,；]+$)"
)
_AFTER_ALL = 1000


class Marker(NamedTuple):
    style: str
    numbers: tuple[int, ...]
    """Several for 2.1.3, and none for a style that has none."""
    length: int


def read_marker(text: str) -> Marker | None:
    """A mark that can be nothing else, even in a line of plain text."""
    return _marker_in(text[:40])


@lru_cache(maxsize=20_000)
def _marker_in(opening: str) -> Marker | None:
    """Most steps of reading ask about every line."""
    opening = folded(opening)
    for style, pattern in _STYLES.items():
        if match := pattern.match(opening):
            return Marker(style, _numbers(match[1]), match.end())
    return None


def read_number(text: str) -> Marker | None:
    """Also one that needs another sign of a heading, as the 3 of 3 COPD might be a count."""
    if (match := _DECIMAL.match(text)) and (match[1].count(".") > 1 or not _is_unit(text[match.end() :])):
        numbers = _numbers(match[1])
        return Marker(".".join("1" * len(numbers)), numbers, match.end())
    if match := _APPENDIX.match(text):
        return Marker("章", (_AFTER_ALL,), match.end())
    return read_marker(text)


def opens_appendix(text: str) -> bool:
    return bool(_APPENDIX.match(text))


def _is_unit(text: str) -> bool:
    return bool(_UNIT.match(text)) and not _NO_UNIT.match(text)


def _numbers(written: str) -> tuple[int, ...]:
    return tuple(_number(part) for part in written.split(".") if part)


def _number(written: str) -> int:
    if written.isdecimal():
        return int(written)
    if written.isascii():
        return ord(written) - ord("a") + 1
    total = digit = 0
    for character in written:
        if character in _DIGITS:
            digit = _DIGITS.index(character)
        else:
            total, digit = total + (digit or 1) * (10 if character == "十" else 100), 0
    return total + digit
