import csv
import json
from pathlib import Path

import networkx as nx
import pytest
import rdflib

import kgbuild
from tests.helpers import fill_store, statement

ICD = """
E11 2型糖尿病
E11.901 2型糖尿病
E10.901 1型糖尿病
G80 大脑性瘫痪[脑瘫]
K76.9 未特指的肝病
E05.901 甲状腺功能亢进症
I21.902 急性心肌梗死
X59.992 骨折
T45.501 华法林
"""
ATC = "D01AC15 氟康唑\nJ02AC01 氟康唑\nA07AA 抗生素\nJ02AA 抗生素\nD06BB 抗病毒药\nC07 β-受体阻断药\nB01AA03 华法林"


def codes(workspace, statements, *options):
    workspace.write({"icd.dat": ICD, "atc.dat": ATC}, root=".")
    fill_store({"a.txt": statements})
    workspace.ok("export", "--to", "csv", "--codes", "icd.dat", "--codes", "atc.dat", *options)
    return {name: [code["code"] for code in own] for name, own in kgbuild.read_graph().nodes(data="codes") if own}


def test_a_disease_is_coded_by_its_name_or_a_sure_rewrite_and_never_by_likeness(workspace):
    names = ["Ⅱ型糖尿病", "糖尿病", "脑瘫", "肝病", "甲状腺机能亢进", "心肌梗死", "骨折"]
    assert codes(workspace, [statement(name, "药物治疗", "某药") for name in names]) == {
        "Ⅱ型糖尿病": ["E11.901", "E11"],
        "脑瘫": ["G80"],
        "肝病": ["K76.9"],
        "甲状腺机能亢进": ["E05.901"],
    }


def test_a_drug_gets_no_diagnosis_nor_the_code_of_a_group_that_only_shares_its_name(workspace):
    names = ["氟康唑", "氟康唑滴眼液", "抗生素", "抗病毒药", "β受体阻滞剂", "华法林"]
    assert codes(workspace, [statement("某病", "药物治疗", name) for name in names]) == {
        "氟康唑": ["D01AC15", "J02AC01"],
        "β受体阻滞剂": ["C07"],
        "华法林": ["B01AA03"],
    }


def test_an_alias_gives_its_code_if_the_name_has_none(workspace):
    workspace.write({"a.yaml": "甲亢: [甲状腺功能亢进症]\n1型糖尿病: [肝病]"}, root=".")
    statements = [statement(name, "药物治疗", "某药") for name in ("甲亢", "1型糖尿病")]
    statements.append(statement("脑瘫", "药物治疗", "某药")._replace(full_subject="脑性瘫痪"))
    found = codes(workspace, statements, "--aliases", "a.yaml")
    assert found == {"甲亢": ["E05.901"], "1型糖尿病": ["E10.901"], "脑性瘫痪": ["G80"]}
    assert kgbuild.read_entity("某药")["facts"] == workspace.edges()


def test_codes_reach_every_file(workspace):
    def rows(name):
        with open(f"kg/{name}", encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    targets = [word for target in ("networkx", "gexf", "json", "turtle", "neo4j-import") for word in ("--to", target)]
    codes(workspace, [statement("肝病", "药物治疗", "氟康唑")], *targets)
    expected = [{"system": "ICD-10", "code": "K76.9", "name": "未特指的肝病"}]
    assert workspace.edges()[0]["subject_codes"] == expected
    assert workspace.summary()["coded"] == 2
    for graph in (nx.read_graphml("kg/graph.graphml"), nx.read_gexf("kg/graph.gexf")):
        assert json.loads(graph.nodes["肝病"]["codes"]) == expected
    assert expected in [node["codes"] for node in json.loads(Path("kg/graph.json").read_bytes())["nodes"]]
    assert ("D01AC15; J02AC01", "ATC; ATC") in [(row["codes"], row["code_systems"]) for row in rows("nodes.csv")]
    assert rows("edges.csv")[0]["object_codes"] == "D01AC15; J02AC01"
    assert "K76.9" in [row["codes:string[]"] for row in rows("neo4j-import/nodes.csv")]
    found = rdflib.Graph().parse("kg/graph.ttl").query("SELECT ?name { ?n rdfs:label ?name; kg:codes/kg:code 'K76.9' }")
    assert [str(name) for (name,) in found] == ["肝病"]


def test_codes_reach_neo4j_and_leave_it(workspace, cypher):
    codes(workspace, [statement("肝病", "药物治疗", "氟康唑")], "--to", "neo4j")
    query = "MATCH (n) WHERE 'K76.9' IN n.codes RETURN n.name, n.code_systems, n.code_names"
    assert cypher(query) == [["肝病", ["ICD-10"], ["未特指的肝病"]]]
    workspace.ok("export", "--to", "neo4j", "--forget", "codes")
    assert cypher("MATCH (n) WHERE n.codes IS NOT NULL RETURN n") == []


def test_the_tables_are_remembered_and_read_again_only_when_they_change(workspace):
    codes(workspace, [statement("肝病", "药物治疗", "某药")])
    assert "icd.dat --codes " in workspace.ok("status").out
    assert "Codes in" not in workspace.ok("export", "--to", "csv").err
    Path("icd.dat").write_text("K76.901 肝病", encoding="utf-8")
    assert "1 ICD-10, such as K76.901 肝病" in workspace.ok("export", "--to", "csv").err
    Path("icd.dat").unlink()
    assert kgbuild.read_entity("肝病")["codes"][0]["code"] == "K76.901"
    assert workspace("export", "--to", "csv").failed_with("icd.dat", "--forget codes")
    workspace.ok("export", "--to", "csv", "--forget", "codes")
    assert kgbuild.read_entity("肝病")["codes"] == []


def test_two_editions_of_one_system_are_told_apart(workspace):
    workspace.write({"医保版.csv": "K76.900,肝病"}, root=".")
    codes(workspace, [statement("肝病", "药物治疗", "某药")], "--codes", "医保版.csv")
    assert [code["system"] for code in kgbuild.read_entity("肝病")["codes"]] == ["ICD-10", "ICD-10 (医保版)"]


@pytest.mark.parametrize("name", ["missing.xlsx", "."])
def test_a_table_that_cannot_be_read_is_not_remembered(workspace, name):
    fill_store({})
    assert workspace("export", "--to", "csv", "--codes", name).failed_with(name)
    workspace.ok("export", "--to", "csv")


def test_a_run_with_a_new_table_infers_nothing_and_does_not_read_it_as_a_document(project):
    project.write({"a.txt": "肺炎首选阿莫西林。"})
    project.ok("run", "corpus")
    project.write({"icd.txt": "J18.901 肺炎"})
    project.ok("run", "corpus", "--codes", "corpus/icd.txt")
    assert project.counts() == {"reused": 1}
    assert project.edges()[0]["subject_codes"][0]["code"] == "J18.901"
