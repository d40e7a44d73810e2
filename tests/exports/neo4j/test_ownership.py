import shutil
from pathlib import Path

from tests.exports.neo4j.loading import PENICILLIN, THEOPHYLLINE, load, pairs
from tests.helpers import fill_store

BOTH = {"a": [PENICILLIN], "b": [THEOPHYLLINE]}


def test_graphs_share_a_database_but_not_a_name(workspace, cypher):
    load(workspace, {"a": [PENICILLIN]}, out="one", name="one")
    load(workspace, BOTH, out="two", name="two")
    sizes = "MATCH ()-[r]->() RETURN r.graph, count(*) ORDER BY r.graph"
    assert cypher(sizes) == [["one", 1], ["two", 2]]
    fill_store({}, name="two")
    assert workspace("export", "--to", "neo4j").failed_with("'two'", "--replace")
    workspace.ok("export", "--to", "neo4j", "--replace")
    assert cypher(sizes) == [["one", 1]]
    assert workspace("export", "two", "--to", "neo4j").failed_with("another output folder")
    workspace.ok("export", "two", "--to", "neo4j", "--replace")
    assert cypher(sizes) == [["one", 1], ["two", 2]]


def test_a_copy_of_the_folder_needs_replace(workspace, cypher):
    load(workspace, BOTH)
    shutil.copytree("kg", "copy")
    fill_store({"a": [PENICILLIN]}, "copy")
    assert workspace("export", "copy", "--to", "neo4j").failed_with(f"copy of {Path('kg').resolve()}", "--replace")
    assert "nothing to change" in load(workspace, BOTH)
    workspace.ok("export", "copy", "--to", "neo4j", "--replace")
    assert len(pairs(cypher)) == 1
    assert workspace("export", "--to", "neo4j").failed_with("--replace")
    assert "not restored" not in load(workspace, BOTH, "--replace")
    assert len(pairs(cypher)) == 2


def test_a_moved_folder_is_no_copy(workspace, cypher):
    load(workspace, BOTH)
    Path("kg").rename("moved")
    load(workspace, {"a": [PENICILLIN]}, out="moved")
    assert len(pairs(cypher)) == 1


def test_an_older_backup_in_the_folders_place_needs_replace(workspace, cypher):
    load(workspace, {"a": [PENICILLIN]})
    shutil.copytree("kg", "backup")
    load(workspace, BOTH)
    shutil.rmtree("kg")
    Path("backup").rename("kg")
    assert workspace("export", "--to", "neo4j").failed_with("newer than this output folder", "--replace")
    assert len(pairs(cypher)) == 2
