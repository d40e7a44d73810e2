import os
import shutil
from pathlib import Path

import pytest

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
    built.ok("run", "corpus", "--forget", "aliases", "--forget", "min-score")
    assert (built.counts(), built.facts()) == ({"reused": 4}, before)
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


def test_a_run_with_nothing_changed_parses_and_rewrites_nothing(built, monkeypatch):
    def times():
        return {path.name: path.stat().st_mtime_ns for path in Path("kg").glob("[gtd]*")}

    built.ok("export", "--to", "review")
    Path("kg/review.xlsx").write_text("filled in")
    before, edges = times(), built.edges()
    with monkeypatch.context() as patch:
        patch.delattr("kgbuild.runs.ingest.read_file")
        patch.delattr("kgbuild.graph.projection.open_index")
        assert f"{len(edges)} edges" in built.ok("run", "corpus").err
        assert f"{len(edges)} edges" in built.ok("status").out
    assert (times(), built.counts()) == (before, {"reused": 4})
    Path("kg/triples.jsonl").unlink()
    built.ok("run", "corpus", "--to", "csv")
    assert built.edges() == edges
    assert Path("kg/edges.csv").exists()


def test_an_edit_that_keeps_the_size_and_the_time_is_seen(built):
    before = Path("corpus/a.txt").stat()
    built.write({"a.txt": SENTENCES[0].replace("阿莫西林", "阿奇霉素")})
    os.utime("corpus/a.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "because documents were edited" in built.ok("run", "corpus").err
    assert ("肺炎", "药物治疗", "阿奇霉素") in built.facts()
