import json

import pytest

import kgbuild
from tests.helpers import fill_store, statement, write_verdicts


def warns(drug, predicate, against, kind="疾病", **options):
    return statement(drug, predicate, against, types=("药物", kind), **options)


def check(statements, drugs, *patient):
    fill_store({"a.md": statements})
    with kgbuild.open_graph() as graph:
        return graph.warnings(drugs, patient)


CLASSES = [
    warns("阿司匹林", "所属类别", "水杨酸类抗炎药", "药物"),
    warns("双水杨酯", "所属类别", "水杨酸类抗炎药", "药物"),
    warns("甲药", "所属类别", "非甾体抗炎药", "药物"),
    statement("红斑狼疮", "药物治疗", "MTX")._replace(full_object="甲氨蝶呤"),
    statement("红斑狼疮", "药物治疗", "MTX")._replace(full_object="米托蒽醌"),
]


@pytest.mark.parametrize(
    ("typed", "stated", "via"),
    [
        ("氢氯噻嗪片", "氢氯噻嗪", []),
        ("华法林", "华法林钠片", []),
        ("美托洛尔缓释片", "酒石酸美托洛尔片", ["美托洛尔"]),
        ("氯沙坦钾氢氯噻嗪片", "氢氯噻嗪", ["氯沙坦钾氢氯噻嗪"]),
        ("阿莫西林/克拉维酸钾", "阿莫西林", []),
        ("复方甘草", "复方甘草片", []),
        ("甲氨蝶呤", "MTX", []),
        ("MTX", "甲氨蝶呤片", ["甲氨蝶呤"]),
        ("阿司匹林肠溶片", "水杨酸类抗炎药", ["阿司匹林"]),
        ("阿司匹林", "抗炎药", ["水杨酸类抗炎药"]),
        ("阿司匹林", "水杨酸类解热药", ["水杨酸类抗炎药"]),
        ("美托洛尔", "β-受体阻断药", []),
    ],
)
def test_a_warning_is_found_under_another_name_of_the_drug(workspace, typed, stated, via):
    (warning,) = check([*CLASSES, warns(stated, "禁忌", "痛风")], [typed], "痛风")["warnings"]
    assert (warning["drug"], warning["against"], warning["via"]) == (typed, "痛风", [typed, *via, stated, "痛风"])


@pytest.mark.parametrize(
    ("typed", "stated"),
    [
        ("双水杨酯", "阿司匹林"),
        ("水杨酸类抗炎药", "阿司匹林"),
        ("美托洛尔", "普萘洛尔"),
        ("氢氯噻嗪", "氯沙坦钾氢氯噻嗪片"),
        ("阿莫西林", "阿莫西林/克拉维酸钾"),
        ("甘草", "复方甘草片"),
        ("左氧氟沙星", "氧氟沙星"),
        ("肾上腺素", "去甲肾上腺素注射液"),
        ("硝酸甘油", "甘油"),
        ("甲氨蝶呤", "米托蒽醌"),
        ("甲药", "甾体抗炎药"),
    ],
)
def test_a_warning_never_passes_to_a_class_a_sibling_or_one_ingredient(workspace, typed, stated):
    assert check([*CLASSES, warns(stated, "禁忌", "痛风")], [typed], "痛风")["warnings"] == []


