"""CSV files for `neo4j-admin database import`, holding just what a load over Bolt would write."""

import codecs
import csv
import os
import shlex
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from kgbuild.exports.neo4j.layout import FORMAT_VERSION, edge_properties, node_properties
from kgbuild.graph.projection import Graph

OWNER, NODES, EDGES = (f"neo4j-import/{name}.csv" for name in ("graph", "nodes", "relationships"))
# The default, a semicolon, is common in names and evidence.
_ARRAY_DELIMITER = "\x1f"


def write_owner(graph: Graph, file: BinaryIO) -> None:
    header = ("name:ID(graphs)", "store", "format_version:long", ":LABEL")
    _write(file, header, [(graph.view.name, graph.store_id, FORMAT_VERSION, "KgbuildGraph")])


def write_nodes(graph: Graph, file: BinaryIO) -> None:
    header = ("id:ID", "graph", "name", "types:string[]", "aliases:string[]", "kgbuild_digest", ":LABEL")
    rows = ((*node_properties(node, graph.view.name).values(), ["Entity", *node.types]) for node in graph.nodes())
    _write(file, header, rows)


def write_edges(graph: Graph, file: BinaryIO) -> None:
    header = (
        *(":START_ID", ":END_ID", ":TYPE", "kgbuild_id", "graph", "score:double", "assertion", "support:long"),
        *("docs:string[]", "evidence:string[]", "kgbuild_digest"),
    )
    rows = (
        (edge.subject_id, edge.object_id, edge.predicate, *edge_properties(edge, graph.view.name).values())
        for edge in graph.edges()
    )
    _write(file, header, rows)


def import_command(folder: Path) -> str:
    folder = folder.resolve()
    # The database's name comes first, or --relationships would take it for another file.
    words = ["neo4j-admin", "database", "import", "full", os.environ.get("NEO4J_DATABASE") or "neo4j"]
    words += [f"--nodes={folder / OWNER}", f"--nodes={folder / NODES}", f"--relationships={folder / EDGES}"]
    words += ["--multiline-fields=true", "--array-delimiter=U+001F"]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _write(file: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    writer = csv.writer(codecs.getwriter("utf-8")(file), quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([_ARRAY_DELIMITER.join(cell) if isinstance(cell, list) else cell for cell in row] for row in rows)
