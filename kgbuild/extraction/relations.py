"""From the links in a passage to findings in its text."""

from collections.abc import Iterable, Iterator

from kgbuild.core.statements import Range
from kgbuild.extraction.findings import Finding
from kgbuild.extraction.names import is_a_name
from kgbuild.extraction.passages import Passage
from kgbuild.model.decoding import Link
from kgbuild.text.sentences import split_sentences

_DENIED = 0.5


def findings_in(text: str, passage: Passage, links: Iterable[Link]) -> Iterator[Finding]:
    sentences = split_sentences(text, passage.window.start, passage.window.end)
    for link in links:
        subject, obj = passage.place(link.subject), passage.place(link.object)
        # What lies wholly in the headings was stated by the last of them, which is read as a passage too.
        if not subject or not obj or max(subject, obj)[0] < passage.window.start:
            continue
        if not (is_a_name(link.subject.name, link.subject_type) and is_a_name(link.object.name, link.object_type)):
            continue
        evidence = _stating(sentences, subject, obj)
        section = tuple(title for title in passage.section if title[0] < evidence[1])
        yield Finding(
            subject, link.subject_type, link.predicate, obj, link.object_type, link.score, evidence, section,
            "negated" if link.denial >= _DENIED else "affirmed",
        )  # fmt: skip


def best_of_repeats(found: Iterable[Finding]) -> list[Finding]:
    """In the order of their objects. Passages overlap, so one relation can be found twice."""
    best = {(f.object, f.subject, f.predicate): f for f in sorted(found, key=lambda finding: finding.score)}
    return [best[key] for key in sorted(best)]


def _stating(sentences: list[Range], *mentions: Range) -> Range:
    """From the first to the last sentence that holds one of the mentions."""
    holding = [(start, end) for start, end in sentences if any(low < end and start < high for low, high in mentions)]
    return holding[0][0], holding[-1][1]
