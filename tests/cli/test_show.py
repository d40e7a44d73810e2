import json

import pytest

import kgbuild
from tests.helpers import fill_store, statement, write_verdicts


@pytest.fixture(autouse=True)
def graph(workspace):
    fill_store(
        {
            "呼吸.md": [
                statement("支气管哮喘", "药物治疗", "沙丁胺醇", text="首选沙丁胺醇。\x1b[2J"),
                statement("支气管哮喘", "药物治疗", "阿司匹林", "negated", text="禁用阿司匹林。"),
                statement("支气管哮喘", "药物治疗", "氨茶碱", score=0.3),
                statement("鼻炎", "并发症", "哮喘", types=("疾病", "疾病"))._replace(full_object="支气管哮喘"),
            ],
            "争议.md": [statement("支气管哮喘", "药物治疗", "沙丁胺醇", "negated", text="不用沙丁胺醇。")],
        }
    )


@pytest.mark.parametrize("name", ["支气管哮喘", "支氣管哮喘 ", "哮喘"])
def test_an_entity_is_shown_by_any_of_its_names(workspace, name):
    assert workspace.ok("show", name).out.splitlines() == [
        "支气管哮喘 (疾病)",
        "Also written: 哮喘",
        "",
        "-药物治疗->",
        "  沙丁胺醇  0.90  disputed",
        "      首选沙丁胺醇。[2J  [呼吸.md]",
        "      (negated) 不用沙丁胺醇。  [争议.md]",
        "",
        "<-并发症-",
        "  鼻炎  0.90",
        "      鼻炎，哮喘  [呼吸.md]",
        "",
        "Denied: -药物治疗->",
        "  阿司匹林  0.90  negated",
        "      (negated) 禁用阿司匹林。  [呼吸.md]",
    ]


def test_options_and_a_name_that_is_only_denied(workspace):
    assert "氨茶碱" in workspace.ok("show", "哮喘", "--min-score", "0.2").out
    assert "呼吸.md" not in workspace.ok("show", "哮喘", "--evidence", "0").out
    assert "禁用阿司匹林" in workspace.ok("show", "阿司匹林").out


def test_near_names_are_suggested(workspace):
    assert workspace("show", "沙丁安醇").failed_with("Did you mean: 沙丁胺醇?")
    assert workspace("show", "支气管").failed_with("支气管哮喘")
    assert workspace("show", "").failed_with("No name is near")
    assert workspace("show", "哮喘", "--out", "elsewhere").failed_with("no kgbuild store")


def test_what_a_drug_treats_stands_beside_what_it_must_not_be_used_for(workspace):
    def headings(name):
        return [line for line in workspace.ok("show", name).out.splitlines() if line.startswith(("-", "<-"))]

    facts = {
        "所属类别": "β受体阻滞剂",
        "用法用量": "每次10mg",
        "相互作用": "维拉帕米",
        "不良反应": "乏力",
        "慎用": "孕妇",
        "禁忌": "哮喘",
    }
    fill_store(
        {
            "说明书.md": [statement("普萘洛尔", predicate, name) for predicate, name in facts.items()],
            "哮喘.md": [statement("哮喘", "临床表现", "喘息"), statement("哮喘", "药物治疗", "普萘洛尔")],
        }
    )
    assert headings("普萘洛尔") == [
        "<-药物治疗-",
        "-禁忌->",
        "-慎用->",
        "-不良反应->",
        "-相互作用->",
        "-用法用量->",
        "-所属类别->",
    ]
    assert headings("哮喘") == ["-药物治疗->", "<-禁忌-", "-临床表现->"]
    assert workspace.ok("show", "哮喘").out.splitlines()[3:6] == [
        "  普萘洛尔  0.90  disputed",
        "      哮喘，普萘洛尔  [哮喘.md]",
        "      But 普萘洛尔 -禁忌-> 哮喘: 普萘洛尔，哮喘  [说明书.md]",
    ]


def test_json_has_the_lines_of_triples_jsonl_and_python_gives_the_same(workspace):
    workspace.write({"icd.csv": "J45.903,支气管哮喘\nJ31.001,鼻炎\n"}, root=".")
    workspace.ok("export", "--to", "csv", "--codes", "icd.csv")
    shown = json.loads(workspace.ok("show", "哮喘", "--json").out)
    assert shown == kgbuild.read_entity("哮喘")
    assert (shown["name"], shown["aliases"], shown["types"]) == ("支气管哮喘", ["哮喘"], ["疾病"])
    assert shown["codes"] == [{"system": "ICD-10", "code": "J45.903", "name": "支气管哮喘"}]
    assert (shown["facts"], shown["denied"]) == (workspace.edges(), workspace.edges(file="denied.jsonl"))
    assert "ICD-10: J45.903 支气管哮喘" in workspace.ok("show", "哮喘").out
    assert [len(fact["evidence"]) for fact in kgbuild.read_entity("哮喘", evidence=1)["facts"]] == [1, 1]


