"""Verdicts and verdict files that kgbuild 0.3 left."""

from tests.helpers import write_verdicts
from tests.store.released import restore


def states(workspace, folder):
    return {
        (edge["subject"], edge["object"]): (edge["assertion"], edge.get("review"), edge.get("origin"))
        for file in ("triples.jsonl", "denied.jsonl")
        for edge in workspace.edges(folder, file)
    }


def test_every_verdict_of_format_2_is_in_force(workspace):
    restore("verdicts")
    assert "4 edges accepted, 4 rejected" in workspace.ok("status").out
    assert "did not see" not in workspace.ok("export", "--to", "csv").err
    assert states(workspace, "kg") == states(workspace, "written")
    assert len(workspace.ok("review", "--history").out.splitlines()) == 10


def test_its_sheet_is_read_and_a_file_that_it_had_applied_changes_nothing(workspace):
    restore("verdicts")
    edge = ("痛风", "药物治疗", "别嘌醇")
    assert "was applied before" in workspace.ok("review", write_verdicts((*edge, "reject"))).err
    assert edge in workspace.facts()
    workspace.ok("review", "review.xlsx")
    assert edge not in workspace.facts()
