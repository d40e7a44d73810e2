import json
from pathlib import Path

import pytest

from kgbuild.datasets.cmeie import read_item
from kgbuild.exports.targets import Target
from tests.review.corpus import denies, treats
from tests.review.test_conflicts import fill, listed, sheet

SENTENCE = "重症哮喘的成人可用氨茶碱缓释片，也可吸氧。"
CUT = treats("哮喘", "氨茶碱", text=SENTENCE)
OLD, NEW = ("哮喘", "药物治疗", "氨茶碱"), ("哮喘", "药物治疗", "氨茶碱缓释片")
RENAMING = (*OLD, "correct", {"new object": "氨茶碱缓释片", "reviewer": "甲"})


def marked_words(kg, edge):
    """What the spans of its first quote cut from the document."""
    piece = edge["evidence"][0]
    spans = [piece[f"{part}_span"] for part in ("text", "subject", "object")]
    spans += [one["span"] for one in piece.get("qualifiers", [])]
    return [kg.texts[piece["doc"]][start:end] for start, end in spans]


def records(kg):
    kg.cli.ok("review", "--training-data", "data.jsonl")
    return kg.cli.edges(".", "data.jsonl")


def test_a_corrected_name_keeps_its_quote_through_edits_and_reaches_every_export(kg):
    kg.run(a=["前言。", CUT])
    kg.cli.ok("export", *(word for target in Target if target.files for word in ("--to", target)))
    kg.decide(RENAMING)
    for name in ("edges.csv", "graph.graphml", "graph.gexf", "graph.json", "graph.ttl", "graph.html"):
        assert "corrected by a person" in Path("kg", name).read_text(encoding="utf-8"), name
    assert "Corrected by a person (甲)" in kg.cli.ok("show", "氨茶碱缓释片").out
    for documents in ({"b": ["前言。", CUT]}, {"b": ["更长的前言。", CUT]}, {"b": ["模型这次没有读出来。", SENTENCE]}):
        kg.run(**documents)
        assert set(kg.edges()) == {NEW}
        assert marked_words(kg, kg.edges()[NEW]) == [SENTENCE, "哮喘", "氨茶碱缓释片"]
    kg.run()
    assert (kg.edges()[NEW]["evidence"], kg.edges()[NEW]["origin"]) == ([], "added by a person")


def test_corrections_reach_neo4j(kg, cypher):
    kg.run(a=[CUT, denies("哮喘", "吗啡")])
    kg.cli.ok("export", "--to", "neo4j")
    file = kg.file((*OLD, "correct", {"new object": "氨茶碱缓释片", "new qualifiers": "when: 重症"}))
    kg.cli.ok("review", file, "--to", "neo4j")
    ((name, edge),) = cypher("MATCH ()-[r]->(o) RETURN o.name, properties(r)")
    assert (name, edge["origin"], edge["conditional"]) == ("氨茶碱缓释片", "corrected by a person", True)
    assert SENTENCE in json.dumps(edge, ensure_ascii=False)
    kg.cli.ok("review", kg.file((*NEW, "clear")), "--to", "neo4j")
    assert cypher("MATCH ()-[r]->(o) RETURN o.name, r.origin") == [["氨茶碱", None]]


def test_a_corrected_predicate_can_turn_the_edge_round(kg):
    kg.run(a=[treats("哮喘", "吗啡", text="哮喘不宜用吗啡。")])
    kg.decide(("哮喘", "药物治疗", "吗啡", "", {"new subject": "吗啡", "new predicate": "禁忌", "new object": "哮喘"}))
    ((triple, edge),) = kg.edges().items()
    assert (triple, edge["subject_type"], marked_words(kg, edge)[1:]) == (
        ("吗啡", "禁忌", "哮喘"),
        "药物",
        ["吗啡", "哮喘"],
    )
    (record,) = records(kg)
    learnt = read_item(record, "")
    assert [one[:3] for one in (*learnt.triples, *learnt.rejected)] == [triple, ("哮喘", "药物治疗", "吗啡")]


