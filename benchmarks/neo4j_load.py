"""Loading synthetic graphs into a real Neo4j over Bolt, beside one MERGE transaction a triple.

python -m benchmarks.neo4j_load [--edges 1000000]

A load is the whole command `kgbuild export --to neo4j`: start-up, building the graph from the store,
writing triples.jsonl, and the load itself. It goes into an empty database. Needs Linux or macOS.
"""

import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import neo4j

from kgbuild.core.statements import Source, Statement
from kgbuild.exports.neo4j.layout import edge_properties
from kgbuild.graph.projection import Graph
from kgbuild.store.store import open_store
from kgbuild.store.tables import DocumentKey, Reading
from kgbuild.store.view import View
from tools.neo4j_server import Server

PREDICATES = [("药物治疗", "药物"), ("临床表现", "症状"), ("实验室检查", "检查"), ("相关（导致）", "疾病")]
EDGES_A_DOCUMENT, N_SINGLE_TRIPLES = 500, 3000
ONE_TRIPLE = """
MERGE (s:KgbuildEntity {id: $s}) MERGE (o:KgbuildEntity {id: $o})
MERGE (s)-[r:药物治疗]->(o) SET r += $properties
"""


def statements(n_edges: int) -> Iterator[Statement]:
    """One edge in twenty is on a single node, and there is a node for every four edges."""
    n_objects = n_edges // 5
    for number in range(n_edges):
        is_hub = number < n_edges // 20
        subject = "枢纽病" if is_hub else f"疾病{number // 20}"
        target = number if is_hub else number * 7919 % n_objects
        (predicate, kind), obj = PREDICATES[target % len(PREDICATES)], f"对象{target}"
        text = f"{subject}的患者在临床上通常与{obj}有密切的关系，应当予以注意。"
        start = text.index(obj)
        source = Source(
            section=[subject, "治疗"], page=None, text=text, text_span=(0, len(text)), subject_text=subject,
            subject_span=(0, len(subject)), object_text=obj, object_span=(start, start + len(obj)),
        )  # fmt: skip
        yield Statement(subject, "疾病", predicate, obj, kind, 0.9, "affirmed", source, subject, obj)


def make_store(folder: Path, n_edges: int) -> None:
    folder.mkdir()
    with open_store(folder, create=True) as store:
        store.set_view(View(folder.name, 0.5))
        store.add_extractor("synthetic", {})
        source = statements(n_edges)
        for name in (f"{number}.txt" for number in range(-(-n_edges // EDGES_A_DOCUMENT))):
            store.add(DocumentKey(".", name, name), Reading(name, "synthetic", 0, ""), islice(source, EDGES_A_DOCUMENT))


def timed_export(folder: Path, server: Server) -> tuple[float, float]:
    """Seconds, and the client's peak memory in MB."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "kgbuild", "export", str(folder), "--to", "neo4j"]
    client = subprocess.Popen(command, env=os.environ | server.environment, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(client.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed.")
    return time.perf_counter() - started, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def single_triple_rate(session: neo4j.Session, graph: Graph) -> float:
    edges = list(islice(graph.edges(), N_SINGLE_TRIPLES))
    started = time.perf_counter()
    for edge in edges:
        with session.begin_transaction() as transaction:
            properties = edge_properties(edge, "single")
            transaction.run(ONE_TRIPLE, s=edge.subject, o=edge.object, properties=properties).consume()
    return len(edges) / (time.perf_counter() - started)


def empty(session: neo4j.Session) -> None:
    session.run("MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS OF 20000 ROWS").consume()
    session.run("MATCH (n) CALL (n) { DELETE n } IN TRANSACTIONS OF 20000 ROWS").consume()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--edges", type=int, default=1_000_000)
    n_edges = parser.parse_args().edges
    sizes = {"warm-up": n_edges // 50, "tenth": n_edges // 10, "whole": n_edges}
    with TemporaryDirectory() as name:
        folder, seconds = Path(name), {}
        for label, size in sizes.items():
            make_store(folder / label, size)
        server = Server(folder / "neo4j", memory="2g")
        server.start()
        try:
            with server.driver() as driver, driver.session() as session:
                for label, size in sizes.items():
                    empty(session)
                    seconds[label], megabytes = timed_export(folder / label, server)
                    held = session.run("MATCH ()-[r]->() RETURN count(r)").single(strict=True)[0]
                    rate = size / seconds[label]
                    print(
                        f"{label}: {held:,} edges in {seconds[label]:.1f} s, {rate:,.0f} a second, {megabytes:.0f} MB"
                    )
                with open_store(folder / "warm-up") as store:
                    single = single_triple_rate(session, Graph(store, store.view()))
        finally:
            server.stop()
    print(f"one transaction a triple: {single:,.0f} a second; the load is {rate / single:.1f} times that")
    print(f"ten times the edges take {seconds['whole'] / seconds['tenth']:.1f} times as long")


if __name__ == "__main__":
    main()
