import csv
import json
import random
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from kgbuild.text.spelling import tidy
from kgbuild.user_tables.verdict_file import read_verdicts
from tests.exports.explorer.browsing import MARKUP, export, find, give, listed, open_row, row, saved_file, title
from tests.helpers import AWKWARD_NAMES, awkward_documents, statement, write_verdicts

ASTHMA = "#entity=哮喘"
DRUGS = [statement("哮喘", "药物治疗", drug) for drug in ("沙丁胺醇", "吗啡", "茶碱")]


@pytest.fixture
def page(workspace, explore):
    export(workspace, {"a.txt": DRUGS})
    return explore(ASTHMA)


def saved(page):
    return [(one.object, one.verdict, one.note) for one in read_verdicts(saved_file(page))]


def test_a_verdict_goes_from_the_page_into_neo4j(page, workspace, cypher):
    workspace.ok("export", "--to", "neo4j")
    query = "MATCH (:Entity {name: '哮喘'})-[r]->(drug) RETURN drug.name, r.review"
    assert dict(cypher(query)) == {"沙丁胺醇": None, "吗啡": None, "茶碱": None}
    give(page, "吗啡", "Reject", "抑制呼吸")
    give(page, "沙丁胺醇", "Accept", '=首选, "按需"\n吸入')
    page.locator("#verdicts").click()
    page.get_by_label("Reviewer").fill("药剂科")
    said = workspace.ok("review", saved_file(page), "--to", "neo4j").err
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
    expect(give(page, "沙丁胺醇", "Undo").locator("summary")).to_contain_text("withdrawn")
    workspace.ok("review", saved_file(page), "--to", "neo4j")
    assert dict(cypher(query)) == {"沙丁胺醇": None, "茶碱": None}


def test_unsaved_verdicts_and_a_note_without_one_survive_a_reload(page):
    give(page, "吗啡", "Reject", "抑制呼吸")
    open_row(page, "茶碱").get_by_label("Note").fill("再查")
    page.reload()
    expect(page.locator("#save")).to_contain_text("1 未入库 not applied")
    expect(row(page, "吗啡")).to_contain_text("rejected")
    expect(row(page, "茶碱").get_by_label("Note")).to_have_value("再查")
    expect(row(page, "茶碱")).to_contain_text("only with a verdict")
    assert saved(page) == [("吗啡", "reject", "抑制呼吸")]


def test_the_newest_file_has_every_verdict_and_takes_back_one_that_was_saved(page):
    give(page, "茶碱", "Reject").get_by_role("button", name="Undo").click()
    expect(page.locator("#save")).to_be_hidden()
    give(page, "吗啡", "Reject")
    assert saved(page) == [("吗啡", "reject", "")]
    page.reload()
    give(page, "沙丁胺醇", "Accept")
    assert saved(page) == [("吗啡", "reject", ""), ("沙丁胺醇", "accept", "")]
    row(page, "吗啡").get_by_role("button", name="Undo").click()
    assert saved(page) == [("沙丁胺醇", "accept", ""), ("吗啡", "clear fact", "")]


def test_a_saved_verdict_does_not_come_back_to_undo_a_later_one(page, workspace):
    give(page, "茶碱", "Accept")
    workspace.ok("review", saved_file(page))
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
    expect(page.locator(".verdict-row", has_text="哮喘 → 药物治疗 → 吗啡")).to_contain_text("rejected")
    assert saved(page) == [("吗啡", "reject", ""), ("氨茶碱", "accept", "")]


def test_two_tabs_share_their_verdicts_and_two_graphs_do_not(page, workspace, explore):
    tab = explore(ASTHMA, beside=page)
    give(page, "吗啡", "Reject")
    expect(row(tab, "吗啡")).to_contain_text("rejected")
    give(tab, "茶碱", "Accept")
    expect(page.locator("#unapplied")).to_have_text("2 未入库 not applied")
    export(workspace, {"a.txt": DRUGS}, out="other")
    expect(explore(ASTHMA, out="other", beside=page).locator("#save")).to_be_hidden()


def test_a_browser_whose_storage_is_full_says_so_and_still_saves(page):
    fill = "for (let n = 1 << 23; n; n >>= 1) try { localStorage.setItem(n, 'x'.repeat(n)); } catch {}"
    page.evaluate(fill)
    give(page, "吗啡", "Reject")
    expect(page.get_by_role("alert")).to_contain_text("cannot keep your verdicts")
    assert saved(page) == [("吗啡", "reject", "")]


