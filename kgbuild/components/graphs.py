"""A graph from the user's own Docs, by the same rules as a run's."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from spacy.tokens import Doc

from kgbuild.components.annotations import Annotations
from kgbuild.components.spans import entities_of
from kgbuild.core.errors import KgbuildError
from kgbuild.core.meanings import meanings_from
from kgbuild.documents.document import Document, verbatim
from kgbuild.extraction.abbreviations import definitions
from kgbuild.extraction.collector import StatementCollector
from kgbuild.extraction.findings import Analysis
from kgbuild.graph.projection import Graph
from kgbuild.store.store import temporary_store
from kgbuild.store.tables import DocumentKey, Reading
from kgbuild.store.view import View


@contextmanager
def graph_of(docs: Iterable[Doc | tuple[Doc, str]], min_score: float | None) -> Iterator[Graph]:
    threshold, meanings = 0.0, dict[str, Any]()
    with temporary_store() as store:
        store.add_extractor("", {})
        for number, given in enumerate([docs] if isinstance(docs, Doc) else docs):
            doc, name = (given, str(number)) if isinstance(given, Doc) else (given[0], str(given[1]))
            annotations = Annotations(doc)
            text = annotations.text
            if not annotations.is_labelled:
                raise KgbuildError(
                    f"The Doc '{name}' has not been through sef_bert. From a DocBin, it needs store_user_data=True."
                )
            threshold, meanings = max(threshold, annotations.min_score), annotations.own_meanings
            collector = StatementCollector(Document(text, []), meanings_from(meanings))
            abbreviations = list(definitions(text, entities_of(annotations)))
            collector.add(verbatim(text, 0), Analysis(annotations.findings(), abbreviations, 0))
            store.add(DocumentKey("", str(number), name), Reading(str(number), "", 0, ""), collector.statements())
        yield Graph(store, View("docs", threshold, own_meanings=meanings).at(min_score))
