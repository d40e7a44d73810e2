"""Spans that the model can take for entities, but that mean nothing outside their sentence."""

import re

_STAND_IN = re.compile("[本该此这][类种]?(病|症|品|药物?)|上述.*|患者|病人|症状|药物|药物治疗|治疗|检查")
_NUMBER = re.compile(r"[\d.]+")
_DRUG_AND_DISEASE_TYPES = ("疾病", "药物", "症状")


def is_a_name(name: str, kind: str) -> bool:
    """`name` is in simplified characters."""
    is_cut_in_brackets = sum(map(name.count, "(（")) != sum(map(name.count, ")）"))
    is_a_number = kind in _DRUG_AND_DISEASE_TYPES and _NUMBER.fullmatch(name)
    return not (is_cut_in_brackets or is_a_number or _STAND_IN.fullmatch(name))
