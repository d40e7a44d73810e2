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


def test_verdicts_on_names_that_share_a_word_hold_for_each_once_the_documents_are_read_again(workspace):
    restore("shared-words")
    assert "2 edges accepted, 2 rejected" in workspace.ok("run", "corpus").err
    assert {(edge["subject"], edge["object"]): edge["review"]["verdict"] for edge in workspace.edges()} == {
        ("胃溃疡", "奥美拉唑"): "accept",
        ("十二指肠溃疡", "奥美拉唑"): "accept",
    }
