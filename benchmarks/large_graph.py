"""Queries, commands and one more document on a synthetic graph of a million edges.

python -m benchmarks.large_graph [--edges 1000000] [--out DIR]

Making the store takes a few minutes and 4 GB of disk; with --out it is kept for the next time. Names are drawn by
Zipf's law, so a few have tens of thousands of edges. Times are processor time. Needs Linux or macOS.
"""

import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate, count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import kgbuild
from benchmarks.small_jobs import cost
from kgbuild.core.statements import Source, Statement
from kgbuild.graph.index import keep_indexed
from kgbuild.graph.projection import Graph
from kgbuild.query.knowledge_graph import KnowledgeGraph
from kgbuild.store.passages import Passage
from kgbuild.store.store import Store, open_store
from kgbuild.store.tables import STORE, DocumentKey, Reading
from kgbuild.store.view import View

HANZI = [bytes([row, cell]).decode("gb2312") for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF)]
ENDINGS = {"疾病": "病", "药物": "灵", "症状": "痛", "检查": "试验"}
# The subject's type, the predicate, the object's type, a heading, and what a sentence has before the objects.
KINDS = [
    ("疾病", "药物治疗", "药物", "治疗", "的患者早期首选药物治疗，可以使用"),
    ("疾病", "临床表现", "症状", "临床表现", "的患者常见的症状包括"),
    ("疾病", "实验室检查", "检查", "诊断", "的患者应当检查"),
    ("药物", "不良反应", "症状", "不良反应", "治疗期间常见的不良反应有"),
    ("药物", "禁忌", "疾病", "禁忌", "禁用于下列患者："),
    ("药物", "相互作用", "药物", "药物相互作用", "应避免与下列药物合用："),
]
PASSAGES_A_DOCUMENT, OBJECTS_A_PASSAGE = 200, 5
RANKS = (0, 1, 3, 10, 30, 100, 300, 1000)


class Corpus:
    def __init__(self, n_edges: int) -> None:
        self._random = random = Random(0)
        n_names = max(n_edges // 20, RANKS[-1] + 2)
        self.names = {
            kind: ["".join(random.choices(HANZI, k=random.randint(2, 4))) + ending for _ in range(n_names)]
            for kind, ending in ENDINGS.items()
        }
        """By type, the commonest first."""
        self._weights = list(accumulate(1 / (rank + 3) for rank in range(n_names)))
        self.triples: set[tuple[str, str, str]] = set()

    def add_document(self, store: Store, name: str) -> None:
        statements, passages, text = list[Statement](), list[Passage](), ""
        for _ in range(PASSAGES_A_DOCUMENT):
            subject_type, predicate, object_type, heading, words = self._random.choice(KINDS)
            (subject,), objects = self._drawn(subject_type, 1), self._drawn(object_type, OBJECTS_A_PASSAGE)
            sentence, start = f"{subject}{words}{'、'.join(objects)}。", len(text)
            text += sentence
            passages.append(Passage(start, len(text), None, [subject, heading], sentence))
            for obj in objects:
                offset = start + sentence.rindex(obj)
                source = Source(
                    section=[subject, heading], page=None, text=sentence, text_span=(start, len(text)),
                    subject_text=subject, subject_span=(start, start + len(subject)),
                    object_text=obj, object_span=(offset, offset + len(obj)),
                )  # fmt: skip
                score = round(self._random.uniform(0.5, 1), 4)
                ends = subject, subject_type, predicate, obj, object_type
                statements.append(Statement(*ends, score, "affirmed", source, subject, obj))
                self.triples.add((subject, predicate, obj))
        store.add(DocumentKey(".", name, name), Reading(name, "synthetic", 0, text), statements, passages)

    def _drawn(self, kind: str, n_names: int) -> list[str]:
        return self._random.choices(self.names[kind], cum_weights=self._weights, k=n_names)


def make_store(out: Path, n_edges: int) -> None:
    out.mkdir(parents=True)
    corpus, numbers = Corpus(n_edges), count()
    with open_store(out, create=True) as store:
        store.connection.execute("PRAGMA cache_size = -500000")
        store.set_view(View("synthetic", 0.5))
        store.add_extractor("synthetic", {})
        with store.connection:
            while len(corpus.triples) < n_edges:
                corpus.add_document(store, f"{next(numbers)}.txt")


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    with suppress(kgbuild.KgbuildError):  # An unknown name is timed too.
        work()
    return time.process_time() - started


def queries(graph: KnowledgeGraph, corpus: Corpus, rank: int) -> Iterator[tuple[str, Callable[[], object]]]:
    disease, drug, other = corpus.names["疾病"][rank], *corpus.names["药物"][rank : rank + 2]
    yield "entity, 10 facts of each kind", partial(graph.entity, disease, evidence=2, limit=10)
    yield "entity, unknown", partial(graph.entity, f"{disease[:-1]}某{disease[-1]}", limit=10)
    yield "ask, one name", partial(graph.ask, f"{disease}早期首选什么药？")
    yield "ask, two names", partial(graph.ask, f"{disease}的患者能用{drug}吗？")
    yield "ask, no name", partial(graph.ask, "治疗期间常见的不良反应有哪些？")
    yield "warnings, two drugs, one condition", partial(graph.warnings, [drug, f"{other}片"], [disease], evidence=2)


def measure(out: Path, corpus: Corpus) -> None:
    with open_store(out) as store:
        keep_indexed(store)
        graph = Graph(store, store.view())
        print(f"Making the index, or finding it up to date: {seconds(lambda: graph.db):.1f} s")
        n_hub = sum(1 for _ in graph.edges_of(corpus.names["疾病"][0]))
        print(f"{graph.counts['edges']:,} edges, {graph.counts['nodes']:,} nodes, {n_hub:,} edges on the largest")
        print(f"The store has {(out / STORE).stat().st_size / 1e9:.1f} GB")
        print(f"Adding a document of 1,000 statements: {seconds(lambda: corpus.add_document(store, 'new.txt')):.2f} s")
        store.remove([DocumentKey(".", "new.txt", "new.txt")])
    times: dict[str, list[float]] = {}
    with kgbuild.open_graph(out) as opened:
        for _, query in queries(opened, corpus, 500):  # The first of each kind reads its word lists.
            seconds(query)
        for label, query in (one for rank in RANKS for one in queries(opened, corpus, rank)):
            times.setdefault(label, []).append(1000 * seconds(query))
        whole = [1000 * seconds(partial(opened.entity, corpus.names["疾病"][rank])) for rank in (0, 300)]
    for label, listed in times.items():
        print(f"{label:36} median {median(listed):5.1f} ms, slowest {max(listed):5.1f} ms")
    print(f"entity, all facts: {whole[1]:.1f} ms for the 300th commonest, {whole[0]:,.0f} ms for the commonest")
    disease, drug = corpus.names["疾病"][0], corpus.names["药物"][0]
    commands = (
        ["ask", f"{disease}早期首选什么药？"],
        ["warnings", drug, "--patient", disease],
        ["show", corpus.names["疾病"][300]],
        ["show", disease],
    )
    for words in commands:
        print(f"kgbuild {' '.join(words)}: {cost(out.parent, *words).processor_seconds:.2f} s")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--edges", type=int, default=1_000_000)
    parser.add_argument("--out", type=Path)
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        out = (arguments.out or Path(temporary)) / "kg"
        if not out.exists():
            print(f"Storing the statements: {seconds(partial(make_store, out, arguments.edges)):.0f} s")
        measure(out, Corpus(arguments.edges))


if __name__ == "__main__":
    main()
