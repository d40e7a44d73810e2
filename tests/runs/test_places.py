"""A file has one identity, however it is named."""

import os
import shutil
from pathlib import Path

import pytest

PNEUMONIA, MEASLES, GOUT = "肺炎可用阿莫西林治疗。", "麻疹表现为发热。", "痛风可用别嘌醇治疗。"


def quotes(project):
    return sorted(
        (piece["root"], piece["doc"], piece["text"]) for edge in project.edges() for piece in edge["evidence"]
    )


@pytest.fixture
def linked(project):
    project.write({"a.txt": PNEUMONIA})
    project.write({"sub/b.txt": MEASLES}, root="drive")
    os.symlink(project.folder / "drive", "corpus/link")
    project.ok("run", "corpus")
    return project


@pytest.mark.parametrize("named", ["corpus/sub/b.txt", "corpus/sub", "shortcut/b.txt", "corpus/sub/../sub"])
def test_a_part_of_a_stored_root_is_stored_under_that_root(project, named):
    project.write({"a.txt": PNEUMONIA, "sub/b.txt": MEASLES, "subway.txt": MEASLES})
    os.symlink("corpus/sub", "shortcut")
    project.ok("run", "corpus")
    project.write({"sub/b.txt": GOUT})
    Path("corpus/subway.txt").unlink()
    project.ok("run", named)
    expected = [("a.txt", PNEUMONIA), ("sub/b.txt", GOUT), ("subway.txt", MEASLES)]
    assert quotes(project) == [("../corpus", *quote) for quote in expected]


def test_a_folder_takes_over_what_was_stored_from_inside_it(project):
    project.write({"a.txt": PNEUMONIA, "sub/b.csv": f"id,text\nx,{MEASLES}", "sub/deep/gone.txt": GOUT})
    project.ok("run", "corpus/sub/deep/gone.txt")
    project.ok("run", "corpus/sub")
    Path("corpus/sub/deep/gone.txt").unlink()
    project.ok("run", "corpus")
    assert project.counts() == {"inferred": 1, "reused": 1, "removed": 1}
    assert quotes(project) == [("../corpus", "a.txt", PNEUMONIA), ("../corpus", "sub/b.csv#x", MEASLES)]


def test_a_hidden_folder_that_was_named_and_a_named_files_folder_stay_roots_of_their_own(project):
    project.write({"a.txt": PNEUMONIA, ".old/b.txt": MEASLES})
    project.write({"c.txt": GOUT}, root=".")
    for named in ("c.txt", "corpus", "corpus/.old", "corpus"):
        project.ok("run", named)
    assert [quote[:2] for quote in quotes(project)] == [
        ("..", "c.txt"),
        ("../corpus", "a.txt"),
        ("../corpus/.old", "b.txt"),
    ]


@pytest.mark.parametrize("named", ["corpus/link/sub/b.txt", "drive/sub/b.txt", "drive"])
def test_a_file_behind_a_link_is_one_file(linked, named):
    linked.write({"sub/b.txt": GOUT}, root="drive")
    linked.ok("run", named)
    assert quotes(linked) == [("../corpus", "a.txt", PNEUMONIA), ("../corpus", "link/sub/b.txt", GOUT)]
    linked.ok("remove", named)
    assert quotes(linked) == [("../corpus", "a.txt", PNEUMONIA)]


@pytest.mark.parametrize("has_mount_point", [False, True])
def test_a_link_to_an_offline_drive_keeps_its_evidence_until_it_is_deleted(linked, has_mount_point):
    before = quotes(linked)
    shutil.rmtree("drive")
    if has_mount_point:
        Path("drive").mkdir()
    result = linked("run", "corpus")
    assert (result.status, "offline" in result.err, quotes(linked)) == (1, True, before)
    Path("corpus/link").unlink()
    linked.ok("run", "corpus")
    assert quotes(linked) == before[:1]


def test_a_subfolder_whose_drive_was_unmounted_keeps_its_evidence(project, monkeypatch):
    project.write({"a.txt": PNEUMONIA, "drive/b.txt": MEASLES, "plain/c.txt": GOUT})
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "ismount", lambda path: Path(path).name == "drive")
        project.ok("run", "corpus")
    for file in ("drive/b.txt", "plain/c.txt"):
        Path("corpus", file).unlink()
    for _ in range(2):
        assert "offline" in project("run", "corpus").err
        assert [doc for _, doc, _ in quotes(project)] == ["a.txt", "drive/b.txt"]


def test_a_corpus_folder_whose_name_is_not_utf_8(project):
    folder = os.fsdecode("资料".encode("gbk"))
    project.write({"a.txt": PNEUMONIA}, root=folder)
    assert project("run", folder, "--graph", "g").failed_with("not valid UTF-8", "Rename")
    assert not Path("kg").exists()
    project.write({"a.txt": PNEUMONIA})
    project.ok("run", "corpus")
    assert project("remove", folder).failed_with("no root or document")
    assert project("show", folder).failed_with("has no")
    Path("corpus/a.txt").rename("corpus/b.txt")
    Path(folder).rename(f"corpus/{folder}")
    assert project("run", "corpus").status == 1
    assert project.counts() == {"reused": 1, "removed": 1, "failed": 1}
