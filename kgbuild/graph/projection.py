"""Statements as a graph. Names become nodes on the way out, so aliases, scores and verdicts need no new inference.

The graph is read from SQLite's tables, and is never held in memory. For a view that is not the store's own they are
temporary, and belong to the store's connection: finish with one graph before you use another.
"""

import json
import sys
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from kgbuild.core.statements import Edge, Node
from kgbuild.graph.codes import Coder
from kgbuild.graph.edges import DENIED, IN_GRAPH, REJECTED, read_edges
from kgbuild.graph.index import IndexState, open_index
from kgbuild.graph.lookups import Lookup, keys_under
from kgbuild.graph.nodes import read_nodes
from kgbuild.graph.review.rulings import Rulings
from kgbuild.graph.tables import BEST_FIRST, TRIPLE
from kgbuild.store.stated import Statements
from kgbuild.store.store import Store
from kgbuild.store.transactions import Connection
from kgbuild.store.view import View

_REMOVED_NODES = """
    SELECT id FROM removed WHERE revision > ?1 AND NOT is_edge
    UNION ALL SELECT id FROM nodes WHERE revision > ?1 AND NOT linked
"""
_REMOVED_EDGES = f"""
    SELECT id FROM removed WHERE revision > ?1 AND is_edge
    UNION ALL SELECT id FROM edges WHERE revision > ?1 AND NOT {IN_GRAPH}
"""
_CHANGED_SUBJECTS = """
    SELECT subject_key FROM edges WHERE revision > ?1
    UNION ALL SELECT subject_key FROM removed WHERE revision > ?1 AND is_edge
"""


class Changes(NamedTuple):
    nodes: list[Node]
    """New or changed, like `edges`."""
    edges: list[Edge]
    removed_nodes: set[str]
    """Ids that are not in the graph now. Some of them may never have been."""
    removed_edges: set[str]


