"""Abbreviations that a document defines: 急性淋巴细胞白血病（ALL）, or 急性上呼吸道感染（简称上感）."""

import re
from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kgbuild.core.statements import Range
from kgbuild.model.candidates import Mention
from kgbuild.text.spelling import folded, identity

_BRACKETED = re.compile(r"\s*\(([^()\n]{2,120})\)")
_CALLED = re.compile(r"(?:以下|下文|英文)?(?:简称|缩写)[为作]?\s*:?[“\"]?([^\s,;。()“”\"、是]{2,12})")
_LATIN = re.compile(r"[A-Za-z0-9α-ωⅠ-Ⅻ\-/+Ａ-Ｚａ-ｚ０-９]{2,12}")
_HANZI = re.compile("[一-鿿]")
_MIN_SCORE = 0.25
# With no bracket to end it, more than this is the rest of the sentence.
_LONGEST_UNBRACKETED = 6


def definitions(text: str, entities: Sequence[Mention]) -> Iterator[tuple[Range, Range]]:
    """Each short or English form with its full name. Both must be entities of one type, which rules out 肺炎（CT）."""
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
            if _is_short_form(ahead):
                if alike and _HANZI.search(behind) and not is_declared:
                    yield (first.start, first.end), place
            # In 支气管哮喘（bronchial asthma，简称哮喘） both belong to the Chinese name, not one to the other.
            elif _HANZI.search(ahead) and (is_declared or (alike and (_is_short_form(behind) or _is_english(behind)))):
                yield place, (first.start, first.end)


def _other_names(text: str, plain: str, end: int) -> Iterator[tuple[Range, bool]]:
    """What stands in brackets after a name, and whether the text itself calls it an abbreviation."""
    if bracketed := _BRACKETED.match(plain, end):
        parts = list(re.compile(r"[^,;\s](?:[^,;]*[^,;\s])?").finditer(plain, *bracketed.span(1)))
        # In 抗生素（PG，AMP） and 心衰（如CHF） the brackets hold examples.
        if sum(_is_short_form(text[slice(*part.span())]) for part in parts) <= 1:
            for part in parts:
                called = _CALLED.match(plain, *part.span())
                yield called.span(1) if called else part.span(), bool(called)
    elif (called := _CALLED.match(plain, end + plain.startswith(",", end))) and len(called[1]) <= _LONGEST_UNBRACKETED:
        yield called.span(1), True


def _is_short_form(name: str) -> bool:
    return bool(_LATIN.fullmatch(name)) and sum(map(str.isupper, name)) >= 2


def _is_english(name: str) -> bool:
    return name.isascii() and bool(re.search("[a-z]{5}", name))


class Glossary:
    """One document's definitions. Where it gives a short form two meanings, the last one before a use holds."""

    def __init__(self) -> None:
        self._meanings = defaultdict[str, list[tuple[int, str]]](list)

    def define(self, offset: int, short: str, full: str) -> None:
        insort(self._meanings[identity(short)], (offset, full))

    def expand(self, name: str, offset: int) -> str:
        meanings = self._meanings.get(identity(name), [])
        if before := bisect_right(meanings, offset, key=lambda meaning: meaning[0]):
            return meanings[before - 1][1]
        return meanings[0][1] if len({identity(full) for _, full in meanings}) == 1 else name
