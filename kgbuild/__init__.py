"""Knowledge graphs from Chinese documents, with evidence on every edge."""

from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild.errors import KgbuildError

if TYPE_CHECKING:
    from networkx import MultiDiGraph
    from spacy.language import Language

__all__ = ["KgbuildError", "load", "read_graph"]


def load(pipeline: str | Path = "medical", *, model: str | Path | None = None, device: str = "auto") -> "Language":
    """A spaCy pipeline that sets `doc.spans["entities"]`, `doc.ents` and `doc._.relations`."""
    from kgbuild.pipeline import load_pipeline

    return load_pipeline(str(pipeline), str(model) if model else None).build(device)


def read_graph(folder: str | Path = "kg", *, min_score: float | None = None) -> "MultiDiGraph[str]":
    """The graph in an output folder of `kgbuild run`. Nodes are names, and an edge's key is its predicate."""
    from kgbuild.graph.store import open_store
    from kgbuild.sinks.networkx import to_networkx

    with open_store(Path(folder)) as store:
        return to_networkx(store.graph(store.view().at(min_score)))
