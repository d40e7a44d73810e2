"""The marks that open a heading or an item in Chinese text: 第二节, 一、, （一）, 1., 【治疗】."""

import re
from typing import NamedTuple

from kgbuild.text.spelling import folded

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
        "1.1.1": r"\d{1,2}\.\d{1,2}\.(\d{1,2})\.?(?=\s|[一-鿿])",
        "1.1": rf"\d{{1,2}}\.(\d{{1,2}})\.?(?=\s*{_WORD})",
        "1.": r"(\d{1,2})(?:[.、](?!\d)|\.(?=\d型))",
        "1": rf"(\d{{1,2}})(?=\s+{_WORD})",
        "(1)": r"\((\d{1,2})\)",
        "1)": r"(\d{1,2})\)",
        "【】": r"()[【〖](?=[^】〗]{1,30}[】〗])",
    }.items()
}


class Marker(NamedTuple):
    style: str
    number: int
    """0 for a style that has none."""
    length: int


def read_marker(text: str) -> Marker | None:
    opening = folded(text[:40])
    for style, pattern in _STYLES.items():
        if match := pattern.match(opening):
            return Marker(style, _number(match[1]), match.end())
    return None


def _number(written: str) -> int:
    if written.isdecimal():
        return int(written)
    total = digit = 0
    for character in written:
        if character in _DIGITS:
            digit = _DIGITS.index(character)
        else:
            total, digit = total + (digit or 1) * (10 if character == "十" else 100), 0
    return total + digit