def test_json_leaves_out_what_a_person_rejected(workspace):
    workspace.ok("review", write_verdicts(("支气管哮喘", "药物治疗", "沙丁胺醇", "reject")))
    assert [fact["predicate"] for fact in kgbuild.read_entity("支气管哮喘")["facts"]] == ["并发症"]


def test_a_short_name_leads_to_all_that_it_stands_for(workspace):
    short = statement("AS", "药物治疗", "某药")
    defined = {f"{name}.md": [short._replace(full_subject=name)] for name in ("强直性脊柱炎", "主动脉瓣狭窄")}
    fill_store(defined)
    assert workspace.ok("show", "AS").out.count("-药物治疗->") == 2
    assert workspace("show", "AS", "--json").failed_with("several", "强直性脊柱炎", "主动脉瓣狭窄")
    fill_store(defined | {"未定义.md": [short]})
    assert "Elsewhere short for: 主动脉瓣狭窄, 强直性脊柱炎" in workspace.ok("show", "AS").out


def test_an_ingredient_and_its_products_lead_to_each_other_and_keep_their_own_facts(workspace):
    facts = {"氟康唑": "肝病", "氟康唑滴眼液": "孕妇", "盐酸二甲双胍片": "肾衰竭"}
    fill_store({"a.md": [statement(drug, "禁忌", what, types=("药物", "疾病")) for drug, what in facts.items()]})
    ingredient = workspace.ok("show", "氟康唑").out
    assert "Products: 氟康唑滴眼液" in ingredient
    assert "孕妇" not in ingredient
    assert "Product of: 氟康唑" in workspace.ok("show", "氟康唑滴眼液").out
    only_as_a_product = kgbuild.read_entity("二甲双胍")
    assert (only_as_a_product["products"], only_as_a_product["facts"]) == (["盐酸二甲双胍片"], [])


def test_a_short_name_and_its_full_name_bring_in_each_others_facts_but_two_full_names_stay_apart(workspace):
    short = statement("MS", "药物治疗", "干扰素")
    fill_store(
        {
            "神经.md": [short._replace(full_subject="多发性硬化")],
            "心脏.md": [statement("MS", "药物治疗", "利尿剂")._replace(full_subject="二尖瓣狭窄")],
            "未定义.md": [statement("MS", "药物治疗", "某药")],
        }
    )

    def facts(name, **options):
        return {(fact["object"], fact.get("under")) for fact in kgbuild.read_entity(name, **options)["facts"]}

    for options in ({}, {"min_score": 0.2}):
        assert facts("多发性硬化", **options) == {("干扰素", None), ("某药", "MS")}
        assert facts("MS", **options) == {("某药", None), ("干扰素", "多发性硬化"), ("利尿剂", "二尖瓣狭窄")}
    assert "  某药  (under MS)  0.90" in workspace.ok("show", "多发性硬化").out


def test_a_group_of_patients_is_shown_under_any_of_its_names(workspace):
    fill_store({"a.md": [statement("华法林", "禁忌", "孕妇"), statement("卡托普利", "禁忌", "妊娠")]})
    assert {fact["subject"]: fact["under"] for fact in kgbuild.read_entity("怀孕")["facts"]} == {
        "华法林": "孕妇",
        "卡托普利": "妊娠",
    }


def test_near_names_and_classes_lead_on_and_share_no_facts(workspace):
    diseases = ["结核病", "肺结核", "非结核", "类风湿性关节炎", "类风湿关节炎"]
    drug = statement("美托洛尔", "所属类别", "β受体阻滞剂", types=("药物", "药物"))
    fill_store({"a.md": [drug, *(statement(name, "药物治疗", f"{name}的药") for name in diseases)]})
    for name, other, kind in [
        ("结核病", "肺结核", "near"),
        ("肺结核", "结核病", "near"),
        ("类风湿性关节炎", "类风湿关节炎", "near"),
        ("美托洛尔", "β受体阻滞剂", "class"),
        ("β受体阻滞剂", "美托洛尔", "member"),
    ]:
        entity = kgbuild.read_entity(name)
        assert (entity["links"], len(entity["facts"])) == ([{"name": other, "kind": kind}], 1)


def test_conditions_and_exceptions_stand_beside_a_fact(workspace):
    fill_store(
        {
            "a.md": [
                statement("高血压", "药物治疗", "卡托普利", text="首选它。", when="合并糖尿病", grade="首选"),
                statement("卡托普利", "禁忌", "高血压", text="妊娠时禁用。", when="妊娠"),
            ]
        }
    )
    assert workspace.ok("show", "高血压").out.splitlines()[3:6] == [
        "  卡托普利  [when: 合并糖尿病; grade: 首选 | except when: 妊娠 (禁忌)]  0.90",
        "      (when: 合并糖尿病; grade: 首选) 首选它。  [a.md]",
        "      Except 卡托普利 -禁忌-> 高血压 [when: 妊娠]: 妊娠时禁用。  [a.md]",
    ]
