"""Wherever a fact is written, its conditions are beside it."""

import csv
import json
from pathlib import Path

import networkx as nx
import pytest
import rdflib

import kgbuild
from kgbuild.exports.targets import Target
from tests.helpers import AWKWARD_NAMES, fill_store, qualified_documents, statement

WAYS = {
    "ACEI": [{"when": ["合并糖尿病"], "grade": ["首选"]}, {"when": ["合并心力衰竭"]}],
    "氨氯地平": [{"grade": ["一线"]}],
    "卡托普利": [{}],
    "呋塞米": [{}],
}


def export(workspace, documents):
    fill_store(documents)
    targets = (Target.NETWORKX, Target.GEXF, Target.JSON, Target.CSV, Target.TURTLE)
    return workspace.ok("export", *(word for target in targets for word in ("--to", target))).err


def rows():
    with open("kg/edges.csv", encoding="utf-8-sig", newline="") as file:
        return {row["object"]: row for row in csv.DictReader(file)}


def select(variables, pattern):
    query = f"SELECT {variables} {{ {pattern} . ?o rdfs:label ?object }}"
    return {tuple(map(str, row)) for row in rdflib.Graph().parse("kg/graph.ttl").query(query)}


@pytest.fixture
def said(workspace):
    return export(workspace, qualified_documents())


def test_json_lines_have_the_ways_and_each_quote_its_spans(workspace, said):
    edges = {edge["object"]: edge for edge in workspace.edges()}
    assert {name: edge["qualifiers"] for name, edge in edges.items()} == WAYS
    assert [name for name, edge in edges.items() if edge["conditional"]] == ["ACEI"]
    assert edges["ACEI"]["evidence"][0]["qualifiers"][0] == {"kind": "when", "text": "合并糖尿病", "span": [9, 14]}
    assert edges["呋塞米"]["evidence"][0]["qualifiers"] == []
    (exception,) = edges["卡托普利"]["exceptions"]
    assert (exception["qualifiers"], exception["denied"], exception["doc"]) == ([{"when": ["妊娠"]}], True, "乙.md")
    (denied,) = workspace.edges(file="denied.jsonl")
    assert (denied["object"], denied["conditional"], denied["qualifiers"]) == ("利血平", True, [{"when": ["老年"]}])


def test_every_graph_file_has_them_and_a_drawing_shows_them(said):
    node_link = nx.node_link_graph(json.loads(Path("kg/graph.json").read_bytes()), edges="edges")
    for graph in (node_link, kgbuild.read_graph()):
        assert {name: ways for _, name, ways in graph.edges(data="qualifiers")} == WAYS
    for graph in (nx.read_graphml("kg/graph.graphml"), nx.read_gexf("kg/graph.gexf")):
        edges = {name: data for _, name, data in graph.edges(data=True)}
        assert {name: json.loads(data["qualifiers"]) for name, data in edges.items()} == WAYS
        assert {name: data["conditional"] for name, data in edges.items()} == {name: name == "ACEI" for name in WAYS}
        assert {name: data["label"] for name, data in edges.items()} == {
            "ACEI": "药物治疗 [when: 合并糖尿病; grade: 首选 | when: 合并心力衰竭]",
            "卡托普利": "药物治疗 [except when: 妊娠 (denied)]",
            "氨氯地平": "药物治疗",
            "呋塞米": "药物治疗",
        }


def test_csv_and_the_printed_sample_word_them(said):
    assert {name: (row["conditional"], row["qualifiers"]) for name, row in rows().items()} == {
        "ACEI": ("True", "when: 合并糖尿病; grade: 首选 | when: 合并心力衰竭"),
        "卡托普利": ("False", "except when: 妊娠 (denied)"),
        "氨氯地平": ("False", "grade: 一线"),
        "呋塞米": ("False", ""),
    }
    assert "高血压 -药物治疗-> ACEI [when: 合并糖尿病; grade: 首选 | when: 合并心力衰竭]  0.90" in said
    assert "高血压 -药物治疗-> 呋塞米  0.90" in said


def test_turtle_has_no_plain_triple_for_a_limited_fact(said):
    assert select("?object", "?s ?p ?o . ?p a rdf:Property") == {("氨氯地平",), ("呋塞米",)}
    ways = (
        "?e rdf:object ?o; kg:conditional true; kg:qualifiers ?way . ?way kg:when ?when OPTIONAL { ?way kg:grade ?g }"
    )
    assert select("?object ?when ?g", ways) == {("ACEI", "合并糖尿病", "首选"), ("ACEI", "合并心力衰竭", "None")}
    exceptions = "?e rdf:object ?o; kg:exceptions/kg:qualifiers/kg:when ?when"
    assert select("?object ?when", exceptions) == {("卡托普利", "妊娠")}


def test_nor_for_one_that_is_firm_only_under_its_condition(workspace):
    fact = ("高血压", "药物治疗", "ACEI")
    export(workspace, {"a": [statement(*fact, when="儿童")], "b": [statement(*fact, "possible")]})
    assert select("?object", "?s ?p ?o . ?p a rdf:Property") == set()


def test_awkward_words_and_kinds_stay_text(workspace):
    words = [*AWKWARD_NAMES, "甲\x1f\n乙\x0c\ufffe丙"]
    export(workspace, {"a": [statement("黄疸", "药物治疗", "茵陈", when=words, **{"季 节>": "春"})]})
    ways = [{"when": [*AWKWARD_NAMES, "甲 乙 丙"], "季 节>": ["春"]}]
    for graph in (nx.read_graphml("kg/graph.graphml"), nx.read_gexf("kg/graph.gexf")):
        assert json.loads(graph.edges["黄疸", "茵陈"]["qualifiers"]) == ways
    found = select("?words", "?e rdf:object ?o; kg:qualifiers [ ?kind ?words ]")
    assert found == {(one,) for one in (*ways[0]["when"], "春")}
    assert all(one in rows()["茵陈"]["qualifiers"] for one in AWKWARD_NAMES)
