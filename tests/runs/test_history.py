"""Whatever happened to a store, it equals a fresh one with the same files, options and verdicts."""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

from tests.helpers import expected_in_neo4j, neo4j_edges, write_verdicts
from tests.runs.test_updates import SENTENCES

TRIPLES = [
    ("肺炎", "药物治疗", "阿莫西林"),
    ("肺部感染", "药物治疗", "阿莫西林"),
    ("麻疹", "临床表现", "發熱"),
    ("麻疹", "并发症", "肺炎"),
    ("贫血", "药物治疗", "硫酸亚铁"),
    ("贫血", "病因", "硫酸亚铁"),
    ("痛风", "药物治疗", "别嘌醇"),
]
OPTIONS = {
    "aliases": ["one.yaml", "other.yaml"],
    "min-score": [0.2, 0.9],
    "terms": ["terms.yaml"],
    "title-field": ["病名"],
}
FILES = {
    "one.yaml": "肺部感染: [肺炎]",
    "other.yaml": "肺炎: [肺部感染]\n高热: [发热]",
    "terms.yaml": "药物: [硫酸亚铁]",
    "corpus/sub/keep.txt": SENTENCES[4],
    "corpus/表.csv": "id,病名,text\n1,痛风,可用别嘌醇治疗。",
}


def stored_rows(out):
    with closing(sqlite3.connect(f"{out}/kgbuild.sqlite")) as db:
        counts = [db.execute(f"SELECT count(*) FROM {name}").fetchone() for name in ("readings", "statements", "files")]
        rows = db.execute(
            "SELECT root, doc, predicate, score, source FROM documents LEFT JOIN statements USING (reading)"
        )
        return counts, sorted(rows, key=repr)


def change_files(random):
    for change in random.choices(["add", "add", "edit", "rename", "delete"], k=3):
        files = sorted(Path("corpus").rglob("[0-9]*.txt"))
        new = Path(random.choice(["corpus", "corpus/sub"]), f"{random.randrange(10**6)}.txt")
        if change in ("add", "edit") or not files:
            path = random.choice(files) if change == "edit" and files else new
            path.write_text("\n".join(random.choices(SENTENCES, k=2)), encoding="utf-8")
        else:
            random.choice(files).replace(new) if change == "rename" else random.choice(files).unlink()


def test_after_any_changes_store_files_and_neo4j_equal_a_fresh_build(project, cypher):
    def nodes(graph):
        query = "MATCH (n:Entity {graph: $graph}) RETURN n.name, n.types, n.aliases, labels(n) ORDER BY n.name"
        return [(*row[:3], sorted(row[3])) for row in cypher(query, graph=graph)]

    def alias_table(name):
        return ["--aliases", name] if name else ["--forget", "aliases"]

    random, options, reviews, states = Random(0), {}, [], set()
    project.write(FILES, root=".")
    for step in range(20):
        change_files(random)
        name = random.choice(list(OPTIONS))
        options[name] = random.choice([*OPTIONS[name], None])
        if random.random() < 0.5:
            project.ok(
                "run", random.choice(["corpus/sub", *sorted(Path("corpus").rglob("*.txt"))]), "--graph", "corpus"
            )
        change = [f"--{name}", options[name]] if options[name] else ["--forget", name]
        project.ok("run", "corpus", *change, "--to", "networkx", "--to", "neo4j")
        if random.random() < 0.3:
            project.ok("export", "--to", "neo4j", "--min-score", 0.99)
        row = (*random.choice(TRIPLES), random.choice(["accept", "accept", "reject", "reject", "clear"]), f"第{step}次")
        # In a fresh build every verdict is newer than every document, so what a document reopened is accepted again.
        reopened = [
            (*triple, "accept", f"第{step}次")
            for edge in project.edges()
            if edge["assertion"] == "disputed" and "review" in edge
            for triple in [(edge["subject"], edge["predicate"], edge["object"])]
        ]
        if reopened:
            reviews.append((write_verdicts(*reopened, name=f"reopened{step}.csv"), options.get("aliases")))
            project.ok("review", reviews[-1][0])
        reviews.append((write_verdicts(row, name=f"verdicts{step}.csv"), options.get("aliases")))
        project.ok("review", reviews[-1][0], "--to", "neo4j")

        fresh = f"fresh{step}"
        project.ok("run", "corpus", "--out", fresh, *(f"--{name}={value}" for name, value in options.items() if value))
        for file, aliases in reviews:  # A verdict covers the names that were one node when it was given.
            project.ok("export", fresh, "--to", "networkx", *alias_table(aliases))
            project.ok("review", file, "--out", fresh)
        for name in ("triples.jsonl", "denied.jsonl", "graph.graphml", "graph.html"):
            assert Path("kg", name).read_bytes() == Path(fresh, name).read_bytes(), (step, name)
        assert stored_rows("kg") == stored_rows(fresh)
        project.ok("export", fresh, "--to", "neo4j", "--graph", fresh)
        assert neo4j_edges(cypher, "corpus") == expected_in_neo4j(project.edges(fresh))
        assert nodes("corpus") == nodes(fresh)
        states |= {key for edge in project.edges() for key in ("review", "origin") if key in edge}
        states |= {"rejected"} if project.summary()["rejected"] else set()
    assert states == {"review", "origin", "rejected"}
