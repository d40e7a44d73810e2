"""A ban that is limited to some patients, beside a treatment in the same paragraph. The sentences are model-written."""

import re

import pytest

from kgbuild.core.meanings import bundled_meanings
from kgbuild.extraction.assertion.conflicts import without_conflicts
from kgbuild.extraction.findings import Finding, FoundQualifier


def treatment_in(text, limit, own_limit=None, kind="when"):
    """The treatment has the drug's first mention, and the ban its last."""

    def places(words):
        return [match.span() for match in re.finditer(words, text)]

    own = (FoundQualifier("when", places(own_limit)[0], 0.9),) if own_limit else ()
    limits, drugs, whole = (FoundQualifier(kind, places(limit)[-1], 0.9),), places("吗啡"), (0, len(text))
    treatment = Finding((0, 2), "疾病", "药物治疗", drugs[0], "药物", 0.9, whole, qualifiers=own)
    ban = Finding(drugs[-1], "药物", "禁忌", (0, 2), "疾病", 0.9, whole, qualifiers=limits)
    *kept, last = without_conflicts(text, [treatment, ban], bundled_meanings())
    assert last == ban
    return kept[0].assertion if kept else None


@pytest.mark.parametrize(
    ("text", "own_limit", "expected"),
    [
        ("心衰可用吗啡。妊娠者禁用吗啡。", None, "affirmed"),
        ("心衰可用吗啡,但妊娠者禁用。", None, "affirmed"),
        ("心衰可用吗啡(妊娠者禁用)。", None, "affirmed"),
        ("心衰急性期可用吗啡,妊娠者禁用。", "急性期", "affirmed"),
        ("心衰妊娠者可用吗啡。妊娠者禁用吗啡。", "妊娠", "negated"),
        ("心衰合并妊娠时,禁用吗啡。", None, None),
        ("心衰:吗啡禁用于妊娠者。", None, None),
    ],
)
def test_a_ban_for_other_patients_leaves_a_treatment_that_is_offered(text, own_limit, expected):
    assert treatment_in(text, "妊娠", own_limit) == expected


def test_a_grade_limits_no_ban():
    assert treatment_in("心衰可用吗啡。吗啡属相对禁忌。", "相对禁忌", kind="grade") == "negated"