def test_qualifiers_are_corrected_in_the_sheet_for_the_quote_that_it_shows(kg):
    kg.run(a=[CUT._replace(score=0.99)], b=[treats("哮喘", "氨茶碱", text="儿童哮喘可用氨茶碱。", when="儿童")])
    kg.apply(fill(sheet(kg, "mine.xlsx"), OLD, new_qualifiers="when：重症；when: 成人"))
    edge = kg.edges()[OLD]
    assert (edge["qualifiers"], edge["conditional"]) == ([{"when": ["重症", "成人"]}, {"when": ["儿童"]}], True)
    assert (len(edge["evidence"]), marked_words(kg, edge)[3:]) == (2, ["重症", "成人"])
    by_text = {record["text"]: read_item(record, "").qualifiers for record in records(kg)}
    assert by_text == {SENTENCE: [("when", "重症"), ("when", "成人")], "儿童哮喘可用氨茶碱。": [("when", "儿童")]}
    kg.decide((*OLD, "correct", {"new qualifiers": "none", "doc": "b"}))
    assert sorted(kg.edges()[OLD]["qualifiers"], key=len) == [{}, {"when": ["重症", "成人"]}]
    kg.decide((*OLD, "clear"))
    assert kg.edges()[OLD]["qualifiers"] == [{}, {"when": ["儿童"]}]


@pytest.mark.parametrize("quote", [SENTENCE, "也可 吸氧", "发作时应吸氧。"], ids=["a quote", "a part", "other text"])
def test_a_fact_is_added_with_its_quote(kg, quote):
    kg.run(a=[CUT, "发作时应吸氧。"])
    added = ("哮喘", "辅助治疗", "吸氧")
    assert "Warning" not in kg.decide((*added, "accept", {"doc": "a", "evidence": quote}))
    edge = kg.edges()[added]
    assert (edge["origin"], marked_words(kg, edge)[::2]) == (
        "added by a person",
        [quote if "发作" in quote else SENTENCE, "吸氧"],
    )
    assert len(records(kg)) == ("发作" not in quote), "a text that lacks the disease teaches nothing"


def test_a_quote_that_the_document_lacks_is_not_invented(kg):
    kg.run(a=[CUT])
    cells = {"doc": "a", "evidence": "孕妇可用布地奈德。", "new qualifiers": "when: 孕妇"}
    assert "a does not have that quote" in kg.decide(("哮喘", "药物治疗", "布地奈德", "accept", cells))
    edge = kg.edges()["哮喘", "药物治疗", "布地奈德"]
    assert (edge["evidence"], edge["qualifiers"]) == ([], [{"when": ["孕妇"]}])


def test_a_corrected_name_is_taught_as_the_text_writes_it(kg):
    kg.run(a=[treats("哮喘", "激动剂", text="哮喘可用 β2 受体激动剂。")])
    kg.decide(("哮喘", "药物治疗", "激动剂", "correct", {"new object": "β2受体激动剂"}))
    assert [one.object for one in read_item(records(kg)[0], "").triples] == ["β2 受体激动剂"]


def test_a_corrected_fact_still_shows_its_condition_without_markup(kg):
    said = CUT._replace(text=SENTENCE.replace("重症", "**重**症"), when="重**症")
    kg.run(a=[said])
    kg.decide(RENAMING)
    for parts in ([said], ["修订。", said.text]):
        kg.run(a=parts)
        assert kg.edges()[NEW]["qualifiers"] == [{"when": ["重症"]}]


def test_a_typed_condition_gets_no_blank_from_a_wrapped_line(kg):
    said = CUT._replace(text=SENTENCE.replace("成人", "成\n人"))
    kg.run(a=[said])
    kg.decide((*OLD, "correct", {"new qualifiers": "when: 成人"}))
    edge = kg.edges()[OLD]
    assert (edge["qualifiers"], marked_words(kg, edge)[-1]) == ([{"when": ["成人"]}], "成\n人")


