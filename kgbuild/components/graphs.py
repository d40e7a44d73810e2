"""A graph from the user's own Docs, by the same rules as a run's."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from spacy.tokens import Doc

from kgbuild.components.annotations import notes
from kgbuild.components.sentences import blocks
from kgbuild.core.errors import KgbuildError
from kgbuild.documents.document import Document, verbatim
from kgbuild.documents.excerpts import Excerpt
from kgbuild.extraction.collector import StatementCollector, analysis_of
from kgbuild.graph.projection import Graph
from kgbuild.store.store import temporary_store
from kgbuild.store.tables import DocumentKey, Reading
from kgbuild.store.view import View


@contextmanager
def graph_of(docs: Iterable[Doc | tuple[Doc, str]], min_score: float | None) -> Iterator[Graph]:
    threshold = 0.0
    with temporary_store() as store:
        store.add_extractor("", {})
        for number, given in enumerate([docs] if isinstance(docs, Doc) else docs):
            doc, name = (given, str(number)) if isinstance(given, Doc) else (given[0], str(given[1]))
            if "relations" not in notes(doc):
                raise KgbuildError(
                    f"The Doc '{name}' has not been through sef_bert. From a DocBin, it needs store_user_data=True."
                )
            threshold = max(threshold, notes(doc).get("min_score", 0.0))
            collector = StatementCollector(Document(doc.text, []))
            collector.add(Excerpt(verbatim(doc.text, 0), blocks(doc)), analysis_of(doc))
            store.add(DocumentKey("", str(number), name), Reading(str(number), "", 0, ""), collector.statements())
        yield Graph(store, View("docs", threshold).at(min_score))
