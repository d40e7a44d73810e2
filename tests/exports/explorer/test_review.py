import csv
import json
import random

import pytest
from playwright.sync_api import expect

from kgbuild.text.spelling import tidy
from kgbuild.user_tables.verdict_file import read_verdicts
from tests.exports.explorer.browsing import MARKUP, downloaded, export, find, give, listed, open_row, row
from tests.helpers import AWKWARD_NAMES, awkward_documents, statement, write_verdicts

ASTHMA = "#entity=哮喘"
DRUGS = [statement("哮喘", "药物治疗", drug) for drug in ("沙丁胺醇", "吗啡", "茶碱")]


@pytest.fixture
def page(workspace, explore):
    export(workspace, {"a.txt": DRUGS})
    return explore(ASTHMA)


def saved(page):
    return [(one.object, one.verdict, one.note) for one in read_verdicts(downloaded(page, "Save verdicts"))]


def test_a_verdict_goes_from_the_page_into_neo4j(page, workspace, cypher):
    workspace.ok("export", "--to", "neo4j")
    query = "MATCH (:Entity {name: '哮喘'})-[r]->(drug) RETURN drug.name, r.review"
    assert dict(cypher(query)) == {"沙丁胺醇": None, "吗啡": None, "茶碱": None}
    give(page, "吗啡", "Reject", "抑制呼吸")
    give(page, "沙丁胺醇", "Accept", '=首选, "按需"\n吸入')
    page.locator("#verdicts").click()
    page.get_by_label("Reviewer").fill("药剂科")
    said = workspace.ok("review", downloaded(page, "Save verdicts"), "--to", "neo4j").err
    assert "1 accept, 1 reject" in said
    assert "Warning" not in said
    assert {drug: review and json.loads(review) for drug, review in cypher(query)} == {
        "沙丁胺醇": {"verdict": "accept", "note": '=首选, "按需"\n吸入', "reviewer": "药剂科"},
        "茶碱": None,
    }

    page.reload()
    expect(page.locator("#save")).to_be_hidden()
    find(page, "哮喘")
    assert set(listed(page)) == {"沙丁胺醇", "茶碱"}
    expect(give(page, "沙丁胺醇", "Accept").locator("summary")).to_contain_text("withdrawn")
    workspace.ok("review", downloaded(page, "Save verdicts"), "--to", "neo4j")
    assert dict(cypher(query)) == {"沙丁胺醇": None, "茶碱": None}


def test_unsaved_verdicts_and_a_note_without_one_survive_a_reload(page):
    give(page, "吗啡", "Reject", "抑制呼吸")
    open_row(page, "茶碱").get_by_label("Note").fill("再查")
    page.reload()
    expect(page.locator("#save")).to_contain_text("1 未保存 unsaved")
    expect(row(page, "吗啡")).to_contain_text("rejected")
    expect(row(page, "茶碱").get_by_label("Note")).to_have_value("再查")
    expect(row(page, "茶碱")).to_contain_text("only with a verdict")
    assert saved(page) == [("吗啡", "reject", "抑制呼吸")]
    expect(page.locator("#save")).not_to_contain_text("unsaved")


def test_the_newest_file_has_every_verdict_and_takes_back_one_that_was_saved(page):
    give(page, "茶碱", "Reject").get_by_role("button", name="Reject").click()
    expect(page.locator("#save")).to_be_hidden()
    give(page, "吗啡", "Reject")
    assert saved(page) == [("吗啡", "reject", "")]
    page.reload()
    give(page, "沙丁胺醇", "Accept")
    assert saved(page) == [("吗啡", "reject", ""), ("沙丁胺醇", "accept", "")]
    row(page, "吗啡").get_by_role("button", name="Reject").click()
    assert saved(page) == [("沙丁胺醇", "accept", ""), ("吗啡", "clear", "")]


def test_a_saved_verdict_does_not_come_back_to_undo_a_later_one(page, workspace):
    give(page, "茶碱", "Accept")
    workspace.ok("review", downloaded(page, "Save verdicts"))
    workspace.ok("review", write_verdicts(("哮喘", "药物治疗", "茶碱", "reject"), name="later.csv"))
    page.reload()
    give(page, "吗啡", "Reject")
    assert saved(page) == [("吗啡", "reject", "")]


