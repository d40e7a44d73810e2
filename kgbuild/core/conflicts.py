"""Predicates that contradict a treatment: a drug that is forbidden for a disease, or causes it, does not treat it."""

from typing import NamedTuple


class Opposite(NamedTuple):
    predicate: str
    is_reversed: bool
    """Whether it runs from the drug to the disease, the other way round from a treatment."""


_HARMS = (
    Opposite("禁忌", is_reversed=True),
    Opposite("不良反应", is_reversed=True),
    Opposite("病因", is_reversed=False),
    Opposite("高危因素", is_reversed=False),
)

OPPOSED: dict[str, tuple[Opposite, ...]] = {"药物治疗": _HARMS, "化疗": _HARMS, "预防": _HARMS}
"""By each predicate that leads from a disease to its treatment."""
