"""Knowledge graphs from Chinese documents, with evidence on every edge."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgbuild.core.errors import KgbuildError

if TYPE_CHECKING:
    from networkx import MultiDiGraph
    from spacy.language import Language
    from spacy.tokens import Doc

    from kgbuild.query.knowledge_graph import KnowledgeGraph
    from kgbuild.query.results import EntityResult

__all__ = ["KgbuildError", "load", "open_graph", "read_entity", "read_graph", "to_displacy", "to_networkx"]


def load(pipeline: str | Path = "medical", *, model: str | Path | None = None, device: str = "auto") -> "Language":
    """A spaCy pipeline that sets `doc.spans["entities"]`, `doc.ents` and `doc._.relations`."""
    from kgbuild.components.language import build_language
    from kgbuild.extraction.pipeline import load_pipeline

    return build_language(load_pipeline(str(pipeline), str(model) if model else None), device)


def read_graph(folder: str | Path = "kg", *, min_score: float | None = None) -> "MultiDiGraph[str]":
    """The graph in an output folder of `kgbuild run`. Nodes are names, and an edge's key is its predicate."""
    from kgbuild.exports import networkx
    from kgbuild.graph.projection import Graph
    from kgbuild.store.store import read_store

    with read_store(Path(folder)) as store:
        return networkx.to_networkx(Graph(store, store.view().at(min_score)))


def open_graph(folder: str | Path = "kg") -> "KnowledgeGraph":
    """The graph in an output folder of `kgbuild run`, for its `entity`, `ask` and `warnings`. Use it in a `with`."""
    from kgbuild.query.knowledge_graph import KnowledgeGraph

    return KnowledgeGraph(Path(folder))


def read_entity(
    name: str, folder: str | Path = "kg", *, min_score: float | None = None, evidence: int | None = None
) -> "EntityResult":
    """One entity's facts with their citations, as `kgbuild show --json` prints them. `evidence` limits each fact's."""
    from kgbuild.query.entity import entity_result, graph_around
    from kgbuild.store.store import read_store

    with read_store(Path(folder)) as store:
        return entity_result(graph_around(store, name, min_score), name, evidence)


def to_networkx(docs: "Iterable[Doc | tuple[Doc, str]]", *, min_score: float | None = None) -> "MultiDiGraph[str]":
    """The graph of labelled Docs, like `read_graph`'s. Evidence names a Doc by the name beside it, or its position."""
    from kgbuild.components.graphs import graph_of
    from kgbuild.exports import networkx

    with graph_of(docs, min_score) as graph:
        return networkx.to_networkx(graph)


def to_displacy(doc: "Doc") -> dict[str, Any]:
    """The Doc's relations, for `displacy.render(..., style="dep", manual=True)`."""
    from kgbuild.components.displacy import arcs

    return arcs(doc)