def test_a_denial_can_be_confirmed_dismissed_or_read_as_the_fact(workspace, explore):
    denials = [statement("哮喘", "药物治疗", drug, "negated") for drug in ("茶碱", "吗啡", "布地奈德")]
    export(workspace, {"a.txt": denials})
    page = explore(ASTHMA)
    give(page, "吗啡", "Denial is right")
    give(page, "茶碱", "Misread")
    give(page, "布地奈德", "It states the fact")
    page.get_by_role("button", name="Done").click()
    assert "Warning" not in workspace.ok("review", saved_file(page)).err
    assert [(edge["object"], len(edge["evidence"]), edge["assertion"]) for edge in workspace.edges()] == [
        ("布地奈德", 1, "affirmed")
    ]
    assert [(edge["object"], edge["review"]["verdict"]) for edge in workspace.edges(file="denied.jsonl")] == [
        ("吗啡", "confirm")
    ]

    export(workspace, {"a.txt": denials, "b.txt": [statement("哮喘", "药物治疗", "茶碱", text="哮喘，茶碱有效。")]})
    assert {edge["object"]: edge["assertion"] for edge in workspace.edges()}["茶碱"] == "affirmed"
    page.reload()
    expect(page.locator("#save")).to_be_hidden()


def test_accepting_a_possible_edge_leaves_it_possible(workspace, explore):
    export(workspace, {"a.txt": [statement("哮喘", "药物治疗", "茶碱", "possible")]})
    page = explore(ASTHMA)
    give(page, "茶碱", "Accept")
    workspace.ok("review", saved_file(page))
    page.reload()
    expect(row(page, "茶碱").locator("summary .flag")).to_have_text(["可能 possible", "已接受 accepted"])


def reviews(workspace):
    return {edge["object"]: edge.get("review") for edge in workspace.edges()}


def test_a_verdict_stays_when_only_an_older_file_was_applied(page, workspace):
    opened = give(page, "吗啡", "Accept", "可用")
    older = saved_file(page, name="older.csv")
    opened.get_by_role("button", name="Reject").click()
    saved_file(page)
    workspace.ok("review", older)
    page.reload()
    expect(row(page, "吗啡").locator("summary .flag")).to_have_text(["已拒绝 rejected"])
    assert saved(page) == [("吗啡", "reject", "")]
    workspace.ok("review", saved_file(page))
    assert "吗啡" not in reviews(workspace)
    page.reload()
    expect(page.locator("#save")).to_be_hidden()


@pytest.mark.parametrize("choice", ["Keep mine", "Take theirs"])
def test_a_verdict_that_a_colleague_overtook_is_a_conflict_until_the_reviewer_chooses(page, workspace, explore, choice):
    colleague = explore(ASTHMA)
    give(colleague, "吗啡", "Accept", "可用")
    give(colleague, "茶碱", "Reject")
    give(page, "吗啡", "Reject")
    give(page, "茶碱", "Reject")
    mine = saved_file(page, "甲", "mine.csv")
    workspace.ok("review", saved_file(colleague, "乙"))
    assert "1 in conflict" in workspace.ok("review", mine).err
    page.reload()
    expect(page.locator("#conflicts")).to_have_text("1 冲突 in conflict")
    expect(page.locator("#unapplied")).to_have_text("1 未入库 not applied")
    page.locator("#verdicts").click()
    expect(page.locator(".conflict")).to_contain_text("accepted · 乙")
    page.get_by_role("button", name=choice).click()
    expect(page.locator("#conflicts")).to_be_empty()
    if choice == "Keep mine":
        assert "Overturned" in workspace.ok("review", saved_file(page)).err
        page.reload()
    assert ("吗啡" in reviews(workspace)) == (choice == "Take theirs")
    expect(page.locator("#save")).to_be_hidden()


def test_an_acceptance_does_not_cover_a_ban_that_its_reviewer_never_saw(page, workspace):
    give(page, "吗啡", "Accept")
    export(workspace, {"a.txt": DRUGS, "b.txt": [statement("吗啡", "禁忌", "哮喘", types=("药物", "疾病"))]})
    page.reload()
    workspace.ok("review", saved_file(page))
    page.reload()
    page.locator("#queue").click()
    expect(title(page)).to_contain_text("disputed again")
    page.keyboard.press("a")
    saved_file(page)
    page.reload()
    workspace.ok("review", saved_file(page))
    assert {edge["object"]: edge["assertion"] for edge in workspace.edges()}["吗啡"] == "affirmed"


