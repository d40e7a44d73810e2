"""Abbreviations that a document defines: 急性淋巴细胞白血病（ALL）, or 急性上呼吸道感染（简称上感）."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kgbuild.model.candidates import Mention
from kgbuild.records import Range
from kgbuild.spelling import folded, identity

_BRACKETED = re.compile(r"\s*\(([^()\n]{2,120})\)")
_CALLED = re.compile(r"(?:以下|下文|英文)?(?:简称|缩写)[为作]?\s*:?[“\"]?([^\s,;。()“”\"、是]{2,12})")
_LATIN = re.compile(r"[A-Za-z0-9α-ωⅠ-Ⅻ\-/+Ａ-Ｚａ-ｚ０-９]{2,12}")
_MIN_SCORE = 0.25


def definitions(text: str, entities: Sequence[Mention]) -> Iterator[tuple[Range, Range]]:
    """Each short form with its full name. Both must be entities of one type, which rules out 肺炎（CT）."""
    plain = folded(text)
    at = {(mention.start, mention.end): mention for mention in entities}
    ending = defaultdict[int, list[Mention]](list)
    for mention in entities:
        if mention.score >= _MIN_SCORE:
            ending[mention.end].append(mention)
    for end, leading in ending.items():
        first = max(leading, key=lambda mention: mention.score)
        for place, is_declared in _other_names(text, plain, end):
            second = at.get(place)
            alike = second is not None and not set(first.types).isdisjoint(second.types)
            ahead, behind = text[first.start : first.end], text[slice(*place)]
            if is_declared or (alike and _is_short_form(behind) and not _is_short_form(ahead)):
                yield place, (first.start, first.end)
            elif alike and _is_short_form(ahead) and re.search("[一-鿿]{2}", behind):
                yield (first.start, first.end), place


def _other_names(text: str, plain: str, end: int) -> Iterator[tuple[Range, bool]]:
    """What stands in brackets after a name, and whether the text itself calls it an abbreviation."""
    if bracketed := _BRACKETED.match(plain, end):
        parts = list(re.compile(r"[^,;\s](?:[^,;]*[^,;\s])?").finditer(plain, *bracketed.span(1)))
        # In 抗生素（PG，AMP） and 心衰（如CHF） the brackets hold examples.
        if sum(_is_short_form(text[slice(*part.span())]) for part in parts) <= 1:
            for part in parts:
                called = _CALLED.match(plain, *part.span())
                yield called.span(1) if called else part.span(), bool(called)
    elif called := _CALLED.match(plain, end + plain.startswith(",", end)):
        if not re.match("[一-鿿]", plain[called.end() : called.end() + 1].replace("是", "")) and len(called[1]) <= 6:
            yield called.span(1), True


def _is_short_form(name: str) -> bool:
    return bool(_LATIN.fullmatch(name)) and sum(map(str.isupper, name)) >= 2


class Glossary:
    """One document's definitions. Where it gives a short form two meanings, the last one before a use holds."""

    def __init__(self) -> None:
        self._meanings = defaultdict[str, list[tuple[int, str]]](list)

    def define(self, offset: int, short: str, full: str) -> None:
        self._meanings[identity(short)].append((offset, full))

    def expand(self, name: str, offset: int) -> str:
        meanings = sorted(self._meanings.get(identity(name), ()))
        if before := bisect_right(meanings, offset, key=lambda meaning: meaning[0]):
            return meanings[before - 1][1]
        return meanings[0][1] if len({identity(full) for _, full in meanings}) == 1 else name
