"""From the findings in excerpts to a document's statements, whose offsets cut its own text."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from kgbuild.core.meanings import Meanings
from kgbuild.core.statements import Qualifier, Range, Source, Statement
from kgbuild.documents.document import Document, Prose
from kgbuild.extraction.findings import Analysis, Finding
from kgbuild.extraction.glossary import Glossary
from kgbuild.extraction.names import is_a_modifier
from kgbuild.extraction.shared_words import FullNames, full_names
from kgbuild.text.spelling import identity, tidy


class StatementCollector:
    def __init__(self, document: Document, meanings: Meanings) -> None:
        self._document, self._meanings = document, meanings
        self._glossary = Glossary(len(document.text), meanings)
        self._synonyms = meanings.predicates_with("names")
        self._best: dict[tuple[Range, Range, str, tuple[str, str]], Statement] = {}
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
            span, written = quoted(place)
            found: Qualifier = {"kind": kind, "text": written, "span": span}
            return found if written == name(place) else {**found, "words": name(place)}

        @cache
        def completed(place: Range, kind: str) -> FullNames:
            role = self._meanings.type(kind).role
            found = None if role in ("dose", "measure") else full_names(prose.text, place)
            # A lone 胃 is no disease, but it can be where one lies.
            return found if found and (found.names or role) else FullNames(place, [name(place)])

        def named(found: Finding) -> Iterator[tuple[Finding, tuple[str, str]]]:
            """Once for each full name that it stands for. Two lists may pair off in order, so they stay as written."""
            subject, obj = completed(found.subject, found.subject_type), completed(found.object, found.object_type)
            if min(len(subject.names), len(obj.names)) > 1 or found.predicate in self._synonyms:
                yield found, (name(found.subject), name(found.object))
            else:
                whole = found._replace(subject=subject.place, object=obj.place)
                yield from ((whole, (tidy(one), tidy(other))) for one, other in product(subject.names, obj.names))

        self.dropped_pairs += analysis.dropped_pairs
        for short, full, types in analysis.abbreviations:
            self._glossary.define(prose.place(*min(short, full))[0], name(short), name(full), types)
        for found, names in (own for one in analysis.findings for own in named(one)):
            (subject, subject_text), (obj, object_text) = quoted(found.subject), quoted(found.object)
            # The parts of a very long paragraph overlap.
            key = (obj, subject, found.predicate, names)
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
            for (obj, subject, *_), statement in self._best.items()
        )
        return [one for one in expanded if not (one.predicate in self._synonyms and _is_false_synonym(one))]


def _is_false_synonym(statement: Statement) -> bool:
    """The model can take an abbreviation for a synonym of the heading, though the document defines it otherwise."""
    if identity(statement.full_subject) == identity(statement.full_object):
        return False
    names = (statement.subject, statement.full_subject), (statement.object, statement.full_object)
    return any(name.isascii() and name != full for name, full in names)
