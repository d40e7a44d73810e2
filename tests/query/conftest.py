from pathlib import Path

import pytest

import kgbuild
from kgbuild.documents.formats import read_file
from kgbuild.documents.readers.rows import Fields
from kgbuild.graph.index import keep_indexed
from kgbuild.runs.passages import passages_of
from kgbuild.store.store import open_store
from kgbuild.store.tables import DocumentKey, Reading
from tests.helpers import fill_store


def located(statement, document, passages):
    """The statement, moved to where its quote stands in the document."""
    source, start = statement.source, document.text.index(statement.source["text"])
    place = max(document.text.find(statement.object, start), start)
    passage = next(passage for passage in passages if passage.start <= start < passage.end)
    moved = {"text_span": (start, start + len(source["text"])), "object_span": (place, place + len(statement.object))}
    return statement._replace(source=source | moved | {"section": passage.section})


@pytest.fixture
def library(workspace):
    """Stores Markdown texts, each with statements that quote it, and gives the open graph."""

    def add(documents):
        with open_store(Path("kg")) as store:
            keep_indexed(store)
            for name, (text, *statements) in documents.items():
                workspace.write({name: text})
                (document,) = read_file(Path("corpus", name), Fields())
                passages = list(passages_of(document))
                found = [located(one, document, passages) for one in statements]
                reading = Reading(document.digest(), "test", 0, document.text)
                store.add(DocumentKey(".", name, name), reading, found, passages)
        return graph

    fill_store({})
    with kgbuild.open_graph() as graph:
        yield add
