import pytest

from tests.helpers import fill_store, statement


@pytest.fixture(autouse=True)
def graph(project):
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
def test_an_entity_is_shown_by_any_of_its_names(project, name):
    assert project.ok("show", name).out.splitlines() == [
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


def test_options_and_a_name_that_is_only_denied(project):
    assert "氨茶碱" in project.ok("show", "哮喘", "--min-score", "0.2").out
    assert "呼吸.md" not in project.ok("show", "哮喘", "--evidence", "0").out
    assert "禁用阿司匹林" in project.ok("show", "阿司匹林").out


def test_near_names_are_suggested(project):
    assert project("show", "沙丁安醇").failed_with("Did you mean: 沙丁胺醇?")
    assert project("show", "支气管").failed_with("支气管哮喘")
    assert project("show", "").failed_with("No name is near")
    assert project("show", "哮喘", "--out", "elsewhere").failed_with("no kgbuild store")
