"""Marking each relation affirmed, possible or negated."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable

from kgbuild.core.statements import Range
from kgbuild.documents.excerpts import Block, OutlinedText
from kgbuild.extraction.assertion.cues import Cues
from kgbuild.extraction.assertion.scope import Sentence, Verdict, strongest
from kgbuild.extraction.findings import Finding
from kgbuild.text.sentences import split_sentences
from kgbuild.text.spelling import folded


def mark_assertions(outlined: OutlinedText, found: Iterable[Finding], cues: Cues) -> list[Finding]:
    by_block = defaultdict[int, list[Finding]](list)
    for finding in found:
        by_block[bisect_right(outlined.blocks, finding.evidence[0], key=lambda block: block.start) - 1].append(finding)
    text = folded(outlined.text)
    paragraphs = (_Paragraph(text, outlined.blocks[index], own, cues) for index, own in by_block.items())
    return [finding for paragraph in paragraphs for finding in paragraph.marked()]


class _Paragraph:
    def __init__(self, text: str, block: Block, found: list[Finding], cues: Cues) -> None:
        self._text, self._block, self._found, self._cues = text, block, found, cues
        self._ranges = split_sentences(text, block.start, block.end)
        self._read: dict[Range, Sentence] = {}
        self._objects = defaultdict[str, set[Range]](set)
        for finding in found:
            self._objects[finding.predicate].add(finding.object)

    def marked(self) -> list[Finding]:
        """A mere restriction (孕妇禁用…) or a side effect is no evidence either way, and is dropped."""
        return [
            finding._replace(assertion=verdict, evidence=self._with_restriction(finding.evidence))
            for finding in self._found
            if (verdict := self._verdict(finding)) != "restricted"
        ]

    def _verdict(self, finding: Finding) -> Verdict:
        if finding.predicate in self._cues.predicates_never_denied:
            return "affirmed"
        subject = self._text[slice(*finding.subject)]
        prohibitable = finding.object_type not in self._cues.types_never_prohibited
        verdicts: list[Verdict] = []
        if self._holds(finding.subject):
            sentence, start, _ = self._sentence(finding.subject)
            verdicts.append(sentence.about_subject(_shifted(finding.subject, start)))
        # Where the heading is the object, what the sentence says of the subject is all there is.
        name = finding.object if self._holds(finding.object) else finding.subject
        sentence, start, end = self._sentence(name)
        listed = [_shifted(place, start) for place in self._objects[finding.predicate] if start <= place[0] < end]
        verdicts.append(sentence.about_object(_shifted(name, start), subject, prohibitable, sorted(listed)))
        heading = self._heading_above(name)
        if prohibitable and self._cues.any["prohibiting_headings"].search(heading):
            verdicts.append("negated")
        is_side_effect = self._cues.any["side_effects"].search(heading + self._text[start : name[0]])
        if is_side_effect and finding.predicate in self._cues.predicates_never_side_effects:
            return "restricted"
        return strongest(*verdicts)

    def _heading_above(self, name: Range) -> str:
        return next((self._text[start:end] for start, end in reversed(self._block.headings) if end <= name[0]), "")

    def _holds(self, place: Range) -> bool:
        return self._block.start <= place[0] < self._block.end

    def _sentence(self, place: Range) -> tuple[Sentence, int, int]:
        start, end = self._ranges[max(0, bisect_right(self._ranges, place[0], key=lambda found: found[0]) - 1)]
        if (start, end) not in self._read:
            self._read[start, end] = Sentence(self._text[start:end], self._cues)
        return self._read[start, end], start, end

    def _with_restriction(self, evidence: Range) -> Range:
        following = next((found for found in self._ranges if found[0] >= evidence[1]), None)
        return (evidence[0], following[1]) if following and self._sentence(following)[0].only_restricts() else evidence


def _shifted(place: Range, origin: int) -> Range:
    return place[0] - origin, place[1] - origin