def test_a_refused_download_is_never_called_saved(workspace, explore):
    export(workspace, {"a.txt": DRUGS})
    page = explore(ASTHMA, device={"accept_downloads": False})
    opened = give(page, "吗啡", "Reject")
    page.locator("#save").click()
    page.get_by_label("Your name").fill("甲")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.failure()
    for _ in range(2):
        expect(opened).to_contain_text("not applied yet")
        expect(page.locator("#unapplied")).to_have_text("1 未入库 not applied")
        assert not re.search("已保存|[Ss]aved", page.locator("body").inner_text())
        page.reload()


def test_no_verdict_goes_out_unsigned_or_with_the_note_of_another(page, workspace):
    workspace.ok("review", write_verdicts(("哮喘", "药物治疗", "吗啡", "accept", "指南推荐", "乙")))
    page.reload()
    expect(give(page, "吗啡", "Reject").get_by_label("Note")).to_be_empty()
    page.locator("#save").click()
    page.get_by_label("Your name").fill(" ")
    page.keyboard.press("Enter")
    expect(page.locator("#signing")).to_be_visible()
    page.keyboard.press("Escape")
    assert [(one.verdict, one.note, one.reviewer) for one in read_verdicts(saved_file(page, "甲"))] == [
        ("reject", "", "甲")
    ]


def test_a_double_click_gives_the_verdict(page):
    open_row(page, "吗啡").get_by_role("button", name="Reject").dblclick()
    assert saved(page) == [("吗啡", "reject", "")]


def test_an_applied_rejection_is_listed_with_its_quote_and_can_be_undone(page, workspace, explore):
    verdicts = [("哮喘", "药物治疗", "吗啡", "reject", "抑制呼吸", "乙"), ("哮喘", "药物治疗", "可待因", "reject")]
    workspace.ok("review", write_verdicts(*verdicts))
    page.reload()
    assert set(listed(page)) == {"沙丁胺醇", "茶碱"}
    page.locator("#verdicts").click()
    expect(page.locator(".verdict-row")).to_have_count(2)
    rejection = page.locator(".verdict-row", has_text="吗啡")
    expect(rejection).to_contain_text("rejected · 乙 · 抑制呼吸")
    rejection.get_by_role("button", name="吗啡").click()
    expect(explore(f"#{urlsplit(page.url).fragment}").locator(".quoted")).to_have_text("哮喘，吗啡")
    page.go_back()
    rejection.get_by_role("button", name="Undo").dblclick()
    workspace.ok("review", saved_file(page))
    assert reviews(workspace)["吗啡"] is None
    page.reload()
    expect(page.locator(".verdict-row .name")).to_have_text(["哮喘 → 药物治疗 → 可待因"])


def test_a_verdict_does_not_follow_a_short_name_to_another_meaning(workspace, explore):
    export(workspace, {"a.txt": [statement("MS", "药物治疗", "激素")]})
    page = explore("#entity=MS")
    give(page, "激素", "Reject")
    other = statement("MS", "药物治疗", "激素", text="MS，激素可试用。")._replace(full_subject="二尖瓣狭窄")
    export(workspace, {"b.txt": [other]})
    page.reload()
    expect(row(page, "激素").locator(".verdict")).to_have_count(0)
    workspace.ok("review", saved_file(page))
    assert workspace.facts() == {("二尖瓣狭窄", "药物治疗", "激素")}


def test_verdicts_that_an_earlier_release_left_in_the_browser_are_kept(workspace, explore):
    export(workspace, {"a.txt": [*DRUGS, statement("哮喘", "药物治疗", "色甘酸钠", "negated")]})
    page = explore(ASTHMA)
    for time, drug in enumerate(("吗啡", "色甘酸钠")):
        entry = {
            "triple": ["哮喘", "药物治疗", drug],
            "verdict": "reject",
            "note": "旧",
            "time": time,
            "seen": '"not reviewed"',
        }
        page.evaluate("(entry) => verdicts.shelf.set(JSON.stringify(entry.triple), entry)", entry)
    page.reload()
    assert saved(page) == [("吗啡", "reject", "旧"), ("色甘酸钠", "dismiss", "旧")]


def test_awkward_names_reach_their_edges_and_no_cell_is_a_formula(workspace, explore):
    export(workspace, awkward_documents())
    page = explore("#entity=黄疸")
    notes = ["=1+1", " @A1", "'=A1", "－5", MARKUP, '"', "甲\n乙", "\t+1"]
    for name, note in zip(AWKWARD_NAMES, notes, strict=True):
        give(page, name, "Accept", note)
    file = saved_file(page)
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
