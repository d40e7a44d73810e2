import pytest

from tests.helpers import fill_store, statement, write_verdicts

TREATS = ("痛风", "药物治疗", "阿司匹林")
FORBIDS = ("阿司匹林", "禁忌", "痛风")


def treatment(workspace, *others):
    fill_store({"甲.md": [statement(*TREATS)], "乙.md": list(others)})
    workspace.ok("export", "--to", "csv", "--to", "turtle", "--to", "neo4j-import", "--to", "review")
    return next(edge for edge in workspace.edges() if edge["predicate"] == "药物治疗")


@pytest.mark.parametrize(
    "harm", [FORBIDS, ("阿司匹林", "不良反应", "痛風"), ("痛风", "病因", "阿司匹林"), ("痛风", "高危因素", "阿司匹林")]
)
def test_a_treatment_that_another_passage_forbids_or_blames_is_disputed(workspace, harm):
    edge = treatment(workspace, statement(*harm, text="另一面。"))
    assert edge["assertion"] == "disputed"
    assert [piece["doc"] for piece in edge["evidence"]] == ["甲.md"]
    assert [(other["predicate"], other["doc"], other["text"]) for other in edge["opposed_by"]] == [
        (harm[1], "乙.md", "另一面。")
    ]
    assert [one["assertion"] for one in workspace.edges() if one != edge] == ["affirmed"]


@pytest.mark.parametrize(
    "other",
    [
        statement(*FORBIDS, "negated"),
        statement(*FORBIDS, score=0.2),
        statement("阿司匹林", "慎用", "痛风"),
        statement("阿司匹林", "禁忌", "哮喘"),
        statement("阿司匹林", "病因", "痛风"),
    ],
)
def test_what_disputes_nothing(workspace, other):
    edge = treatment(workspace, other)
    assert (edge["assertion"], edge.get("opposed_by")) == ("affirmed", None)


@pytest.mark.parametrize(("verdict", "is_opposed"), [((*FORBIDS, "reject"), False), ((*TREATS, "accept"), True)])
def test_a_verdict_on_either_side_settles_it(workspace, verdict, is_opposed):
    treatment(workspace, statement(*FORBIDS))
    workspace.ok("review", write_verdicts(verdict))
    edge = treatment(workspace, statement(*FORBIDS))
    assert (edge["assertion"], "opposed_by" in edge) == ("affirmed", is_opposed)


def test_a_harm_that_a_person_added_disputes_too(workspace):
    treatment(workspace)
    workspace.ok("review", write_verdicts(("痛风", "病因", "阿司匹林", "accept")))
    assert treatment(workspace)["assertion"] == "disputed"
    assert "But 痛风 -病因-> 阿司匹林\n" in workspace.ok("show", "痛风").out
