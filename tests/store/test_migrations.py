import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kgbuild.store import migrations
from kgbuild.store.store import open_store, temporary_store
from tests.store.released import restore


def layout(db):
    described = {}
    for kind, name in db.execute("SELECT type, name FROM sqlite_master WHERE sql NOT NULL").fetchall():
        pragmas = ("table_info", "foreign_key_list") if kind == "table" else ("index_info",)
        described[name] = [db.execute(f"PRAGMA {pragma}({name})").fetchall() for pragma in pragmas]
    return described, db.execute("PRAGMA user_version").fetchone()


def test_a_store_of_format_1_opens_whole(project):
    restore("aliases")
    status = project.ok("status").out
    assert all(words in status for words in ("5 edges and 1 denied", "from 0.6", "4 under ../corpus", "model medical"))
    assert "哮喘可用沙丁胺醇治疗" in project.ok("show", "哮喘").out
    project.ok("export", "--to", "csv")
    for file in ("triples.jsonl", "denied.jsonl"):
        assert project.edges("kg", file) == project.edges("written", file)


def test_a_migrated_store_has_the_tables_of_a_new_one(project):
    restore("aliases")
    with open_store(Path("kg")) as migrated, temporary_store() as new:
        assert layout(migrated.connection) == layout(new.connection)
        assert migrated.id in Path("store.sql").read_text(encoding="utf-8")


def test_a_migration_that_is_cut_off_leaves_the_old_store(project, monkeypatch):
    def cut_off(*arguments, step=migrations._STEPS[2]):
        step(*arguments)
        raise KeyboardInterrupt

    def dump():
        with closing(sqlite3.connect("kg/kgbuild.sqlite")) as db:
            return list(db.iterdump()), layout(db)

    restore("aliases")
    before = dump()
    monkeypatch.setitem(migrations._STEPS, 2, cut_off)
    with pytest.raises(KeyboardInterrupt), open_store(Path("kg")):
        pass
    assert dump() == before
