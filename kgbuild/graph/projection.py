"""Statements to a graph. Names become nodes on the way out, so aliases, scores and verdicts need no new inference.

The work is done in SQLite's temporary tables, so the graph is never held in memory. They belong to the store's
connection: finish with one graph before you use another.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Collection, Container, Iterator
from functools import cached_property
from typing import Any

from kgbuild.core.statements import Edge, Node
from kgbuild.graph.codes import Coder
from kgbuild.graph.counts import count_graph
from kgbuild.graph.edges import DENIED, IN_GRAPH, fill_edges, read_edges
from kgbuild.graph.names import fill_names
from kgbuild.graph.nodes import fill_nodes
from kgbuild.graph.products import possible_products, products_by_ingredient
from kgbuild.graph.selection import select_statements
from kgbuild.graph.verdicts import Triple, fill_verdicts, in_force, with_full_names
from kgbuild.store.store import Store
from kgbuild.store.verdicts import Verdict, verdict_history
from kgbuild.store.view import View

_NODES = "SELECT key, id, name, types, aliases FROM nodes"


class Graph:
    def __init__(self, store: Store, view: View, around: Collection[str] | None = None) -> None:
        """With `around`, which holds names, only their nodes and edges, and their products', are complete."""
        self.store, self.view = store, view
        self._around = None if around is None else set(map(view.key, around))
        self.coder = Coder(store, view)

    @cached_property
    def _named(self) -> sqlite3.Connection:
        fill_names(self.store.connection, self.view)
        return self.store.connection

    @cached_property
    def _verdicts(self) -> dict[Triple, Verdict]:
        return in_force(with_full_names(self._named, verdict_history(self.store), self.view), self.view)

    @cached_property
    def _selected(self) -> sqlite3.Connection:
        db = self._named
        fill_verdicts(db, self._verdicts, self.view)
        if self._around:
            self._around = self._around.union(*(possible_products(db, self.view, key) for key in self._around))
        select_statements(db, self.view.min_score, self._around)
        return db

    @cached_property
    def _db(self) -> sqlite3.Connection:
        """The graph is built when it is first asked about."""
        db = self._selected
        fill_nodes(db, self.view.name)
        fill_edges(db, self._verdicts, self.coder, self.view.meanings, self._around)
        return db

    def nodes(self, among: Container[str] | None = None) -> Iterator[Node]:
        """`among` holds ids."""
        return (node for node in self._nodes("linked") if among is None or node.id in among)

    def node_named(self, name: str) -> Node | None:
        """Also a name that only denied or rejected statements have. That is no node of the graph, and has no types."""
        return next(self._nodes("key = ?", self.view.key(name)), None)

    def degrees(self) -> Counter[str]:
        """Each node's number of edges, by its id."""
        return Counter(
            end
            for ends in self._db.execute(f"SELECT subject_id, object_id FROM edges WHERE {IN_GRAPH}")
            for end in ends
        )

    def edges_with(self, predicate: str) -> Iterator[Edge]:
        return read_edges(self._db, f"{IN_GRAPH} AND predicate = ?", predicate)

    def products_of(self, name: str) -> list[Node]:
        """The drugs whose names are this one with a dosage form or a salt. The name itself need not be a node."""
        return self._products.get(self.view.key(name), [])

    @cached_property
    def _products(self) -> dict[str, list[Node]]:
        nodes = self.nodes() if self._around is None else self._nodes("linked AND key IN counted")
        return products_by_ingredient(nodes, self.view)

    def _nodes(self, condition: str, *values: str) -> Iterator[Node]:
        for key, node_id, name, types, aliases in self._db.execute(f"{_NODES} WHERE {condition}", values):
            yield Node(node_id, name, json.loads(types), json.loads(aliases), self.coder.codes_of(key))

    def edges(self) -> Iterator[Edge]:
        return read_edges(self._db, IN_GRAPH)

    def denied(self) -> Iterator[Edge]:
        return read_edges(self._db, DENIED)

    def reviewed(self) -> Iterator[Edge]:
        """Rejected ones too."""
        return read_edges(self._db, "review NOT NULL")

    def edges_of(self, node_id: str) -> Iterator[Edge]:
        """Denied and rejected ones too."""
        return read_edges(self._db, "? IN (subject_id, object_id)", node_id)

    def best_supported(self, count: int, only_affirmed: bool = False) -> Iterator[Edge]:
        """Those that a person accepted come before all others."""
        kept = f"{IN_GRAPH} AND assertion = 'affirmed' AND NOT is_added" if only_affirmed else IN_GRAPH
        best = f"SELECT rowid FROM edges WHERE {kept} ORDER BY review IS NULL, support DESC, score DESC, rowid LIMIT ?"
        return read_edges(self._db, f"rowid IN ({best})", count)

    @cached_property
    def counts(self) -> dict[str, Any]:
        return count_graph(self._selected, self._verdicts, self.coder if self.view.codes else None)
