import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import networkx as nx
import openpyxl
import pytest
import rdflib

import kgbuild
from kgbuild.exports.targets import Target
from kgbuild.store.store import read_store
from kgbuild.store.verdicts import verdict_history
from tests.helpers import AWKWARD_NAMES, as_xlsx, awkward_documents, fill_store, statement, write_verdicts

WRONG, RIGHT = ("哮喘", "药物治疗", "吗啡"), ("哮喘", "药物治疗", "沙丁胺醇")
WEAK, DENIED, NEW = (("哮喘", "药物治疗", drug) for drug in ("氨茶碱", "布地奈德", "孟鲁司特"))
STATEMENTS = [statement(*WRONG), statement(*RIGHT), statement(*WEAK, score=0.2), statement(*DENIED, "negated")]
EVERY_FILE = [word for target in Target if target.files for word in ("--to", target)]


@pytest.fixture
def kg(workspace):
    fill_store({"a.txt": STATEMENTS})
    workspace.review = lambda *rows: workspace.ok("review", write_verdicts(*rows))
    workspace.edge = lambda triple: next(
        edge for edge in workspace.edges() if (edge["subject"], edge["predicate"], edge["object"]) == triple
    )
    return workspace


def sheet_rows(path="kg/review.xlsx"):
    header, *rows = openpyxl.load_workbook(path).worksheets[0].values
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_a_rejected_edge_is_in_no_export_and_show_lists_it(kg):
    kg.ok("export", *EVERY_FILE)
    kg.review((*WRONG, "reject", "抑制呼吸", "甲"))
    for path in Path("kg").rglob("[!.k]*.*"):
        text = str(sheet_rows()) if path.suffix == ".xlsx" else path.read_text(encoding="utf-8")
        if path.suffix == ".html":
            # The page keeps it as rejected, so that the verdict can be seen and undone.
            data = json.loads(re.search('<script id="data"[^>]*>(.*?)</script>', text, re.DOTALL)[1])
            assert [(one["object"], one["verdict"]) for one in data["verdicts"]] == [("吗啡", "reject")]
            of_morphine = [edge for edge in data["edges"] if data["nodes"][edge["object"]]["name"] == "吗啡"]
            assert [edge["isRejected"] for edge in of_morphine] == [True]
        else:
            assert "吗啡" not in text, path
    assert set(kgbuild.read_graph()) == {"哮喘", "沙丁胺醇"}
    shown = "Rejected: -药物治疗->\n  吗啡  0.90\n      Rejected by a person (甲): 抑制呼吸\n      哮喘，吗啡  [a.txt]"
    assert shown in kg.ok("show", "哮喘").out
    assert "Rejected: <-药物治疗-" in kg.ok("show", "吗啡").out
    assert "0 edges accepted, 1 rejected" in kg.ok("status").out


def test_an_accepted_edge_stays_whatever_its_score_and_a_denial_can_be_overruled(kg):
    kg.review((*WEAK, "accept", "指南", "甲"), (*DENIED, "accept"), (*RIGHT, ""))
    assert kg.edge(WEAK)["review"] == {"verdict": "accept", "note": "指南", "reviewer": "甲"}
    assert (kg.edge(WEAK)["score"], len(kg.edge(WEAK)["evidence"]), kg.edge(WEAK).get("origin")) == (0.2, 1, None)
    assert (kg.edge(DENIED)["assertion"], kg.edge(DENIED)["origin"]) == ("affirmed", "added by a person")
    assert (kg.edges(file="denied.jsonl"), kg.edge(RIGHT).get("review")) == ([], None)
    kg.ok("export", "--to", "csv", "--min-score", 1)
    assert kg.facts() == {WEAK, DENIED}


def test_an_added_edge_says_so_everywhere(kg):
    kg.ok("export", *EVERY_FILE)
    assert "is added" in kg.review((*NEW, "accept"), ("肺炎", "相关(导致)", "脓胸", "accept")).err
    assert kg.edge(NEW) | {"review": None} == {
        **{
            "subject": "哮喘",
            "subject_type": "疾病",
            "predicate": "药物治疗",
            "object": "孟鲁司特",
            "object_type": "药物",
        },
        **{"conditional": False, "qualifiers": [{}]},
        **{"score": 1.0, "assertion": "affirmed", "review": None, "origin": "added by a person", "evidence": []},
    }
    assert ("肺炎", "相关（导致）", "脓胸") in kg.facts()
    for name in ("edges.csv", "graph.html", "graph.json", "graph.gexf", "neo4j-import/relationships.csv"):
        assert "added by a person" in Path("kg", name).read_text(encoding="utf-8")
    assert nx.read_graphml("kg/graph.graphml")["哮喘"]["孟鲁司特"]["origin"] == "added by a person"
    assert rdflib.Literal("added by a person") in set(rdflib.Graph().parse("kg/graph.ttl").objects())
    assert "(added by a person)" in {row["evidence"] for row in sheet_rows()}
    assert "  哮喘  1.00\n      Added by a person" in kg.ok("show", "孟鲁司特").out


