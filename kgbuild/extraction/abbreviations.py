"""Short names that a text defines: 急性淋巴细胞白血病（ALL）, or 甲状腺功能亢进症（hyperthyroidism），简称甲亢."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kgbuild.core.statements import Range
from kgbuild.extraction.findings import Definition
from kgbuild.extraction.names import is_a_name
from kgbuild.extraction.short_forms import can_stand_for, is_english, is_short_form, shared_share
from kgbuild.model.candidates import Mention
from kgbuild.text.spelling import folded

_MIN_SCORE = 0.25
# Nothing further from a name than this can be part of its definition.
_REACH = 160
_MAY_DEFINE = re.compile(r"[(（]|[简簡縮缩全][称稱写寫]|下[称稱]")
_HANZI = re.compile("[一-鿿]")
_BRACKETED = re.compile(r"\s*\(([^()\n]{2,120})\)")
_PART = re.compile(r"[^,;\s](?:[^,;]*[^,;\s])?")
_CALLED = re.compile(
    r"\s*,?\s*(?:(?:以下|下文|本文|本指南|英文|中文|通常|一般|临床上?|习惯上|[又亦也常可现均被中])*(?:简称|缩写|简写)|(?:以下|下文|下)称)"
    r"[为作]?\s*:?\s*"
)
_SHORT_NAME = re.compile(r"[“\"「]?([^\s,;:。()“”\"「」、或是]{2,12})[”\"」]?")
_OR = re.compile("、|或者?")
_IN_FULL = re.compile(r"\s*[,(]?\s*(?:(?P<said>(?:其|中文)?全称[为是]?:?)|[是为即])\s*")
_OF = re.compile("的(?:英文)?(?:简称|缩写)")


class _Entities:
    def __init__(self, mentions: Sequence[Mention]) -> None:
        self.at = {(mention.start, mention.end): mention for mention in mentions}
        self.ending, self.starting = defaultdict[int, list[Mention]](list), defaultdict[int, list[Mention]](list)
        for mention in sorted(mentions, key=lambda mention: -mention.score):
            if mention.score >= _MIN_SCORE:
                self.ending[mention.end].append(mention)
                self.starting[mention.start].append(mention)


def definitions(text: str, mentions: Sequence[Mention]) -> Iterator[Definition]:
    """Each short or English form with its full name."""
    if not _MAY_DEFINE.search(text):
        return
    plain, entities = folded(text), _Entities(mentions)
    for end in sorted(entities.ending):
        if _MAY_DEFINE.search(text, end, end + _REACH):
            yield from _in_brackets(text, plain, end, entities)
            yield from _declared(plain, end, entities)
            yield from _spelt_out(plain, end, entities)


def _in_brackets(text: str, plain: str, end: int, entities: _Entities) -> Iterator[Definition]:
    """With no word such as 简称, both names must be entities of one type, which rules out 肺炎（CT）."""
    if not (bracketed := _BRACKETED.match(plain, end)):
        return
    parts = [part.span() for part in _PART.finditer(plain, *bracketed.span(1))]
    # In 抗生素（PG，AMP） the brackets hold examples.
    if sum(is_short_form(text[slice(*part)]) for part in parts) > 1:
        return
    first = entities.ending[end][0]
    for second in filter(None, map(entities.at.get, parts)):
        if set(first.types).isdisjoint(second.types):
            continue
        # In 支气管哮喘（bronchial asthma，BA） both belong to the Chinese name, not one to the other.
        short, full = (first, second) if is_short_form(text[first.start : end]) else (second, first)
        name, meaning = text[short.start : short.end], text[full.start : full.end]
        is_other_name = is_short_form(name) or is_english(name) or _is_clipped(name, meaning)
        before = plain[max(0, full.start - 2) : full.start] if full is first else ""
        if is_other_name and _HANZI.search(meaning) and can_stand_for(name, meaning, before):
            yield Definition(short.place, full.place, full.types)


def _is_clipped(short: str, full: str) -> bool:
    """As 房颤 is of 心房颤动. Not a mere part, as 肺炎 is of 支原体肺炎: that names something wider."""
    remaining = iter(full)
    return 1 < len(short) <= len(full) * 0.6 and short not in full and all(one in remaining for one in short)


def _declared(plain: str, end: int, entities: _Entities) -> Iterator[Definition]:
    """After 简称 and the like, in the brackets behind a name or after them."""
    bracketed = _BRACKETED.match(plain, end)
    starts = [part.start() for part in _PART.finditer(plain, *bracketed.span(1))] if bracketed else []
    for start in (*starts, bracketed.end() if bracketed else end):
        for place in _called(plain, start, entities.ending[end], entities, is_enclosed=start in starts):
            short = plain[slice(*place)]
            full = max(entities.ending[end], key=lambda mention: shared_share(short, plain[mention.start : end]))
            meaning = plain[full.start : end]
            is_shorter = len(short) < len(meaning) or not _HANZI.search(short)
            if is_shorter and _HANZI.search(meaning) and is_a_name(meaning) and is_a_name(short):
                yield Definition(place, full.place, full.types)


def _called(plain: str, start: int, fulls: list[Mention], entities: _Entities, is_enclosed: bool) -> Iterator[Range]:
    """The short names in 简称COPD、慢阻肺."""
    longest = plain[min(full.start for full in fulls) : fulls[0].end]
    link = _CALLED.match(plain, start)
    while link and (word := _SHORT_NAME.match(plain, link.end())):
        place = word.span(1)
        if not is_enclosed and word.end() == place[1]:
            # No bracket or quotation mark ends it, so it may run on into the sentence: 简称甲亢指….
            ends = [place[1], *(mention.end for mention in entities.starting.get(place[0], ()))]
            fitting = [end for end in ends if end <= place[1] and _fits(plain[place[0] : end], longest)]
            if not fitting:
                return
            place = place[0], max(fitting)
        yield place
        link = _OR.match(plain, word.end()) if place == word.span(1) else None


def _fits(short: str, full: str) -> bool:
    return (
        short.isascii()
        or (shared_share(short, full) > 0.6 and short[-1] in full)
        or (len(short) == 2 and short[0] in full)
    )


def _spelt_out(plain: str, end: int, entities: _Entities) -> Iterator[Definition]:
    """The short name comes first: 甲亢是甲状腺功能亢进症的简称, or 甲亢，全称甲状腺功能亢进症."""
    if link := _IN_FULL.match(plain, end):
        short = entities.ending[end][0]
        fulls = [full for full in entities.starting.get(link.end(), ()) if link["said"] or _OF.match(plain, full.end)]
        if fulls and _HANZI.search(plain, fulls[0].start, fulls[0].end):
            yield Definition(short.place, fulls[0].place, fulls[0].types)