@pytest.mark.parametrize(
    ("had", "stated", "is_warned"),
    [
        ("哮喘", "支气管哮喘", True),
        ("支气管哮喘", "哮喘患者", True),
        ("支气管哮喘", "严重哮喘", True),
        ("孕妇", "妊娠", True),
        ("怀孕", "妊娠及哺乳期妇女", True),
        ("新生儿", "儿童", True),
        ("肾功能不全", "严重肝肾功能损害者", True),
        ("胃溃疡", "活动性消化道溃疡", True),
        ("高钾血症", "血钾过高", True),
        ("青霉素过敏", "对青霉素类药物过敏者", True),
        ("某药过敏", "对本品过敏者", True),
        ("青霉素过敏", "对本品过敏者", False),
        ("青霉素过敏", "过敏", False),
        ("2型糖尿病", "1型糖尿病", False),
        ("糖尿病", "糖尿病酮症酸中毒", False),
        ("轻度肾功能不全", "严重肾功能不全", False),
        ("过敏性支气管炎", "非过敏性支气管炎", False),
        ("高血压", "低血压", False),
        ("孕妇", "哺乳期妇女", False),
    ],
)
def test_which_patients_a_warning_concerns(workspace, had, stated, is_warned):
    assert bool(check([warns("某药", "慎用", stated)], ["某药"], had)["warnings"]) == is_warned


def test_the_gravest_come_first_with_their_conditions_and_the_command_prints_the_same(workspace):
    statements = [
        warns("甲药", "慎用", "痛风"),
        warns("乙药", "相互作用", "甲药", "药物", effect="出血"),
        warns("甲药", "禁忌", "哮喘", score=0.99, grade="相对禁忌"),
        warns("乙药", "禁忌", "哮喘", when="急性发作"),
        warns("乙药", "禁忌", "痛风", assertion="negated"),
        warns("乙药", "不良反应", "痛风"),
    ]
    found = check(statements, ["甲药", "乙药"], "痛风", "哮喘")
    assert [(one["drug"], one["against"], one["fact"]["qualifiers"]) for one in found["warnings"]] == [
        ("乙药", "哮喘", [{"when": ["急性发作"]}]),
        ("甲药", "哮喘", [{"grade": ["相对禁忌"]}]),
        ("乙药", "甲药", [{"effect": ["出血"]}]),
        ("甲药", "痛风", [{}]),
    ]
    arguments = ["warnings", "甲药", "乙药", "--patient", "痛风", "--patient", "哮喘"]
    assert json.loads(workspace.ok(*arguments, "--json").out) == found
    assert workspace.ok(*arguments).out.splitlines()[:2] == [
        "乙药 with 哮喘",
        "  乙药 -禁忌-> 哮喘  [when: 急性发作]  0.90",
    ]


def test_a_rejected_warning_is_none_and_nothing_is_called_safe(workspace):
    fill_store({"a.md": [warns("甲药", "禁忌", "痛风")]})
    workspace.ok("review", write_verdicts(("甲药", "禁忌", "痛风", "reject")))
    printed = workspace.ok("warnings", "甲药", "丙药", "--patient", "痛风").out
    assert printed.splitlines()[0] == "In no document: 丙药"
    assert "These documents have no warning" in printed
    assert "safe" not in printed


def test_one_drug_alone_gives_all_its_warnings(workspace):
    found = check([warns("甲药片", "慎用", "痛风"), warns("甲药片", "禁忌", "哮喘")], ["甲药"])
    assert [one["against"] for one in found["warnings"]] == ["哮喘", "痛风"]


def test_passages_that_name_both_stand_in_for_a_missing_edge(library):
    label = "# 吲达帕胺片\n\n## 不良反应\n\n偶见痛风。\n\n## 注意事项\n\n痛风患者慎用。\n\n## 贮藏\n\n避光。"
    found = library({"a.md": (label,), "b.md": ("哮喘很常见。",)}).warnings(["吲达帕胺"], ["痛风", "哮喘", '"* OR'])
    assert [(one["against"], one["section"][-1]) for one in found["mentions"]] == [
        ("痛风", "注意事项"),
        ("痛风", "不良反应"),
    ]
    assert (found["warnings"], found["unknown"]) == ([], ['"* OR'])


@pytest.mark.parametrize(
    ("arguments", "words"), [([" "], "empty"), (["药" * 1000], "limit is 200"), (map(str, range(31)), "limit is 30")]
)
def test_input_that_cannot_be_meant_is_refused(workspace, arguments, words):
    fill_store({})
    assert workspace("warnings", *arguments).failed_with(words)
