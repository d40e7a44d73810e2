import os
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from kgbuild import cli
from kgbuild.cli import show  # noqa: F401
from kgbuild.runs import status  # noqa: F401
from kgbuild.store.connection import sqlite_uri
from kgbuild.store.store import open_store
from tests.helpers import fill_store, statement
from tests.store.released import restore

NOBODY = 65534


def status_without_permission_to_write(*arguments):
    """Root may write anywhere, so it gives that up in a child process."""
    if pid := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    try:
        if os.getuid() == 0:
            os.setuid(NOBODY)
        sys.argv = ["kgbuild", *arguments]
        cli.main()
    except SystemExit as stop:
        os._exit(stop.code)
    finally:
        os._exit(99)


@pytest.mark.skipif(os.name != "posix", reason="needs fork")
@pytest.mark.parametrize("kind", ["current", "format 1", "with a log"])
def test_queries_and_status_work_on_a_read_only_folder(workspace, kind):
    restore("aliases") if kind == "format 1" else fill_store({"a.txt": [statement("肺炎", "药物治疗", "青霉素")]})
    with tempfile.TemporaryDirectory() as parent:
        folder = Path(parent, "k#g?")
        if kind == "with a log":
            with open_store(Path("kg")) as store:
                store.metadata.set("unfinished", True)
                shutil.copytree("kg", folder, ignore=shutil.ignore_patterns("*-shm"))
        else:
            shutil.copytree("kg", folder)
        workspace.ok("show", "肺炎")
        workspace.ok("status")
        workspace.ok("ask", "肺炎用什么药？")
        for path in (Path(parent), folder, *folder.iterdir()):
            path.chmod(0o555)
        before = {path: path.read_bytes() for path in folder.iterdir()}
        assert status_without_permission_to_write("status", str(folder)) == 0
        assert status_without_permission_to_write("show", "肺炎", "--out", str(folder)) == 0
        assert status_without_permission_to_write("ask", "肺炎用什么药？", "--out", str(folder)) == 0
        assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("arguments", [["status"], ["export", "--to", "csv"]])
def test_an_old_sqlite_is_named(workspace, monkeypatch, arguments):
    fill_store({})
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert workspace(*arguments).failed_with("needs SQLite 3.35")


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\k g\a.sqlite"), "file:////server/share/k%20g/a.sqlite"),
        (PureWindowsPath(r"C:\kg\a.sqlite"), "file:///C:/kg/a.sqlite"),
        (PurePosixPath("/k#g?/a.sqlite"), "file:///k%23g%3F/a.sqlite"),
    ],
)
def test_a_uri_names_no_host(path, uri):
    assert sqlite_uri(path) == uri


def test_commits_reach_the_disk_itself_on_macos(workspace):
    fill_store({})
    with open_store(Path("kg")) as store:
        assert store.connection.execute("PRAGMA fullfsync").fetchone() == (1,)
