"""Small commands on a large graph, beside a full export.

python -m benchmarks.small_jobs [--edges 300000] [--edges-a-document 500]

The corpus is real files and the commands are whole processes, but the statements are synthetic, so no model reads
them. One node has a twentieth of all edges. Needs Linux or macOS.
"""

import sys
from argparse import ArgumentParser
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import Cost, cost_of, in_new_process


def make_project(folder: Path, n_edges: int, edges_a_document: int) -> None:
    """A corpus, and a store that holds a reading of each of its files.

    The imports are here, because a command's peak memory would include that of the process that started it.
    """
    from benchmarks.neo4j_load import statements
    from kgbuild.documents.formats import read_file
    from kgbuild.documents.readers.rows import Fields
    from kgbuild.extraction.pipeline import load_pipeline
    from kgbuild.runs.ingest import register_extractor
    from kgbuild.store.store import open_store
    from kgbuild.store.tables import DocumentKey, Reading

    for name in ("corpus", "kg"):
        (folder / name).mkdir()
    source = statements(n_edges)
    with open_store(folder / "kg", create=True) as store:
        extractor = register_extractor(store, load_pipeline())
        for number in count():
            if not (found := list(islice(source, edges_a_document))):
                break
            path = folder / "corpus" / f"{number}.txt"
            path.write_text("\n".join(one.source["text"] for one in found), encoding="utf-8")
            (document,) = read_file(path, Fields())
            reading = Reading(document.digest(), extractor, 0, document.text)
            store.add(DocumentKey("../corpus", path.name, path.name), reading, found)


def cost(folder: Path, *arguments: str) -> Cost:
    spent = cost_of([sys.executable, "-m", "kgbuild", *arguments], folder)
    return spent or sys.exit(f"kgbuild {' '.join(arguments)} failed.")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--edges", type=int, default=300_000)
    parser.add_argument("--edges-a-document", type=int, default=500)
    arguments = parser.parse_args()
    n_edges = arguments.edges
    commands = {
        "full export": ["export", "--to", "networkx"],
        "status": ["status"],
        "show, 20 edges": ["show", f"疾病{n_edges // 40}"],
        f"show, {n_edges // 20:,} edges": ["show", "枢纽病"],
        "run, nothing changed": ["run", "corpus"],
    }
    with TemporaryDirectory() as name:
        in_new_process(make_project, Path(name), n_edges, arguments.edges_a_document)
        cost(Path(name), "run", "corpus")
        costs = {label: cost(Path(name), *words) for label, words in commands.items()}
    for label, one in costs.items():
        share = one.processor_seconds / costs["full export"].processor_seconds
        print(
            f"{label:22}{one.processor_seconds:6.1f} s of processor time ({share:6.1%})"
            f"{one.seconds:7.1f} s in all{one.megabytes:7,.0f} MB"
        )


if __name__ == "__main__":
    main()
