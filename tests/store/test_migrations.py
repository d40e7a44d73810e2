import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import kgbuild
from kgbuild.store import migrations
from kgbuild.store.store import open_store, temporary_store
from tests.store.released import restore


def as_written_today(edges):
    """An older store's statements have no qualifiers, and today's files say so."""
    return [
        edge
        | {
            "conditional": False,
            "qualifiers": [{}],
            "evidence": [piece | {"qualifiers": []} for piece in edge["evidence"]],
        }
        for edge in edges
    ]


def layout(db):
    described = {}
    for kind, name in db.execute(
        "SELECT type, name FROM sqlite_master WHERE sql NOT NULL AND name != 'codes'"
    ).fetchall():
        pragmas = ("table_info", "foreign_key_list") if kind == "table" else ("index_info",)
        described[name] = [db.execute(f"PRAGMA {pragma}({name})").fetchall() for pragma in pragmas]
    return described, db.execute("PRAGMA user_version").fetchone()


def test_a_store_of_format_1_opens_whole(workspace):
    restore("aliases")
    status = workspace.ok("status").out
    assert all(words in status for words in ("5 edges and 1 denied", "from 0.6", "4 under ../corpus", "model medical"))
    assert "哮喘可用沙丁胺醇治疗" in workspace.ok("show", "哮喘").out
    with closing(sqlite3.connect("kg/kgbuild.sqlite")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,), "looking at a store must not upgrade it"
    workspace.ok("export", "--to", "csv")
    for file in ("triples.jsonl", "denied.jsonl"):
        assert workspace.edges("kg", file) == as_written_today(workspace.edges("written", file))


def test_a_store_of_format_2_opens_whole_with_its_verdicts_and_codes(workspace):
    restore("format-2")
    status = workspace.ok("status").out
    assert all(words in status for words in ("2 edges and 1 denied", "with a code: 1", "1 edges accepted, 1 rejected"))
    assert "Added by a person (乙): 急性期" in workspace.ok("show", "痛风").out
    workspace.ok("export", "--to", "csv")
    for file in ("triples.jsonl", "denied.jsonl"):
        assert workspace.edges("kg", file) == as_written_today(workspace.edges("written", file))


@pytest.mark.parametrize("name", ["aliases", "format-2"])
def test_a_migrated_store_has_the_tables_of_a_new_one(workspace, name):
    restore(name)
    with open_store(Path("kg")) as migrated, temporary_store() as new:
        assert layout(migrated.connection) == layout(new.connection)
        assert migrated.id in Path("store.sql").read_text(encoding="utf-8")


@pytest.mark.parametrize("version", [2, 3])
def test_a_migration_that_is_cut_off_leaves_the_old_store(workspace, monkeypatch, version):
    def cut_off(*arguments, step=migrations._STEPS[version]):
        step(*arguments)
        raise KeyboardInterrupt

    def dump():
        with closing(sqlite3.connect("kg/kgbuild.sqlite")) as db:
            return list(db.iterdump()), layout(db)

    restore("aliases")
    before = dump()
    monkeypatch.setitem(migrations._STEPS, version, cut_off)
    with pytest.raises(KeyboardInterrupt), open_store(Path("kg")):
        pass
    assert dump() == before


def test_a_run_goes_on_with_the_aliases_and_the_score_of_format_1(project):
    def aliases():
        with open_store(Path("kg")) as store:
            return store.view().aliases

    restore("aliases")
    project.ok("run", "corpus")
    assert project.summary()["min_score"] == 0.6
    assert aliases()["哮喘"] == "支气管哮喘"
    project.ok("run", "corpus", "--forget", "aliases")
    assert aliases() == {}


def test_the_aliases_of_format_1_still_reach_names_with_a_hyphen_or_mixed_case(workspace):
    restore("aliases")
    with closing(sqlite3.connect("kg/kgbuild.sqlite")) as db, db:
        table = {"hp": "幽门螺杆菌", "il-6": "白介素-6", "白介素-6": "白介素-6", "幽门螺杆菌": "幽门螺杆菌"}
        db.execute(
            "UPDATE facts SET value = json_set(value, '$.aliases', json(?)) WHERE key = 'view'", (json.dumps(table),)
        )
        db.execute("UPDATE statements SET full_subject = 'Hp', full_object = 'IL-6'")
    assert set(kgbuild.read_graph()) == {"幽门螺杆菌", "白介素-6"}


def test_a_file_that_format_1_stored_twice_is_mended(workspace):
    restore("copies")
    assert ("麻疹", "临床表现", "皮疹") in workspace.facts("written")
    workspace.ok("export", "--to", "csv")
    quotes = [(piece["root"], piece["doc"], piece["text"]) for edge in workspace.edges() for piece in edge["evidence"]]
    assert quotes == [("../corpus", "表.csv#1", "可用别嘌醇治疗。"), ("../corpus", "sub/麻疹.txt", "麻疹表现为发热。")]
    assert "--min-score" not in workspace.ok("status").out


def test_options_that_format_1_did_not_record_are_asked_for_once(project):
    restore("copies")
    assert project("run", "corpus").failed_with("Give --terms once more")
    result = project("run", "corpus", "--terms", "terms.csv")
    assert (result.status, "give --title-field once more" in result.err) == (1, True)
    assert ("痛风", "药物治疗", "别嘌醇") in project.facts()
    project.ok("run", "corpus", "--title-field", "病名")
    project.ok("run", "corpus")
    assert (project.counts(), ("痛风", "药物治疗", "别嘌醇") in project.facts()) == ({"reused": 2}, True)


def test_a_store_that_medical_base_built_opens(workspace):
    restore("aliases")
    with closing(sqlite3.connect("kg/kgbuild.sqlite")) as db, db:
        db.execute("""UPDATE makers SET description = replace(description, '"medical"', '"medical-base"')""")
    workspace.ok("export", "--to", "csv")
    assert workspace.edges() == as_written_today(workspace.edges("written"))
    status = workspace.ok("status").out
    assert ("--model medical-base" in status, "--min-score" in status) == (True, False)