class Graph:
    def __init__(self, store: Store, view: View, around: Collection[str] | None = None) -> None:
        """With `around`, which holds names, only their nodes and edges, and their products', are sure to be whole."""
        self.store, self.view = store, view
        self._around = None if around is None else set(map(view.key, around))

    @cached_property
    def _state(self) -> IndexState | None:
        """The tables are made ready when the graph is first asked about."""
        return open_index(self.store, self.view, self._around)

    @cached_property
    def db(self) -> Connection:
        """The store's connection, with the tables of graph/tables.py showing this graph."""
        self._state  # noqa: B018
        return self.store.connection

    @cached_property
    def rulings(self) -> Rulings:
        """What the verdicts make of each triple."""
        return Rulings(Statements(self.db, self.view))

    @cached_property
    def coder(self) -> Coder:
        self._state  # noqa: B018
        return Coder(self.store, self.view)

    @property
    def revision(self) -> str:
        """For a later `changes_since`."""
        return f"{self._state.id}:{self._state.revision}" if self._state else ""

    def _number_of(self, revision: str) -> int | None:
        """None if the tables were made afresh since, or one of the two graphs had another score."""
        index_id, _, number = revision.partition(":")
        is_earlier = self._state and index_id == self._state.id and int(number) <= self._state.revision
        return int(number) if is_earlier else None

    def subjects_changed_since(self, revision: str) -> list[str] | None:
        """The keys, in order, of those with an edge that came, changed or went. None if that cannot be told."""
        since = self._number_of(revision)
        return None if since is None else sorted({key for (key,) in self.db.execute(_CHANGED_SUBJECTS, (since,))})

    def changes_since(self, revision: str, most_edges: int = sys.maxsize) -> Changes | None:
        """None if they cannot be told, or are too many."""
        since = self._number_of(revision)
        if (
            since is None
            or self.db.execute(f"SELECT count(*) FROM ({_CHANGED_SUBJECTS})", (since,)).fetchone()[0] > most_edges
        ):
            return None
        # As subqueries, or SQLite would read the whole table in its order.
        nodes = list(read_nodes(self.db, "linked AND key IN (SELECT key FROM nodes WHERE revision > ?)", since))
        edges = list(
            read_edges(self.db, f"{IN_GRAPH} AND rowid IN (SELECT rowid FROM edges WHERE revision > ?)", since)
        )
        removed_nodes, removed_edges = (
            {its_id for (its_id,) in self.db.execute(query, (since,))} - {item.id for item in present}
            for query, present in ((_REMOVED_NODES, nodes), (_REMOVED_EDGES, edges))
        )
        return Changes(nodes, edges, removed_nodes, removed_edges)

    def nodes(self, among: Collection[str] | None = None) -> Iterator[Node]:
        """`among` holds ids."""
        if among is None:
            return read_nodes(self.db, "linked")
        return read_nodes(self.db, "linked AND id IN (SELECT value FROM json_each(?))", json.dumps(list(among)))

    def node_named(self, name: str) -> Node | None:
        """Also a name that only denied or rejected statements have. That is no node of the graph, and has no types."""
        return self.node_at(self.view.key(name))

    def node_at(self, key: str) -> Node | None:
        return next(read_nodes(self.db, "key = ?", key), None)

    def degrees(self) -> Counter[str]:
        """Each node's number of edges, by its id."""
        rows = self.db.execute(f"SELECT subject_id, object_id FROM edges WHERE {IN_GRAPH}")
        return Counter(end for ends in rows for end in ends)

    def products_of(self, name: str) -> list[Node]:
        """The drugs whose names are this one with a dosage form or a salt. The name itself need not be a node."""
        return self.products_at(self.view.key(name))

    def products_at(self, key: str) -> list[Node]:
        keys = keys_under(self.db, self.view, Lookup.INGREDIENT, key)
        return sorted(filter(None, map(self.node_at, keys)), key=lambda node: node.name)

    def edges(self) -> Iterator[Edge]:
        return read_edges(self.db, IN_GRAPH)

    def edges_from(self, subject_key: str) -> Iterator[Edge]:
        return read_edges(self.db, f"{IN_GRAPH} AND subject_key = ?", subject_key)

    def edge_at(self, *keys: str) -> Edge | None:
        """By the subject's key, the predicate and the object's key. Not a denied or rejected one."""
        return next(read_edges(self.db, f"{IN_GRAPH} AND ({TRIPLE}) = (?, ?, ?)", *keys), None)

    def edges_with(self, predicate: str) -> Iterator[Edge]:
        return read_edges(self.db, f"{IN_GRAPH} AND predicate = ?", predicate)

    def denied(self) -> Iterator[Edge]:
        return read_edges(self.db, DENIED)

    def reviewed(self) -> Iterator[Edge]:
        """Rejected ones too."""
        return read_edges(self.db, "review NOT NULL")

    def edges_of(self, name: str) -> Iterator[Edge]:
        """Denied and rejected ones too."""
        touching = "SELECT rowid FROM edges WHERE subject_key = ?1 OR object_key = ?1"
        return read_edges(self.db, f"rowid IN ({touching})", self.view.key(name))

    def best_supported(self, count: int, only_affirmed: bool = False) -> Iterator[Edge]:
        """Those that a person accepted come before all others."""
        kept = f"{IN_GRAPH} AND assertion = 'affirmed' AND NOT is_added" if only_affirmed else IN_GRAPH
        return read_edges(
            self.db, f"rowid IN (SELECT rowid FROM edges WHERE {kept} ORDER BY {BEST_FIRST} LIMIT ?)", count
        )

    @cached_property
    def counts(self) -> dict[str, Any]:
        def count(rows: str) -> int:
            return int(self.db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])

        by_predicate = f"SELECT predicate, count(*) FROM edges WHERE {IN_GRAPH} GROUP BY 1 ORDER BY 2 DESC, 1"
        predicates = dict(self.db.execute(by_predicate))
        return {
            "nodes": count("nodes WHERE linked"),
            "edges": sum(predicates.values()),
            "denied": count(f"edges WHERE {DENIED}"),
            "accepted": count(f"edges WHERE review NOT NULL AND {IN_GRAPH}"),
            "rejected": count(f"edges WHERE {REJECTED}"),
            **({"coded": count("nodes WHERE linked AND codes != '[]'")} if self.view.codes else {}),
            "predicates": predicates,
        }
