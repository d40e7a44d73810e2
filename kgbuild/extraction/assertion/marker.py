"""The second line of defence: cue rules mark each relation affirmed, possible or negated.

The model's denial output has already marked some as negated. No rule takes that back. Where it sees no sign of a
denial, only a prohibition can overrule it.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable

from kgbuild.core.meanings import WARNS, Meanings
from kgbuild.core.statements import Range
from kgbuild.documents.excerpts import Block, OutlinedText
from kgbuild.extraction.assertion.conflicts import without_conflicts
from kgbuild.extraction.assertion.cues import Cues
from kgbuild.extraction.assertion.scope import Sentence, Verdict, strongest
from kgbuild.extraction.findings import Finding
from kgbuild.text.sentences import next_sentence, split_sentences
from kgbuild.text.spelling import folded


def mark_assertions(source: OutlinedText, found: Iterable[Finding], cues: Cues, meanings: Meanings) -> list[Finding]:
    by_block = defaultdict[int, list[Finding]](list)
    for finding in found:
        by_block[bisect_right(source.blocks, finding.evidence[0], key=lambda block: block.start) - 1].append(finding)
    text = folded(source.text)
    paragraphs = (_Paragraph(text, source.blocks[index], own, cues, meanings) for index, own in by_block.items())
    return [finding for paragraph in paragraphs for finding in without_conflicts(text, paragraph.marked(), meanings)]


class _Paragraph:
    def __init__(self, text: str, block: Block, found: list[Finding], cues: Cues, meanings: Meanings) -> None:
        self._text, self._block, self._found, self._cues, self._meanings = text, block, found, cues, meanings
        self._ranges = _to_full_stops(text, split_sentences(text, block.start, block.end))
        self._read: dict[Range, Sentence] = {}
        self._titles = tuple(text[start:end] for start, end in reversed(block.headings))
        self._titles_end = max((end for _, end in block.headings), default=0)
        self._said_by_title: dict[str, Verdict | None] = {}
        self._objects = defaultdict[str, set[Range]](set)
        for finding in found:
            self._objects[finding.predicate].add(finding.object)

    def marked(self) -> list[Finding]:
        """What is no evidence either way is dropped."""
        widened = {evidence: self._with_restriction(evidence) for evidence in {one.evidence for one in self._found}}
        marked = []
        for finding in self._found:
            verdict, evidence = self._verdict(finding), widened[finding.evidence]
            if verdict == "restricted":
                # 孕妇禁用卡托普利 is an exception for 高血压. Without its 孕妇, it would deny far too much.
                verdict = "negated" if self._is_conditional(finding) else "unrelated"
            if verdict == finding.assertion and evidence == finding.evidence:
                marked.append(finding)
            elif verdict != "unrelated":
                marked.append(finding._replace(assertion=verdict, evidence=evidence))
        return marked

    def _verdict(self, finding: Finding) -> Verdict:
        cues, role = self._cues, self._meanings.predicate(finding.predicate).role
        if role in ("names", "classifies") or finding.predicate in cues.predicates_never_denied:
            return finding.assertion
        is_warning = role in WARNS or finding.predicate in cues.warning_predicates
        prohibitable = not is_warning and finding.object_type not in cues.types_never_prohibited
        # Where the heading is the object, what the sentence says of the subject is all there is.
        name = finding.object if self._holds(finding.object) else finding.subject
        sentence, start, end = self._sentence(name)
        if self._text.endswith("?", start, end):
            return "unrelated"
        verdict: Verdict = "affirmed"
        if sentence.has_cues:
            subject, alike = self._text[slice(*finding.subject)], self._objects[finding.predicate]
            listed = sorted(_shifted(place, start) for place in alike if start <= place[0] < end)
            verdict = sentence.about_object(
                _shifted(name, start), subject, prohibitable, listed, finding.is_surely_stated
            )
        if is_warning:
            return strongest(finding.assertion, verdict if verdict == "negated" else "affirmed")
        verdicts = [finding.assertion, verdict]
        if self._holds(finding.subject) and not finding.is_surely_stated:
            verdicts.append(self._by_subject(finding, prohibitable))
        if prohibitable:
            by_headings = self._by_headings(self._is_of_a_drug(finding), self._titles_above(name))
            if by_headings != "affirmed" and not sentence.recommends(_shifted(name, start)):
                verdicts.append(by_headings)
        return strongest(*verdicts)

    def _by_subject(self, finding: Finding, prohibitable: bool) -> Verdict:
        sentence, start, _ = self._sentence(finding.subject)
        if not sentence.has_cues:
            return "affirmed"
        subject = _shifted(finding.subject, start)
        is_in_vain = prohibitable and finding.object < finding.subject and sentence.is_in_vain_for(subject)
        return "negated" if is_in_vain else sentence.about_subject(subject)

    def _titles_above(self, name: Range) -> tuple[str, ...]:
        """The nearest first."""
        if name[0] >= self._titles_end:
            return self._titles
        return tuple(self._text[start:end] for start, end in reversed(self._block.headings) if end <= name[0])

    def _by_headings(self, is_drug: bool, titles: tuple[str, ...]) -> Verdict:
        """The nearest heading that forbids or recommends decides. From further up, only a drug is forbidden."""
        for title in titles if is_drug else titles[:1]:
            if title not in self._said_by_title:
                self._said_by_title[title] = _said_by(title, self._cues)
            if verdict := self._said_by_title[title]:
                return verdict
        return "affirmed"

    def _is_conditional(self, finding: Finding) -> bool:
        return any(qualifier.kind in self._meanings.conditions for qualifier in finding.qualifiers)

    def _is_of_a_drug(self, finding: Finding) -> bool:
        return self._meanings.type(finding.object_type).role == "drug" or finding.object_type in self._cues.drug_types

    def _holds(self, place: Range) -> bool:
        return self._block.start <= place[0] < self._block.end

    def _sentence(self, place: Range) -> tuple[Sentence, int, int]:
        start, end = self._ranges[max(0, bisect_right(self._ranges, place[0], key=lambda found: found[0]) - 1)]
        if (start, end) not in self._read:
            self._read[start, end] = Sentence(self._text[start:end], self._cues)
        return self._read[start, end], start, end

    def _with_restriction(self, evidence: Range) -> Range:
        """孕妇禁用。 belongs to the evidence of the sentence before."""
        following = next_sentence(self._text, evidence[1], self._block.end)
        if not following or not self._cues.may_restrict.search(self._text, *following):
            return evidence
        if following not in self._read:
            self._read[following] = Sentence(self._text[slice(*following)], self._cues)
        return (evidence[0], following[1]) if self._read[following].only_restricts() else evidence


def _said_by(title: str, cues: Cues) -> Verdict | None:
    if cues.any["prohibiting_headings"].search(title):
        return "restricted" if cues.any["patient_groups"].search(title) else "negated"
    return "affirmed" if cues.any["recommending_headings"].search(title) else None


def _to_full_stops(text: str, sentences: list[Range]) -> list[Range]:
    """A semicolon can stand inside a list of forbidden drugs, so the rules read on past it."""
    joined: list[Range] = []
    for start, end in sentences:
        if joined and text[joined[-1][1] - 1] == ";":
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _shifted(place: Range, origin: int) -> Range:
    return place[0] - origin, place[1] - origin
