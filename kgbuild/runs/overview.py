"""A graph's size and a few of its edges. They are kept in the store, as building a large graph takes a while."""

import hashlib
import json
from dataclasses import asdict
from importlib.metadata import version
from typing import Any, NamedTuple

from kgbuild.core.files import file_digest
from kgbuild.core.qualifiers import worded_fact, worded_triple
from kgbuild.core.settings import names_file
from kgbuild.graph.projection import Graph
from kgbuild.store.store import Store
from kgbuild.text.spelling import tidy

_EXAMPLES, _MOST_WAYS, _LONGEST_QUOTE = 5, 2, 40


class Overview(NamedTuple):
    digest: str
    """Of everything that decides the graph."""
    counts: dict[str, Any]
    examples: list[str]


def counts_of(store: Store, graph: Graph) -> dict[str, Any]:
    kept = _kept(store, _digest(store, graph))
    return kept.counts if kept else graph.counts


def overview_of(store: Store, graph: Graph) -> Overview:
    digest = _digest(store, graph)
    if kept := _kept(store, digest):
        return kept
    examples = []
    for edge in graph.best_supported(_EXAMPLES, only_affirmed=True):
        best = edge.best_evidence(1)[0]
        quote = tidy(best["text"])
        quote = quote if len(quote) <= _LONGEST_QUOTE else f"{quote[: _LONGEST_QUOTE - 1]}…"
        fact = worded_triple(edge.subject, edge.predicate, edge.object, worded_fact(edge, _MOST_WAYS))
        examples.append(f"{fact}  {edge.score:.2f}  {best['doc']}: {quote}")
    return Overview(digest, graph.counts, examples)


def _digest(store: Store, graph: Graph) -> str:
    decisive = [version("kgbuild"), store.contents_digest(), asdict(graph.view), file_digest(names_file("rewrites"))]
    return hashlib.sha256(json.dumps(decisive, default=str).encode()).hexdigest()


def _kept(store: Store, digest: str) -> Overview | None:
    kept = store.metadata.get("overview")
    return Overview(**kept) if kept and kept["digest"] == digest else None
