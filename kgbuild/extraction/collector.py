"""From the pipeline's Docs back to the document: statements whose offsets cut its own text."""

from typing import NamedTuple

from spacy.tokens import Doc

from kgbuild.components.annotations import Finding, findings, notes
from kgbuild.components.spans import entity_mentions
from kgbuild.core.statements import Range, Source, Statement
from kgbuild.documents.document import Document
from kgbuild.documents.excerpts import Excerpt
from kgbuild.extraction.abbreviations import Glossary, definitions
from kgbuild.text.spelling import tidy


class Analysis(NamedTuple):
    """What the pipeline found in one excerpt, with offsets into it."""

    findings: list[Finding]
    abbreviations: list[tuple[Range, Range]]
    dropped_pairs: int


def analysis_of(doc: Doc) -> Analysis:
    return Analysis(
        findings(doc), list(definitions(doc.text, entity_mentions(doc))), notes(doc).get("dropped_pairs", 0)
    )


class StatementCollector:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._glossary = Glossary()
        self._best: dict[tuple[Range, Range, str], Statement] = {}
        self.dropped_pairs = 0

    def add(self, excerpt: Excerpt, analysis: Analysis) -> None:
        prose, text = excerpt.prose, self._document.text

        def name(place: Range) -> str:
            return tidy(prose.text[slice(*place)])

        self.dropped_pairs += analysis.dropped_pairs
        for short, full in analysis.abbreviations:
            self._glossary.define(prose.place(*min(short, full))[0], name(short), name(full))
        for found in analysis.findings:
            subject, obj, evidence = (prose.place(*place) for place in (found.subject, found.object, found.evidence))
            # A paragraph's last words may head the list below it, but not its own earlier sentences.
            titles = [title for title in excerpt.blocks[found.block].headings if title[0] < found.evidence[1]]
            source = Source(
                section=list(map(name, titles)),
                page=self._document.page_at(obj[0] if evidence[0] <= obj[0] else evidence[0]),
                text=text[slice(*evidence)],
                text_span=evidence,
                subject_text=text[slice(*subject)],
                subject_span=subject,
                object_text=text[slice(*obj)],
                object_span=obj,
            )
            names = name(found.subject), name(found.object)
            statement = Statement(
                names[0], found.subject_type, found.predicate, names[1], found.object_type,
                found.score, found.assertion, source, *names,
            )  # fmt: skip
            # The parts of a very long paragraph overlap.
            key = (obj, subject, found.predicate)
            if key not in self._best or statement.score > self._best[key].score:
                self._best[key] = statement

    def statements(self) -> list[Statement]:
        return [
            statement._replace(
                full_subject=self._glossary.expand(statement.subject, subject[0]),
                full_object=self._glossary.expand(statement.object, obj[0]),
            )
            for (obj, subject, _), statement in self._best.items()
        ]
