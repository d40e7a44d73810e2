import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.helpers import expected_in_neo4j, neo4j_edges

SENTENCES = [
    "肺炎可用阿莫西林治疗。",
    "肺炎不推荐使用阿莫西林。",
    "麻疹表现为发热和皮疹。",
    "麻疹表現為發熱。",
    "麻疹可并发肺炎。",
    "白血病常表现为贫血。",
    "贫血可用硫酸亚铁治疗。",
    "类风湿关节炎（RA）很常见。",
    "RA可用甲氨蝶呤治疗。",
]


@pytest.fixture
def built(project):
    project.write(
        {
            "a.txt": SENTENCES[0],
            "sub/b.txt": SENTENCES[2],
            "c.csv": f"id,text\nx,痛风可用别嘌醇治疗。\ny,{SENTENCES[6]}",
        }
    )
    project.ok("run", "corpus")
    return project


def docs(project):
    return {piece["doc"] for edge in project.edges() for piece in edge["evidence"]}


def stored_rows(out):
    with closing(sqlite3.connect(f"{out}/kgbuild.sqlite")) as db:
        counts = [db.execute(f"SELECT count(*) FROM {table}").fetchone() for table in ("readings", "statements")]
        rows = db.execute(
            "SELECT root, doc, predicate, score, source FROM documents LEFT JOIN statements USING (reading)"
        )
        return counts, sorted(rows, key=repr)


def test_after_any_changes_store_files_and_neo4j_equal_a_fresh_build(project, cypher):
    def nodes(graph):
        query = "MATCH (n:Entity {graph: $graph}) RETURN n.name, n.types, n.aliases, labels(n) ORDER BY n.name"
        return [(*row[:3], sorted(row[3])) for row in cypher(query, graph=graph)]

    random = Random(0)
    project.write({"keep.txt": SENTENCES[4]})
    for step in range(20):
        for change in random.choices(["add", "add", "edit", "rename", "delete"], k=3):
            files = sorted(set(Path("corpus").iterdir()) - {Path("corpus/keep.txt")})
            new = Path(f"corpus/{random.randrange(10**6)}.txt")
            if change in ("add", "edit") or not files:
                path = random.choice(files) if change == "edit" and files else new
                path.write_text("\n".join(random.choices(SENTENCES, k=2)), encoding="utf-8")
            else:
                random.choice(files).replace(new) if change == "rename" else random.choice(files).unlink()
        project.ok("run", "corpus", "--to", "networkx", "--to", "neo4j")
        fresh = f"fresh{step}"
        project.ok("run", "corpus", "--to", "networkx", "--out", fresh)
        project.ok("export", fresh, "--to", "neo4j", "--graph", fresh)
        project.ok("export", fresh, "--to", "networkx", "--graph", "corpus")
        for name in ("triples.jsonl", "denied.jsonl", "graph.graphml"):
            assert Path("kg", name).read_bytes() == Path(fresh, name).read_bytes()
        assert stored_rows("kg") == stored_rows(fresh)
        assert neo4j_edges(cypher, "corpus") == expected_in_neo4j(project.edges(fresh))
        assert nodes("corpus") == nodes(fresh)


def test_only_what_changed_is_inferred(built):
    built.write({"a.txt": SENTENCES[4], "c.csv": f"id,text\ny,{SENTENCES[6]}"})
    Path("corpus/sub/b.txt").rename("corpus/moved.txt")
    built.ok("run", "corpus")
    assert built.counts() == {"inferred": 1, "reused": 2, "removed": 2}
    assert docs(built) == {"a.txt", "moved.txt", "c.csv#y"}


def test_settings_cause_inference_but_device_aliases_and_threshold_do_not(built):
    before = built.facts()
    built.write({"aliases.yaml": "肺部感染: [肺炎]", "short.yaml": "passage_chars: 100"}, root=".")
    built.ok("run", "corpus", "--device", "cpu", "--aliases", "aliases.yaml", "--min-score", 1)
    assert (built.counts(), built.facts()) == ({"reused": 4}, set())
    built.ok("run", "corpus")
    assert built.facts() == before
    built.ok("run", "corpus", "--pipeline", "short.yaml")
    assert built.counts() == {"inferred": 4}


def test_only_what_is_named_is_checked_for_deletions(built):
    built.write({"d.txt": SENTENCES[4]}, root="other")
    Path("corpus/sub/b.txt").unlink()
    built.ok("run", "other", "corpus/a.txt")
    assert docs(built) == {"a.txt", "sub/b.txt", "c.csv#x", "c.csv#y", "d.txt"}
    assert built.summary()["graph"] == "corpus"


def test_an_emptied_root_is_refused_and_an_unreadable_file_keeps_its_evidence(built):
    before = built.edges()
    built.write({"a.txt": bytes(range(256)), "c.csv": "id,text\nx,一\nx,二"})
    assert built("run", "corpus").status == 1
    assert (built.counts(), built.edges()) == ({"reused": 1, "failed": 2}, before)
    shutil.rmtree("corpus")
    Path("corpus").mkdir()
    assert built("run", "corpus").failed_with("Nothing to read")
    assert built.edges() == before


def test_a_moved_root_is_reused_and_the_old_one_pointed_out(built):
    Path("corpus").rename("moved")
    assert "corpus no longer exists" in built.ok("run", "moved").err
    assert built.counts() == {"reused": 4}
    status = built.ok("status").out
    assert all(words in status for words in ("4 under ../moved", "model medical", "corpus no longer exists"))
    built.ok("remove", "corpus")
    assert {piece["root"] for edge in built.edges() for piece in edge["evidence"]} == {"../moved"}


def test_remove_and_add_again(built):
    before = built.edges()
    assert built("remove", "corpus/a.txt", "corpus/typo.txt").failed_with("typo.txt", "Nothing was removed")
    built.ok("remove", "corpus/sub", "c.csv#x")
    assert docs(built) == {"a.txt", "c.csv#y"}
    assert "麻疹" not in Path("kg/graph.graphml").read_text(encoding="utf-8")
    built.ok("run", "corpus")
    assert built.edges() == before