def test_unsaved_verdicts_outlast_a_new_graph_that_renames_or_lacks_their_edges(page, workspace):
    give(page, "吗啡", "Reject")
    give(page, "茶碱", "Accept")
    export(workspace, {"a.txt": [DRUGS[2]._replace(full_object="氨茶碱")]})
    page.reload()
    expect(row(page, "氨茶碱")).to_contain_text("accepted")
    page.locator("#verdicts").click()
    expect(page.locator("#panel")).to_contain_text("哮喘 → 药物治疗 → 吗啡: reject")
    assert saved(page) == [("吗啡", "reject", ""), ("氨茶碱", "accept", "")]


def test_two_tabs_share_their_verdicts_and_two_graphs_do_not(page, workspace, explore):
    tab = explore(ASTHMA, beside=page)
    give(page, "吗啡", "Reject")
    expect(row(tab, "吗啡")).to_contain_text("rejected")
    give(tab, "茶碱", "Accept")
    expect(page.locator("#verdict-count")).to_have_text("2")
    export(workspace, {"a.txt": DRUGS}, out="other")
    expect(explore(ASTHMA, out="other", beside=page).locator("#save")).to_be_hidden()


def test_a_browser_whose_storage_is_full_says_so_and_still_saves(page):
    fill = "for (let n = 1 << 23; n; n >>= 1) try { localStorage.setItem(n, 'x'.repeat(n)); } catch {}"
    page.evaluate(fill)
    give(page, "吗啡", "Reject")
    expect(page.get_by_role("alert")).to_contain_text("cannot keep your verdicts")
    assert saved(page) == [("吗啡", "reject", "")]
    expect(page.locator("#at-risk")).to_be_hidden()


def test_a_denial_can_be_overruled_or_dropped(workspace, explore):
    export(workspace, {"a.txt": [statement("哮喘", "药物治疗", drug, "negated") for drug in ("茶碱", "吗啡")]})
    page = explore(ASTHMA)
    give(page, "茶碱", "It is true")
    give(page, "吗啡", "Misread")
    workspace.ok("review", downloaded(page, "Save verdicts"))
    assert (workspace.facts(), workspace.facts(file="denied.jsonl")) == ({("哮喘", "药物治疗", "茶碱")}, set())


def test_awkward_names_reach_their_edges_and_no_cell_is_a_formula(workspace, explore):
    export(workspace, awkward_documents())
    page = explore("#entity=黄疸")
    notes = ["=1+1", " @A1", "'=A1", "－5", MARKUP, '"', "甲\n乙", "\t+1"]
    for name, note in zip(AWKWARD_NAMES, notes, strict=True):
        give(page, name, "Accept", note)
    file = downloaded(page, "Save verdicts")
    with file.open(encoding="utf-8-sig", newline="") as lines:
        assert not [cell for cells in csv.reader(lines) for cell in cells if cell.lstrip().startswith(tuple("=+-@－"))]
    assert "Warning" not in workspace.ok("review", file).err
    reviewed = {edge["object"]: edge["review"]["note"] for edge in workspace.edges()}
    assert reviewed == {name: note.strip() for name, note in zip(AWKWARD_NAMES, notes, strict=True)}


def test_any_text_is_read_back_as_it_was_written(page, tmp_path):
    chance = random.Random(0)

    def text():
        return "".join(chance.choices("''\"\"=+-@＝,;|，\t\n\\ 　a药𬌗", k=chance.randint(0, 6)))

    entries = [
        {"triple": [f"{text()}病", "病因", f"{text()}药"], "verdict": "accept", "note": text(), "reviewer": text()}
        for _ in range(2000)
    ]
    file = tmp_path / "any.csv"
    file.write_bytes(bytes(page.evaluate("async (rows) => [...await verdictFile(rows).bytes()]", entries)))
    assert [(one.subject, one.object, one.note, one.reviewer) for one in read_verdicts(file)] == [
        (tidy(one["triple"][0]), tidy(one["triple"][2]), one["note"].strip(), tidy(one["reviewer"])) for one in entries
    ]