def test_verdicts_reach_neo4j_and_a_cleared_one_leaves_it(kg, cypher):
    query = "MATCH ()-[r]->(o) RETURN o.name, r.origin, r.review IS NOT NULL ORDER BY o.name"
    kg.ok("export", "--to", "neo4j")
    kg.ok("review", write_verdicts((*WRONG, "reject"), (*NEW, "accept"), (*RIGHT, "accept")), "--to", "neo4j")
    assert cypher(query) == [["孟鲁司特", "added by a person", True], ["沙丁胺醇", None, True]]
    kg.ok("review", write_verdicts(*((*triple, "clear") for triple in (WRONG, NEW, RIGHT))), "--to", "neo4j")
    assert cypher(query) == [["吗啡", None, False], ["沙丁胺醇", None, False]]


def test_verdicts_outlast_new_statements_and_an_alias_table_that_comes_and_goes(kg):
    kg.review((*WRONG, "reject"))
    fill_store({"renamed.txt": [statement("哮喘", "药物治疗", "嗎啡", score=0.99), statement(*RIGHT)]})
    kg.write({"aliases.yaml": "支气管哮喘: [哮喘]"}, root=".")
    kg.ok("export", "--to", "csv", "--aliases", "aliases.yaml")
    assert kg.facts() == {("支气管哮喘", "药物治疗", "沙丁胺醇")}
    kg.review(("支气管哮喘", "药物治疗", "沙丁胺醇", "reject"), ("支气管哮喘", "药物治疗", "吗啡", "accept"))
    kg.ok("export", "--to", "csv", "--forget", "aliases")
    assert kg.facts() == {("哮喘", "药物治疗", "嗎啡")}


def test_an_abbreviation_names_the_edge_of_its_full_name(kg):
    fill_store({"a.txt": [statement("RA", "药物治疗", "吗啡")._replace(full_subject="类风湿关节炎")]})
    assert "Warning" not in kg.review(("ra", "药物治疗", "吗啡", "reject"), ("RA", "药物治疗", "甲氨蝶呤", "")).err
    kg.review(("RA", "药物治疗", "甲氨蝶呤", "accept"))
    assert kg.facts() == {("类风湿关节炎", "药物治疗", "甲氨蝶呤")}


def test_the_history_keeps_each_change_once(kg):
    for verdict in ("reject", "reject", "accept", "clear", "clear"):
        kg.review((*WRONG, verdict))
    history = map(json.loads, kg.ok("review", "--history").out.splitlines())
    assert [entry["verdict"] for entry in history] == ["reject", "accept", "clear"]
    assert "review" not in kg.edge(WRONG)


@pytest.mark.parametrize(
    ("row", "near"),
    [
        (("哮喘", "药物治疗", "沙丁安醇", "reject"), "沙丁胺醇"),
        (("哮喘", "药物治疗", "沙丁安醇", "accept"), "沙丁胺醇"),
        (("哮喘", "药物冶疗", "吗啡", "reject"), "药物治疗"),
        (("吗啡", "药物治疗", "哮喘", "reject"), "哮喘 -药物治疗-> 吗啡"),
    ],
)
def test_a_verdict_that_matches_nothing_is_reported_with_near_names(kg, row, near):
    (warning,) = (line for line in kg.review(row).err.splitlines() if line.startswith("Warning: line 2"))
    assert f"Did you mean: {near}" in warning


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ((*RIGHT, "maybe"), ["line 3", "maybe"]),
        (("哮喘", "药物治疗", " ", "accept"), ["line 3", "no object"]),
        (("哮喘", "药物冶疗", "氧", "accept"), ["line 3", "Did you mean: 药物治疗"]),
        (("哮喘", "a`b", "氧", "accept"), ["schema lacks"]),
        (("哮喘", "并发症", "哮 喘", "accept"), ["to itself"]),
        (("哮喘", "药物治疗", "嗎啡", "accept"), ["reject in line 2", "accept in line 3"]),
    ],
)
def test_a_file_with_a_bad_row_stores_nothing(kg, row, words):
    assert kg("review", write_verdicts((*WRONG, "reject"), row)).failed_with("verdicts.csv", *words)
    assert kg.ok("review", "--history").out == ""


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [("a.csv", "subject,object\n甲,乙", "needs a header"), ("a.xlsx", "", "a.xlsx"), ("a.xls", "x", "save it as")],
)
def test_a_file_that_is_no_table_of_verdicts(kg, name, content, words):
    kg.write({name: content}, root=".")
    assert kg("review", name).failed_with(words)
    assert kg("review", "gone.csv").failed_with("gone.csv")
    assert kg("review").status == 2


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.csv",
            "审核表\n\nVerdict;object;score;predicate;subject\n Reject ;吗啡;0,9;药物治疗;哮喘\n;;;;\n".encode("gbk"),
        ),
        ("a.txt", "subject\tpredicate\tobject\tverdict\r\n哮喘\t药物治疗\t吗啡\t拒绝\r\n".encode("utf-16")),
        ("a.xlsx", as_xlsx([["说明"]], [["subject", "predicate", "object", "verdict"], [*WRONG, "reject"], RIGHT])),
    ],
    ids=["gbk", "utf-16", "xlsx"],
)
def test_files_as_people_save_them(kg, name, content):
    kg.write({name: content}, root=".")
    kg.ok("review", name, "--encoding", "gbk")
    assert kg.facts() == {RIGHT}


