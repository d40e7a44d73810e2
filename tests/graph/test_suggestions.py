import pytest
from openpyxl import load_workbook

import kgbuild
from tests.helpers import fill_store, statement

ICD = "C16.902 胃恶性肿瘤\nK29.701 胃炎\nI21.902 急性心肌梗死\nI25.201 陈旧性心肌梗死\nJ18.901 肺炎\nC34.901 肺恶性肿瘤"


@pytest.fixture(autouse=True)
def graph(workspace):
    degrees = {
        "胃癌": 3,
        "心肌梗死": 5,
        "心梗": 2,
        "肺炎": 1,
        "急性肾炎": 1,
        "慢性肾炎": 1,
        "左心衰竭": 1,
        "右心衰竭": 1,
    }
    statements = [statement(name, "药物治疗", f"药{n}") for name, degree in degrees.items() for n in range(degree)]
    statements += [statement("肺炎", "药物治疗", name) for name in ("氟康唑", "氟康唑片", "=1+1")]
    statements.append(statement("呋塞米", "同义词", "速尿", types=("药物", "药物")))
    fill_store({"a.txt": statements})
    workspace.write({"icd.dat": ICD}, root=".")
    workspace.ok("export", "--to", "suggestions", "--codes", "icd.dat")


def pairs(kind):
    return [row[:2] for row in load_workbook(f"kg/suggested-{kind}.xlsx").active.iter_rows(2, values_only=True)]


def tick(kind, verdicts, name="ticked.xlsx"):
    book = load_workbook(f"kg/suggested-{kind}.xlsx")
    for first, second, verdict, *_ in book.active.iter_rows(2):
        verdict.value = verdicts.get((first.value, second.value))
    book.save(name)
    return "export", "--to", "suggestions", f"--{kind}", name


def codes():
    return {name: [code["code"] for code in own] for name, own in kgbuild.read_graph().nodes(data="codes") if own}


def test_codes_are_suggested_for_the_best_connected_uncoded_nodes_first_and_change_nothing():
    best = dict(reversed(pairs("codes")))
    assert list(dict(pairs("codes")))[:3] == ["心肌梗死", "胃癌", "心梗"]
    assert (best["胃癌"], best["心肌梗死"]) == ("胃恶性肿瘤", "急性心肌梗死")
    assert best.keys().isdisjoint({"肺炎", "氟康唑"})
    assert codes() == {"肺炎": ["J18.901"]}


def test_ticked_codes_add_to_the_tables_round_after_round(workspace):
    workspace.ok(*tick("codes", {("胃癌", "胃恶性肿瘤"): "accept", ("心肌梗死", "急性心肌梗死"): "reject"}))
    assert codes() == {"肺炎": ["J18.901"], "胃癌": ["C16.902"]}
    assert "胃癌" not in dict(pairs("codes"))
    assert ("心肌梗死", "急性心肌梗死") not in pairs("codes")
    workspace.ok(*tick("codes", {("心肌梗死", "陈旧性心肌梗死"): "√"}, "second.xlsx"))
    workspace.write({"new.dat": "J18.900 肺炎"}, root=".")
    workspace.ok("export", "--to", "csv", "--codes", "new.dat")
    assert codes() == {"肺炎": ["J18.900"], "胃癌": ["C16.902"], "心肌梗死": ["I25.201"]}


def test_a_person_can_take_a_code_away_or_write_one_in(workspace):
    workspace.write({"mine.csv": "node,code,verdict\n肺炎,J18.901,reject\n心梗,I21.902,accept\n"}, root=".")
    workspace.ok("export", "--to", "csv", "--codes", "mine.csv")
    assert codes() == {"心梗": ["I21.902"]}
    assert kgbuild.read_entity("心梗")["codes"] == [{"system": "ICD-10", "code": "I21.902", "name": "急性心肌梗死"}]


def test_duplicates_are_suggested_but_neither_opposites_nor_products():
    assert pairs("aliases") == [("心肌梗死", "心梗"), ("呋塞米", "速尿")]


def test_ticked_duplicates_merge_beside_the_alias_table(workspace):
    workspace.write({"a.yaml": "心梗: [MI]\n肺部感染: [肺炎]"}, root=".")
    workspace.ok("export", "--to", "csv", "--aliases", "a.yaml")
    said = workspace.ok(*tick("aliases", {("心肌梗死", "心梗"): "accept", ("呋塞米", "速尿"): "reject"})).err
    assert "not used" not in said
    assert set(kgbuild.read_graph()) & {"心肌梗死", "心梗", "呋塞米", "速尿", "肺部感染"} == {
        "心肌梗死",
        "呋塞米",
        "速尿",
        "肺部感染",
    }
    assert kgbuild.read_entity("MI")["name"] == "心肌梗死"
    assert pairs("aliases") == []


def test_a_mark_that_could_mean_either_is_refused(workspace):
    assert workspace(*tick("codes", {("胃癌", "胃恶性肿瘤"): "x"})).failed_with(
        "ticked.xlsx", "row", "accept or reject"
    )
