"""A paragraph that forbids a drug for a disease, or blames it for one, does not also offer it as the treatment."""

import re
from collections import defaultdict
from collections.abc import Iterator

from kgbuild.core.meanings import Meanings
from kgbuild.core.qualifiers import contradicts
from kgbuild.core.statements import Way
from kgbuild.extraction.findings import Finding

# From this score a harm overrules a treatment that scores higher: a wrong treatment costs more than a missing one.
_CREDIBLE_HARM = 0.3
_CLAUSE_END = re.compile("[,;。(]")


def without_conflicts(text: str, found: list[Finding], meanings: Meanings) -> list[Finding]:
    """Of a treatment and a harm that contradict each other, the treatment is negated, or else the harm is dropped.

    A harm that is limited to other patients contradicts nothing. But a drug that is named only for that harm is no
    treatment, and none is denied either: 重症者禁用吗啡 says nothing of the others.
    """
    stated = [finding for finding in found if finding.assertion != "negated"]
    overruled, dropped = set[Finding](), set[Finding]()
    for treatment, harm in _conflicts(text, stated, meanings):
        is_credible = harm.score >= min(_CREDIBLE_HARM, treatment.score)
        if not contradicts(_way(text, harm), [_way(text, treatment)], meanings):
            if is_credible and not _is_offered_apart(text, treatment, harm, meanings):
                dropped.add(treatment)
        elif is_credible:
            overruled.add(treatment)
        else:
            dropped.add(harm)
    dropped -= overruled
    return [one._replace(assertion="negated") if one in overruled else one for one in found if one not in dropped]


def _way(text: str, finding: Finding) -> Way:
    way: Way = {}
    for qualifier in finding.qualifiers:
        way.setdefault(qualifier.kind, []).append(text[slice(*qualifier.place)])
    return way


def _is_offered_apart(text: str, treatment: Finding, harm: Finding, meanings: Meanings) -> bool:
    """The drug is named twice, or in a clause before the limit, as in 可用吗啡，但重症者禁用."""
    if treatment.object not in (harm.subject, harm.object):
        return True
    last_limit = max(one.place[0] for one in harm.qualifiers if one.kind in meanings.conditions)
    return bool(_CLAUSE_END.search(text, treatment.object[1], last_limit))


def _conflicts(text: str, stated: list[Finding], meanings: Meanings) -> Iterator[tuple[Finding, Finding]]:
    by_predicate = defaultdict[str, list[Finding]](list)
    for finding in stated:
        by_predicate[finding.predicate].append(finding)

    def names(finding: Finding) -> tuple[str, str]:
        return text[slice(*finding.subject)], text[slice(*finding.object)]

    memberships = (finding for finding in stated if meanings.predicate(finding.predicate).role == "classifies")
    classes = {names(finding) for finding in memberships if finding.score >= _CREDIBLE_HARM}
    for treatment in stated:
        disease, drug = names(treatment)
        for opposite in meanings.opposites.get(treatment.predicate, ()):
            for harm in by_predicate[opposite.predicate] if opposite.disputes else ():
                harmed, culprit = names(harm)[:: -1 if opposite.is_reversed else 1]
                # What is forbidden in 哮喘 is forbidden in 支气管哮喘, and so are the members of a forbidden class.
                if harmed in disease and (drug in culprit or (drug, culprit) in classes):
                    yield treatment, harm
