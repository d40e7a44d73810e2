"""From the findings in excerpts to a document's statements, whose offsets cut its own text."""

from functools import cache

from kgbuild.core.meanings import Meanings
from kgbuild.core.statements import Qualifier, Range, Source, Statement
from kgbuild.documents.document import Document, Prose
from kgbuild.extraction.findings import Analysis
from kgbuild.extraction.glossary import Glossary
from kgbuild.extraction.names import is_a_modifier
from kgbuild.text.spelling import identity, tidy


class StatementCollector:
    def __init__(self, document: Document, meanings: Meanings) -> None:
        self._document, self._meanings = document, meanings
        self._glossary = Glossary(len(document.text), meanings)
        self._best: dict[tuple[Range, Range, str], Statement] = {}
        self.dropped_pairs = 0

    def add(self, prose: Prose, analysis: Analysis) -> None:
        """`prose` is the text that was analysed."""
        text = self._document.text

        # Many findings share a name, a sentence or a section.
        @cache
        def name(place: Range) -> str:
            return tidy(prose.text[place[0] : place[1]])

        @cache
        def quoted(place: Range) -> tuple[Range, str]:
            start, end = prose.place(*place)
            return (start, end), text[start:end]

        @cache
        def titles(section: tuple[Range, ...]) -> list[str]:
            return list(map(name, section))

        def qualifier(kind: str, place: Range) -> Qualifier:
            span, words = quoted(place)
            return {"kind": kind, "text": words, "span": span}

        self.dropped_pairs += analysis.dropped_pairs
        for short, full, types in analysis.abbreviations:
            self._glossary.define(prose.place(*min(short, full))[0], name(short), name(full), types)
        for found in analysis.findings:
            (subject, subject_text), (obj, object_text) = quoted(found.subject), quoted(found.object)
            # The parts of a very long paragraph overlap.
            key = (obj, subject, found.predicate)
            if key in self._best and found.score <= self._best[key].score:
                continue
            evidence, evidence_text = quoted(found.evidence)
            source: Source = {
                "section": titles(found.section),
                "page": self._document.page_at(max(obj[0], evidence[0])),
                "text": evidence_text,
                "text_span": evidence,
                "subject_text": subject_text,
                "subject_span": subject,
                "object_text": object_text,
                "object_span": obj,
            }
            if found.qualifiers:
                source["qualifiers"] = [qualifier(one.kind, one.place) for one in found.qualifiers]
            names = name(found.subject), name(found.object)
            roles = self._meanings.type(found.subject_type).role, self._meanings.type(found.object_type).role
            if any(map(is_a_modifier, names, roles)):
                continue
            self._best[key] = Statement(
                names[0], found.subject_type, found.predicate, names[1], found.object_type,
                found.score, found.assertion, source, *names,
            )  # fmt: skip

    def statements(self) -> list[Statement]:
        expand = cache(self._glossary.expand)
        expanded = (
            Statement(
                *statement[:-2],
                expand(statement.subject, statement.subject_type, subject[0]),
                expand(statement.object, statement.object_type, obj[0]),
            )
            for (obj, subject, _), statement in self._best.items()
        )
        synonyms = self._meanings.predicates_with("names")
        return [one for one in expanded if not (one.predicate in synonyms and _is_false_synonym(one))]


def _is_false_synonym(statement: Statement) -> bool:
    """The model can take an abbreviation for a synonym of the heading, though the document defines it otherwise."""
    if identity(statement.full_subject) == identity(statement.full_object):
        return False
    names = (statement.subject, statement.full_subject), (statement.object, statement.full_object)
    return any(name.isascii() and name != full for name, full in names)
