"""A paragraph that forbids a drug for a disease, or blames it for one, does not also offer it as the treatment."""

from collections import defaultdict
from collections.abc import Iterator

from kgbuild.core.meanings import Meanings
from kgbuild.extraction.findings import Finding

# From this score a harm overrules a treatment that scores higher: a wrong treatment costs more than a missing one.
_CREDIBLE_HARM = 0.3


def without_conflicts(text: str, found: list[Finding], meanings: Meanings) -> list[Finding]:
    """Of a treatment and a harm that contradict each other, the treatment is negated, or else the harm is dropped."""
    stated = [finding for finding in found if finding.assertion != "negated"]
    overruled, doubted = set[Finding](), set[Finding]()
    for treatment, harm in _conflicts(text, stated, meanings):
        if harm.score >= min(_CREDIBLE_HARM, treatment.score):
            overruled.add(treatment)
        else:
            doubted.add(harm)
    return [one._replace(assertion="negated") if one in overruled else one for one in found if one not in doubted]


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