@pytest.mark.parametrize(("headings", "taught"), [((), "重**症"), (("重症",), "重症")])
def test_a_condition_with_markup_is_taught_as_its_record_has_it(kg, headings, taught):
    kg.run(a=[CUT._replace(text=SENTENCE.replace("重症", "**重**症"), when="重**症", section=headings)])
    kg.decide((*OLD, "accept"))
    (record,) = records(kg)
    assert record["spo_list"][0]["qualifiers"] == [{"kind": "when", "text": taught}]
    assert taught in record["text"]


def test_a_name_that_the_text_lacks_keeps_the_quote_but_teaches_no_wrong_words(kg):
    kg.run(a=[CUT])
    kg.decide((*OLD, "correct", {"new object": "多索茶碱"}))
    assert marked_words(kg, kg.edges()["哮喘", "药物治疗", "多索茶碱"])[0] == SENTENCE
    assert [(record["spo_list"], len(record["rejected"])) for record in records(kg)] == [([], 1)]


@pytest.mark.parametrize("undone", [(*OLD, "clear"), (*NEW, "clear"), (*OLD, "accept")])
def test_a_correction_is_undone_as_a_whole(kg, undone):
    kg.run(a=[CUT])
    kg.decide(RENAMING)
    assert [(one["corrected_from"], one["corrected_to"]) for one in listed()] == [([*OLD], None), (None, [*NEW])]
    kg.decide(undone)
    assert set(kg.edges()) == {OLD}


def test_a_correction_can_be_mended(kg):
    kg.run(a=[CUT])
    kg.decide((*OLD, "correct", {"new object": "氨茶碱缓释"}))
    kg.decide(RENAMING)
    assert set(kg.edges()) == {NEW}


def test_correcting_a_denial_never_states_what_it_denies(kg):
    denial = denies("哮喘", "吗啡")
    kg.run(a=[denial])
    quote = {"doc": "a", "evidence": denial.text}
    assert kg.cli("review", kg.file((*denial[1:4], "", quote | {"new qualifiers": "when: 儿童"}))).failed_with(
        "only denied"
    )
    kg.decide((*denial[1:4], "", quote | {"new subject": "吗啡", "new predicate": "禁忌", "new object": "哮喘"}))
    assert (set(kg.edges()), kg.denied()) == ({("吗啡", "禁忌", "哮喘")}, {})


def test_verdicts_on_denials_are_in_the_training_data(kg):
    right, misread = denies("哮喘", "吗啡"), denies("哮喘", "氨茶碱")
    kg.run(a=[right, misread])
    kg.decide((*right[1:4], "confirm"), (*misread[1:4], "dismiss"))
    lists = {record.pop("text"): [name for name in record if name != "text" and record[name]] for record in records(kg)}
    assert lists == {right.text: ["denied"], misread.text: ["dismissed"]}


@pytest.mark.parametrize(
    ("verdict", "cells", "words"),
    [
        ("correct", {}, "corrects nothing"),
        ("clear", {"new object": "茶碱"}, "does not go with"),
        ("correct", {"new predicate": "药物冶疗"}, "Did you mean: 药物治疗"),
        ("correct", {"new qualifiers": "重症"}, "as in `when:"),
        ("correct", {"new qualifiers": "effect: 重症"}, "can have: when, grade"),
        ("correct", {"new qualifiers": "when: 重症", "evidence": "别的话"}, "a quote that the edge does not have"),
    ],
)
def test_a_correction_that_cannot_be_meant_stores_nothing(kg, verdict, cells, words):
    kg.run(a=[CUT])
    assert kg.cli("review", kg.file((*OLD, verdict, cells))).failed_with("line 2", words)
    assert listed() == []
