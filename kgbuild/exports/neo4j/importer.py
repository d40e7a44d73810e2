"""CSV files for `neo4j-admin database import`, holding just what a load over Bolt would write."""

import os
import shlex
import subprocess
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from kgbuild.exports.fields import Kind
from kgbuild.exports.neo4j import layout
from kgbuild.exports.neo4j.places import aliases_by_name, as_loaded
from kgbuild.exports.targets import Target
from kgbuild.graph.projection import Graph
from kgbuild.store.neo4j_history import IMPORT_PREFIX, History

# The default, a semicolon, is common in names and evidence.
_ARRAY_DELIMITER = "\x1f"
_COLUMN_TYPES = {
    Kind.FLAG: ":boolean",
    Kind.NUMBER: ":double",
    Kind.COUNT: ":long",
    Kind.TEXTS: ":string[]",
    Kind.RECORDS: ":string[]",
}


def write_owner(graph: Graph, file: BinaryIO) -> None:
    history = _record(graph)
    header = ("name:ID(graphs)", "store", "format_version:long", "history", "last_load:long", ":LABEL")
    row = (graph.view.name, graph.store.id, layout.FORMAT_VERSION, history.id, history.last_load, "KgbuildGraph")
    _write(file, header, [row])


def _record(graph: Graph) -> History:
    """The files count as a load, so that the first load over Bolt knows which edges a person has deleted since."""
    connection, history_id = graph.store.connection, IMPORT_PREFIX + graph.view.name
    history = History.find(connection, history_id) or History.create(connection, history_id)
    history.forget_edges(edge.id for edge in history.edges_not_among(edge.id for edge in graph.edges()))
    n_kept = history.n_edges()
    history.add_edges(map(as_loaded, graph.edges()))
    history.update(history.last_load + (history.n_edges() > n_kept), aliases_by_name(graph.view))
    return history


def write_nodes(graph: Graph, file: BinaryIO) -> None:
    rows = (
        (*layout.node_properties(node, graph.view.name).values(), ["KgbuildEntity", "Entity", *node.types])
        for node in graph.nodes()
    )
    _write(file, [*_columns(layout.NODE_PROPERTIES), ":LABEL"], rows)


def write_edges(graph: Graph, file: BinaryIO) -> None:
    rows = (
        (edge.subject_id, edge.object_id, edge.predicate, *layout.edge_properties(edge, graph.view).values())
        for edge in graph.edges()
    )
    _write(file, [":START_ID", ":END_ID", ":TYPE", *_columns(layout.EDGE_PROPERTIES)], rows)


def _columns(properties: dict[str, Kind]) -> list[str]:
    return [name + (":ID" if name == "id" else _COLUMN_TYPES.get(kind, "")) for name, kind in properties.items()]


def import_command(folder: Path) -> str:
    owner, nodes, edges = (folder.resolve() / name for name in Target.NEO4J_IMPORT.files)
    # The database's name comes first, or --relationships would take it for another file.
    words = ["neo4j-admin", "database", "import", "full", os.environ.get("NEO4J_DATABASE") or "neo4j"]
    words += [f"--nodes={owner}", f"--nodes={nodes}", f"--relationships={edges}"]
    words += ["--multiline-fields=true", "--array-delimiter=U+001F"]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _write(file: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    for row in chain([header], rows):
        file.write(f"{','.join(map(_cell, row))}\n".encode())


def _cell(value: Any) -> str:
    """The csv module would quote None, and the importer would take that for an empty text."""
    if isinstance(value, list):
        value = _ARRAY_DELIMITER.join(value)
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    return "" if value is None else str(value).lower()
