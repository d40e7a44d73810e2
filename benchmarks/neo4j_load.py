"""Loading a synthetic graph into a real Neo4j over Bolt, and then sending one changed document.

python -m benchmarks.neo4j_load [--edges 100000] [--against CHECKOUT]

Each time is that of the whole command `kgbuild export --to neo4j`. The first two also write triples.jsonl and
graph.html. The last fills an emptied database when those are up to date, as they are after a run.
CHECKOUT is another commit's, with its own .venv, to be timed on the same server. Needs Linux or macOS.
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
from kgbuild.graph.index import keep_indexed
from kgbuild.store.store import open_store
from kgbuild.store.tables import DocumentKey, Reading
from kgbuild.store.view import View
from tools.neo4j_server import Server

PREDICATES = [("药物治疗", "药物"), ("临床表现", "症状"), ("实验室检查", "检查"), ("相关（导致）", "疾病")]
EDGES_A_DOCUMENT = 500
_IMPORTS = "from benchmarks.neo4j_load import *; folder, n_edges = Path(sys.argv[1]), int(sys.argv[2])\n"
_MAKE = "make_store(folder, n_edges)"
# The first document loses half of its edges and gains as many.
_CHANGE = """
found = list(islice(statements(n_edges), EDGES_A_DOCUMENT))
found[::2] = [one._replace(full_object=f"新{one.object}") for one in found[::2]]
with open_store(folder) as store:
    store.add(DocumentKey(".", "0.txt", "0.txt"), Reading("edited", "synthetic", 0, ""), found)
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
        # A run leaves the graph indexed.
        keep_indexed(store)
        store.set_view(store.view())


def timed_export(python: Path, folder: Path, server: Server) -> str:
    started = time.perf_counter()
    command = [str(python), "-m", "kgbuild", "export", str(folder), "--to", "neo4j"]
    client = subprocess.Popen(command, env=os.environ | server.environment, cwd=folder, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(client.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed.")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    processor = usage.ru_utime + usage.ru_stime
    return f"{time.perf_counter() - started:.1f} s (the client: {processor:.1f} s of processor, {megabytes:.0f} MB)"


def measure(checkout: Path, python: Path, folder: Path, n_edges: int, server: Server) -> str:
    """Each checkout writes its store itself, as their formats may differ."""

    def prepare(code: str) -> None:
        subprocess.run([python, "-c", _IMPORTS + code, folder, str(n_edges)], cwd=checkout, check=True)

    with server.driver() as driver, driver.session() as session:
        empty(session)
        prepare(_MAKE)
        first = timed_export(python, folder, server)
        prepare(_CHANGE)
        second = timed_export(python, folder, server)
        empty(session)
        third = timed_export(python, folder, server)
        held = session.run("MATCH ()-[r]->() RETURN count(r)").single(strict=True)[0]
    times = {"first load, with no file written yet": first, "one changed document": second, "load alone": third}
    return "\n  ".join([f"{checkout}: {held:,} edges", *(f"{name}: {cost}" for name, cost in times.items())])


def empty(session: neo4j.Session) -> None:
    session.run("MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS OF 20000 ROWS").consume()
    session.run("MATCH (n) CALL (n) { DELETE n } IN TRANSACTIONS OF 20000 ROWS").consume()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--edges", type=int, default=100_000)
    parser.add_argument("--against", type=Path)
    options = parser.parse_args()
    pythons = {Path.cwd(): Path(sys.executable)}
    if options.against:
        pythons[options.against] = options.against.absolute() / ".venv/bin/python"
    with TemporaryDirectory() as name:
        server = Server(Path(name, "neo4j"), memory="2g")
        server.start()
        try:
            for number, (checkout, python) in enumerate(pythons.items()):
                # The server compiles its code while it runs, so a small load comes first.
                measure(checkout, python, Path(name, f"warm-up{number}"), min(options.edges, 30_000), server)
                print(measure(checkout, python, Path(name, f"graph{number}"), options.edges, server), flush=True)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
