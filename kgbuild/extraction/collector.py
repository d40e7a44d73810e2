"""From the findings in excerpts to a document's statements, whose offsets cut its own text."""

from kgbuild.core.statements import Range, Source, Statement
from kgbuild.documents.document import Document, Prose
from kgbuild.extraction.abbreviations import Glossary
from kgbuild.extraction.findings import Analysis
from kgbuild.text.spelling import tidy


class StatementCollector:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._glossary = Glossary()
        self._best: dict[tuple[Range, Range, str], Statement] = {}
        self.dropped_pairs = 0

    def add(self, prose: Prose, analysis: Analysis) -> None:
        """`prose` is the text that was analysed."""
        text = self._document.text

        def name(place: Range) -> str:
            return tidy(prose.text[slice(*place)])

        self.dropped_pairs += analysis.dropped_pairs
        for short, full in analysis.abbreviations:
            self._glossary.define(prose.place(*min(short, full))[0], name(short), name(full))
        for found in analysis.findings:
            subject, obj, evidence = (prose.place(*place) for place in (found.subject, found.object, found.evidence))
            source = Source(
                section=list(map(name, found.section)),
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
