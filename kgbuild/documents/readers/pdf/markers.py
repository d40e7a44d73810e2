"""The numbers that open headings. Print has more kinds than can be told from a dose in plain text."""

import re

from kgbuild.documents.outline.numbering import Marker, read_marker

DECIMAL = "decimal"
_DECIMAL = re.compile(r"(\d{1,2}(?:\.\d{1,2}){0,4})(?:\s+(?=\S)|(?:(?<=\.\d)|(?<=\.\d\d))(?=[一-鿿]))")
_UNIT = re.compile(
    r"(?i)(?:[mμnk]?(?:g|l|mol|m|u)|iu|mmhg|min|h|d|kcal)\b|[%~～\-/×年月周天日岁倍万毫克片次个型级期例分秒种项名]|小时"
)
# Titles that only begin like a unit.
_NO_UNIT = re.compile(
    "年[龄度轻长]|月经|周[围期]|天[然疱]|日[常间]|万古|倍他|克[罗雷]|片剂|次[要级]|个[体人案性]|期待|分[类型期级层析子布娩泌离诊度]"
    "|种[类植族]|项目|名[词称]|[DL]-"
)
# Without a number, 附件 may be the organs.
_APPENDIX = re.compile(r"附\s*(?:[录件]\s*(?:\d{1,2}|[A-Z一二三四五六七八九十])|录)[\s:：]+(?=[^。，,；]+$)")


def read_number(text: str) -> Marker | None:
    if (match := _DECIMAL.match(text)) and (match[1].count(".") > 1 or not _is_unit(text[match.end() :])):
        return Marker(DECIMAL, int(match[1].rpartition(".")[2]), match.end())
    if match := _APPENDIX.match(text):
        return Marker("章", 0, match.end())
    return read_marker(text)


def opens_appendix(text: str) -> bool:
    return bool(_APPENDIX.match(text))


def _is_unit(text: str) -> bool:
    return bool(_UNIT.match(text)) and not _NO_UNIT.match(text)


def decimal_parts(text: str) -> tuple[int, ...]:
    match = _DECIMAL.match(text)
    return tuple(map(int, match[1].split("."))) if match else ()