def test_the_sheet_is_filled_in_where_it_lies_and_is_never_overwritten(kg):
    names = [*AWKWARD_NAMES, "_x0041_", "007"]
    documents = awkward_documents() | {"b.txt": [statement("黄疸", "病因", name, text="=A1") for name in names[-2:]]}
    fill_store(documents)
    kg.ok("export", "--to", "review")
    book = openpyxl.load_workbook("kg/review.xlsx")
    sheet = book.worksheets[0]
    assert {cell.data_type for row in sheet.rows for cell in row} == {"s", "n"}
    assert [(row["verdict"], row["score"]) for row in sheet_rows()] == [(None, 0.9)] * len(names)
    for cell in sheet["D"][1:]:
        cell.value = "reject"
    book.save("kg/review.xlsx")
    saved = Path("kg/review.xlsx").read_bytes()
    assert "matches no edge" not in kg.ok("review", "kg/review.xlsx").err
    assert (kg.edges(), Path("kg/review.xlsx").read_bytes()) == ([], saved)


def test_edges_csv_with_a_verdict_column_is_read_back(kg):
    fill_store(awkward_documents())
    kg.ok("export", "--to", "csv")
    rows = kg.edges()
    assert "'=1+1" in Path("kg/edges.csv").read_text(encoding="utf-8")
    kg.review(("黄疸", "相关（导致）", "'=1+1", "reject"))
    assert kg.edges() == [row for row in rows if row["object"] != "=1+1"]


def test_verdicts_become_training_records(kg):
    from kgbuild.datasets.cmeie import read_item

    def under_heading(triple, text="可用沙丁胺醇，禁用\n吗啡。"):
        one = statement(*triple, text=text)
        return one._replace(source=one.source | {"section": ["哮喘", "治疗"]})

    fill_store(
        {"a.txt": [under_heading(RIGHT), under_heading(WRONG), statement(*WEAK)], "b.txt": [under_heading(RIGHT)]}
    )
    verdicts = write_verdicts((*RIGHT, "accept"), (*WRONG, "reject"), (*NEW, "accept"))
    assert "1 edges left out" in kg.ok("review", verdicts, "--training-data", "data.jsonl").err
    (record,) = kg.edges(".", "data.jsonl")
    assert record["text"] == "哮喘@治疗@可用沙丁胺醇，禁用 吗啡。"
    assert [(one.subject, one.predicate, one.object) for one in read_item(record, "").triples] == [RIGHT]
    assert record["rejected"] == [record["spo_list"][0] | {"object": {"@value": "吗啡"}}]
    kg.ok("review", "--training-data", "data.jsonl")
    assert kg("review", "--training-data", verdicts).failed_with("verdicts.csv exists")


def test_a_kill_loses_no_verdict_that_was_reported_and_stores_none_by_halves(kg):
    def n_stored():
        with read_store(Path("kg")) as store:
            return len(list(verdict_history(store.connection)))

    random, duration, outcomes = Random(0), 0, set()
    for step in range(8):
        file, before = write_verdicts(*((f"病{step}", "药物治疗", f"药{n}", "accept") for n in range(300))), n_stored()
        command, started = [sys.executable, "-m", "kgbuild", "review", file], time.monotonic()
        with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
            # Every other kill comes at the very moment of the report.
            said = "" if step % 2 else process.stderr.readline()
            time.sleep(random.uniform(0.3, 1) * duration if step % 2 else 0)
            duration = duration or time.monotonic() - started
            os.kill(process.pid, signal.SIGKILL)
            was_reported = "Verdicts stored: 300" in said + process.stderr.read()
        assert n_stored() - before in ((300,) if was_reported else (0, 300))
        outcomes.add(was_reported)
    assert True in outcomes
    kg.ok("export", "--to", "csv")
    assert kg.summary()["accepted"] == n_stored()
