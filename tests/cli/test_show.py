import pytest

from tests.helpers import fill_store, statement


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
