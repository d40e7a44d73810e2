"""Reading a few of a node's edges, at a cost that does not grow with their number."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kgbuild.core.statements import Edge
from kgbuild.graph.edges import REJECTED, read_edges
from kgbuild.graph.projection import Graph
from kgbuild.graph.tables import TRIPLE

ENDS = ("subject_key", "object_key")


class Bundle(NamedTuple):
    """The edges that have one predicate, and one node at the same end."""

    key: str
    end: str
    predicate: str


def bundles_of(graph: Graph, key: str) -> Iterator[Bundle]:
    for end in ENDS:
        # From one predicate to the next through the index. DISTINCT could read all that lies between them.
        following, predicate = f"SELECT min(predicate) FROM edges WHERE {end} = ? AND predicate > ?", ""
        while predicate := graph.db.execute(following, (key, predicate)).fetchone()[0]:
            yield Bundle(key, end, predicate)


def best_edges(graph: Graph, bundle: Bundle, limit: int) -> Iterator[Edge]:
    """The best-supported. Denied ones too, but no rejected ones."""
    chosen = f"{bundle.end} = ? AND predicate = ? AND NOT {REJECTED}"
    best = f"SELECT rowid FROM edges WHERE {chosen} ORDER BY support DESC, score DESC LIMIT ?"
    return read_edges(graph.db, f"rowid IN ({best})", bundle.key, bundle.predicate, limit)


def count_edges(graph: Graph, bundle: Bundle) -> int:
    query = f"SELECT count(*) FROM edges WHERE {bundle.end} = ? AND predicate = ?"
    return int(graph.db.execute(query, (bundle.key, bundle.predicate)).fetchone()[0])


def edges_at(graph: Graph, triples: Iterable[tuple[str, str, str]]) -> Iterator[Edge]:
    """By their keys. Denied ones too, but no rejected ones."""
    for triple in triples:
        yield from read_edges(graph.db, f"({TRIPLE}) = (?, ?, ?) AND NOT {REJECTED}", *triple)
