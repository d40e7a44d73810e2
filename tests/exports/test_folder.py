import errno
import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from kgbuild.store.store import open_store
from tests.helpers import fill_store, statement

OLD, NEW = ({"a.txt": [statement("肺炎", "药物治疗", drug)]} for drug in ("青霉素", "红霉素"))


def text(name):
    return Path("kg", name).read_text(encoding="utf-8")


def edit(name):
    with Path("kg", name).open("a", encoding="utf-8") as file:
        file.write("我的批注\n")


@pytest.fixture
def changed(workspace):
    """A folder whose exports show 青霉素, and whose store now has 红霉素."""
    fill_store(OLD)
    workspace.ok("export", "--to", "csv", "--to", "turtle")
    fill_store(NEW)
    return workspace


@pytest.mark.parametrize("name", ["edges.csv", "triples.jsonl", "graph.html", "summary.json"])
def test_an_edited_export_stays_and_the_others_are_written(changed, name):
    edit(name)
    edited = text(name)
    for _ in range(2):
        assert changed("export", "--to", "csv").failed_with(name, "was edited")
        assert text(name) == edited
    assert "红霉素" in text("nodes.csv")
    assert "红霉素" in text("graph.ttl")
    Path("kg", name).rename("mine")
    changed.ok("export", "--to", "csv")
    assert "我的批注" not in text(name)


def test_an_edited_export_that_was_not_asked_for_is_a_warning(changed):
    edit("edges.csv")
    assert "Warning: kg/edges.csv was edited" in changed.ok("export", "--to", "turtle").err.replace("\\", "/")
    assert "我的批注" in text("edges.csv")


def test_a_file_that_was_only_touched_is_written(changed):
    Path("kg/edges.csv").write_bytes(Path("kg/edges.csv").read_bytes())
    changed.ok("export", "--to", "csv")
    assert "红霉素" in text("edges.csv")


@pytest.mark.parametrize("lock", ["~$nodes.csv", ".~lock.nodes.csv#", None])
def test_a_file_that_excel_holds_open_is_named_and_the_others_are_written(changed, monkeypatch, lock):
    def as_windows_does(source, target, real=Path.replace):
        if target.name == "nodes.csv":
            raise PermissionError(errno.EACCES, "Access is denied", str(source))
        return real(source, target)

    with monkeypatch.context() as patch:
        Path("kg", lock).touch() if lock else patch.setattr(Path, "replace", as_windows_does)
        assert changed("export", "--to", "csv").failed_with(str(Path("kg/nodes.csv")), "Excel")
    assert ["红霉素" in text(name) for name in ("nodes.csv", "edges.csv", "graph.ttl")] == [False, True, True]
    Path("kg", lock or "none").unlink(missing_ok=True)
    changed.ok("export", "--to", "turtle")
    assert "红霉素" in text("nodes.csv")


def test_a_store_that_kept_no_digests_keeps_what_is_newer_than_its_summary(changed):
    with open_store(Path("kg")) as store:
        store.metadata.set("files", list(store.metadata.get("file_digests")))
        store.metadata.set("file_digests", {})
    edit("edges.csv")
    os.utime("kg/edges.csv", (2**32, 2**32))
    assert "kept as edges.old.csv" in changed.ok("export", "--to", "csv").err
    assert [path.name for path in Path("kg").glob("*.old*")] == ["edges.old.csv"]
    assert "我的批注" in text("edges.old.csv")
    assert "红霉素" in text("edges.csv")


def test_a_full_disk_is_reported_with_the_path_and_leaves_the_old_file(changed):
    def leave_no_room_for_the_explorer():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    before = text("graph.html")
    command = [sys.executable, "-m", "kgbuild", "export", "--to", "csv"]
    result = subprocess.run(command, preexec_fn=leave_no_room_for_the_explorer, capture_output=True, text=True)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "kg/graph.html could not be written" in result.stderr
    assert text("graph.html") == before
    changed.ok("export", "--to", "csv")
    assert "红霉素" in text("graph.html")


def test_an_export_writes_its_target_again_and_leaves_files_that_are_up_to_date(workspace):
    fill_store(OLD)
    workspace.ok("export", "--to", "csv", "--to", "turtle")
    before = {path.name: path.stat().st_ino for path in Path("kg").iterdir()}
    workspace.ok("export", "--to", "turtle")
    replaced = {name for name, inode in before.items() if Path("kg", name).stat().st_ino != inode}
    assert replaced == {"graph.ttl", "summary.json"}


def test_a_page_that_another_process_made_is_the_same(changed, monkeypatch):
    changed.ok("export", "--to", "csv")
    page = text("graph.html")
    Path("kg/graph.html").unlink()
    monkeypatch.setattr("kgbuild.exports.folder.EDGES_FOR_A_WORKER", 1)
    monkeypatch.setattr("kgbuild.exports.explorer.page.page_data", None)  # This process cannot make it now.
    changed.ok("export", "--to", "csv")
    assert text("graph.html") == page
