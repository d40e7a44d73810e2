"""A graph's size and a few of its edges. They are kept in the store, as building a large graph takes a while."""

import hashlib
import json
from importlib.metadata import version
from typing import Any, NamedTuple

from kgbuild.graph.projection import Graph
from kgbuild.store.store import Store
from kgbuild.text.spelling import tidy

_EXAMPLES, _LONGEST_QUOTE = 5, 40


class Overview(NamedTuple):
    digest: str
    """Of everything that decides the graph."""
    counts: dict[str, Any]
    examples: list[str]


def overview_of(store: Store, graph: Graph) -> Overview:
    decisive = [version("kgbuild"), store.contents_digest(), vars(graph.view)]
    digest = hashlib.sha256(json.dumps(decisive, default=str).encode()).hexdigest()
    if (kept := store.metadata.get("overview")) and kept["digest"] == digest:
        return Overview(**kept)
    examples = []
    for edge in graph.best_supported(_EXAMPLES, only_affirmed=True):
        best = edge.best_evidence(1)[0]
        quote = tidy(best["text"])
        quote = quote if len(quote) <= _LONGEST_QUOTE else f"{quote[: _LONGEST_QUOTE - 1]}…"
        examples.append(f"{edge.subject} -{edge.predicate}-> {edge.object}  {edge.score:.2f}  {best['doc']}: {quote}")
    return Overview(digest, graph.counts, examples)
