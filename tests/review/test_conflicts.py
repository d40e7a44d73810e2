"""Several reviewers, and files that come twice or late."""

import shutil
from pathlib import Path

import openpyxl
import pytest

from kgbuild.graph.projection import Graph
from kgbuild.graph.review.listing import Reviews
from kgbuild.store.store import read_store
from tests.review.corpus import denies, forbids, treats

EDGE, OTHER = ("哮喘", "药物治疗", "吗啡"), ("哮喘", "药物治疗", "沙丁胺醇")
BOOK = [treats("哮喘", "吗啡"), treats("哮喘", "沙丁胺醇")]


def sheet(kg, name):
    Path("kg/review.xlsx").unlink(missing_ok=True)
    kg.cli.ok("export", "--to", "review")
    return shutil.move("kg/review.xlsx", name)


def fill(path, triple, **cells):
    book = openpyxl.load_workbook(path)
    for table in book:
        header, *rows = table.rows
        for row in (row for row in rows if tuple(cell.value for cell in row[:3]) == triple):
            for title, cell in zip(header, row, strict=True):
                cell.value = cells.get(title.value.replace(" ", "_"), cell.value)
    book.save(path)
    return path


def listed():
    with read_store(Path("kg")) as store:
        return Reviews(Graph(store, store.view()).rulings).listed()


def from_page(verdict, reviewer, minute, seen="none", triple=EDGE):
    return *triple, verdict, {"reviewer": reviewer, "seen": seen, "time": f"2020-01-01T10:{minute:02}:00.000Z"}


def test_a_file_that_was_applied_changes_nothing_the_second_time(kg):
    kg.run(a=BOOK)
    first = kg.file((*EDGE, "accept", {"reviewer": "甲"}))
    kg.apply(first)
    assert "Overturned: line 2: reject 哮喘 -药物治疗-> 吗啡 replaces accept by 甲" in kg.decide((*EDGE, "reject"))
    for file in (first, shutil.copy(first, "copy.csv")):
        assert "was applied before" in kg.apply(file)
        assert set(kg.edges()) == {OTHER}
    assert "Overturned" in kg.decide((*EDGE, "accept", {"reviewer": "甲", "note": "再议"}))
    assert set(kg.edges()) == {EDGE, OTHER}


def test_a_file_that_has_grown_gives_only_its_new_rows(kg):
    kg.run(a=BOOK)
    kg.apply(kg.file((*EDGE, "accept"), name="mine.csv"))
    kg.decide((*EDGE, "reject"))
    assert "1 were applied before" in kg.apply(kg.file((*EDGE, "accept"), (*OTHER, "reject"), name="mine.csv"))
    assert kg.edges() == {}


@pytest.mark.parametrize("names", [("甲", "乙"), (None, None)], ids=["signed", "unsigned"])
def test_a_sheet_made_without_sight_of_a_later_verdict_loses_that_row_alone(kg, names):
    kg.run(a=BOOK)
    early, late = sheet(kg, "early.xlsx"), sheet(kg, "late.xlsx")
    kg.apply(fill(early, EDGE, verdict="reject", reviewer=names[0], note="抑制呼吸"))
    fill(late, OTHER, verdict="accept", reviewer=names[1])
    said = kg.apply(fill(late, EDGE, verdict="accept", reviewer=names[1]))
    assert all(words in said for words in ("1 in conflict", "without sight of reject", "抑制呼吸"))
    assert {triple: edge["review"]["verdict"] for triple, edge in kg.edges().items()} == {OTHER: "accept"}
    assert "Overturned" in kg.apply(fill(sheet(kg, "new.xlsx"), OTHER, verdict="reject", reviewer=names[0]))
    assert kg.edges() == {}


def test_a_reviewer_can_change_their_mind_in_the_same_sheet(kg):
    kg.run(a=BOOK)
    mine = sheet(kg, "mine.xlsx")
    kg.apply(fill(mine, EDGE, verdict="reject"))
    assert "Conflict" not in kg.apply(fill(mine, EDGE, verdict="accept"))
    assert EDGE in kg.edges()


def test_a_new_sheet_in_the_old_ones_place_can_give_a_cleared_verdict_again(kg):
    kg.run(a=BOOK)
    kg.apply(fill(sheet(kg, "mine.xlsx"), EDGE, verdict="reject"))
    kg.decide((*EDGE, "clear"))
    kg.apply(fill(sheet(kg, "mine.xlsx"), EDGE, verdict="reject"))
    assert EDGE not in kg.edges()


def test_a_pages_rows_count_once_and_in_the_order_in_which_they_were_given(kg):
    kg.run(a=BOOK)
    kg.decide(from_page("accept", "甲", 1))
    kg.decide(from_page("reject", "甲", 5))
    assert "1 were applied before" in kg.decide(
        from_page("accept", "甲", 1), from_page("accept", "甲", 2, triple=OTHER)
    )
    assert "1 in conflict" in kg.decide(from_page("accept", "甲", 3))
    assert "1 more changed nothing" in kg.decide(from_page("reject", "乙", 6))
    assert "1 in conflict" in kg.decide(from_page("clear", "乙", 7))
    (rejection,) = (one for one in listed() if one["verdict"] == "reject")
    assert (rejection["object"], rejection["reviewer"], rejection["time"][11:16]) == ("吗啡", "甲", "10:05")
    kg.decide(from_page("clear fact", "乙", 8, seen=rejection["seen"]))
    assert (set(kg.edges()), [one["object"] for one in listed()]) == ({EDGE, OTHER}, ["沙丁胺醇"])


def test_a_sheet_settles_only_the_opposition_that_it_showed(kg):
    denial = denies("哮喘", "氨茶碱")
    kg.run(a=[*BOOK, denial], b=[forbids("沙丁胺醇", "哮喘")])
    mine = sheet(kg, "mine.xlsx")
    kg.run(
        a=[*BOOK, denial],
        b=[forbids("沙丁胺醇", "哮喘")],
        c=[forbids("吗啡", "哮喘"), denial._replace(text="哮喘用氨茶碱无益。")],
    )
    fill(fill(mine, EDGE, verdict="accept"), OTHER, verdict="accept")
    said = kg.apply(fill(mine, denial[1:4], verdict="dismiss"))
    assert "a denial that its reviewer did not see" in said
    assert "吗啡, against 吗啡 -禁忌-> 哮喘" in said
    assert [kg.edges()[triple]["assertion"] for triple in (EDGE, OTHER)] == ["disputed", "affirmed"]
    assert [piece["doc"] for piece in kg.denied()[denial[1:4]]["evidence"]] == ["c"]


def test_a_sheets_short_name_is_found_again_only_in_its_own_document(kg):
    said = treats("MS", "干扰素")
    kg.run(a=[said, treats("MS", "激素")])
    mine = fill(sheet(kg, "mine.xlsx"), said[1:4], verdict="reject")
    kg.run(a=[{"MS": "多发性硬化"}, said], b=[{"MS": "二尖瓣狭窄"}, said, treats("MS", "激素")])
    kg.apply(fill(mine, ("MS", "药物治疗", "激素"), verdict="reject"))
    assert set(kg.edges()) == {("二尖瓣狭窄", "药物治疗", drug) for drug in ("干扰素", "激素")}
