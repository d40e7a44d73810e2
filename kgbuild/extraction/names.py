"""Spans that the model can take for entities, but that mean nothing outside their sentence."""

import re
from functools import lru_cache

from kgbuild.core.meanings import TypeRole
from kgbuild.text.spelling import simplified

_STAND_IN = re.compile("[本该此这][类种]?(病|症|品|药物?)|上述.*|患者|病人|症状|综合征|药物(治疗)?|治疗|检查")
_NUMBER = re.compile(r"[\d.．]+")
_LOOSE_END = re.compile("^[、，,；;。：:～~的或]|[、，,；;。：:～~或]$|(?<!目)的$")
_MODIFIER = re.compile(
    "(?:亚?急|慢|良|恶|[原继特]发|[非不]?完全|先天|获得)性|[轻中重][度型症]|普通|[长中短速]效|[\\dⅠ-ⅫIV一二三四五]+[a-cA-C]?型"
)
_INSIDE_A_NUMBER = re.compile(r"(?<=\d)\.?\d|(?<=\d\.)\d")
_REST_OF_A_DOSE = re.compile(r"(?<=\d)(?:[～~]\d|[mμ]?g(?![A-Za-z])|万)")
_ALONE_IN_BRACKETS = re.compile(r"(?<=[一-鿿][(（])[一-鿿][)）]")


@lru_cache(maxsize=4096)
def is_a_name(name: str) -> bool:
    """`name` is in simplified characters."""
    is_cut_in_brackets = sum(map(name.count, "(（")) != sum(map(name.count, ")）"))
    is_empty = _NUMBER.fullmatch(name) or _STAND_IN.fullmatch(name)
    return not (is_cut_in_brackets or is_empty or _LOOSE_END.search(name))


@lru_cache(maxsize=4096)
def is_a_modifier(name: str, role: TypeRole | None) -> bool:
    """Such as 恶性 or Ⅰ型. It makes sense in its sentence, but as a node it would join unrelated diseases."""
    return role in ("disease", "drug", "symptom") and bool(_MODIFIER.fullmatch(simplified(name)))


def is_a_fragment(text: str, start: int, end: int, role: TypeRole | None) -> bool:
    """Whether the span cuts something in two, as 青霉素G2 does in 青霉素G240万U, and 龙 in 泼尼松（龙）."""
    if role == "drug" and (_REST_OF_A_DOSE.match(text, end) or _ALONE_IN_BRACKETS.match(text, start)):
        return True
    return role in ("drug", "dose") and bool(_INSIDE_A_NUMBER.match(text, start) or _INSIDE_A_NUMBER.match(text, end))
