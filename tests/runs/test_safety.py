import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from filelock import FileLock

from kgbuild.core.files import replacing
from tests.helpers import fill_store


def test_kills_and_a_full_disk_lose_and_duplicate_nothing(project):
    project.write({f"{n}.txt": f"肺炎可用阿莫西林治疗{n}天。" for n in range(12)})
    killer = subprocess.run([sys.executable, Path(__file__).with_name("killer.py")], capture_output=True, text=True)
    assert killer.returncode == 0, killer.stderr[-3000:]
    assert "Traceback" not in killer.stderr
    folders = [*Path().glob("killed*"), *Path().glob("full*")]
    assert len(folders) >= 13
    assert len(project.edges("fresh")[0]["evidence"]) == 12
    for folder in folders:
        assert project.edges(folder) == project.edges("fresh")
        assert sorted(path.name for path in folder.iterdir()) == sorted(path.name for path in Path("fresh").iterdir())
    assert any(len(project.counts(folder)) == 2 for folder in folders), "no run went on from a part"


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def write_half():
        with replacing(tmp_path / "a") as file:
            file.write(b"new")
            raise OSError("full")

    (tmp_path / "a").write_text("old")
    with pytest.raises(OSError, match="full"):
        write_half()
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "old")]


def test_a_second_run_on_the_same_folder_is_refused(project):
    fill_store({})
    project.write({"a.txt": "肺炎"})
    with FileLock("kg/.kgbuild.lock"):
        assert project("run", "corpus").failed_with("already running")
        project.ok("status")


@pytest.mark.parametrize("name", ["triples.jsonl", "summary.json", "graph.graphml", "kgbuild.sqlite"])
def test_the_users_files_are_never_touched(project, name):
    project.write({"a.txt": "肺炎"})
    project.write({name: "mine, and long enough to be no database", "edges.csv": "mine"}, root="kg")
    assert project("run", "corpus").failed_with(name)
    assert Path("kg", name).read_text().startswith("mine")
    Path("kg", name).unlink()
    project.ok("run", "corpus")
    assert project("export", "--to", "csv").failed_with("edges.csv")
    assert Path("kg/edges.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("pragma", "words"), [("user_version = 99", "Upgrade"), ("application_id = 7", "somebody else's")]
)
def test_a_newer_or_foreign_store_is_refused_unchanged(project, pragma, words):
    fill_store({})
    with closing(sqlite3.connect("kg/kgbuild.sqlite")) as db:
        db.execute(f"PRAGMA {pragma}")
    before = Path("kg/kgbuild.sqlite").read_bytes()
    project.write({"a.txt": "肺炎"})
    assert project("run", "corpus").failed_with(words)
    assert Path("kg/kgbuild.sqlite").read_bytes() == before


@pytest.mark.parametrize("arguments", [["status"], ["export", "--to", "csv"], ["remove", "a.txt"]])
def test_commands_that_need_a_store_make_none(project, arguments):
    assert project(*arguments).failed_with("no kgbuild store")
    assert not Path("kg").exists()
