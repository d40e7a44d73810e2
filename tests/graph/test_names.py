import pytest

import kgbuild
from tests.helpers import fill_store, statement, write_verdicts


def graph_of(workspace, statements, *options):
    fill_store({"a.txt": statements})
    workspace.ok("export", "--to", "networkx", *options)
    return kgbuild.read_graph()


def test_width_case_and_script_fold_and_the_commonest_spelling_shows(workspace):
    spellings = ["頭部ＣＴ", "头部CT", "头部 ct", "头部CT"]
    sentences = [
        statement("脑梗死", "影像学检查", name, text=f"{n}. 脑梗死查{name}") for n, name in enumerate(spellings)
    ]
    graph = graph_of(workspace, sentences)
    assert list(graph.edges(data="support")) == [("脑梗死", "头部CT", 4)]
    assert graph.nodes["头部CT"]["aliases"] == ["头部 ct", "頭部ＣＴ"]


def test_different_names_stay_apart_even_when_called_synonyms(workspace):
    pairs = [("1型糖尿病", "糖尿病"), ("糖尿病", "2型糖尿病"), ("10⁹", "109")]
    assert len(graph_of(workspace, [statement(one, "同义词", other) for one, other in pairs])) == 5


def test_a_name_with_two_types_is_one_node_that_can_be_followed_through(workspace):
    graph = graph_of(
        workspace,
        [statement("白血病", "临床表现", "贫血", types=("疾病", "症状")), statement("贫血", "药物治疗", "铁剂")],
    )
    assert set(graph.nodes["贫血"]["types"]) == {"疾病", "症状"}
    assert graph["白血病"]["贫血"]["临床表现"]["object_type"] == "症状"
    assert list(graph.successors("贫血")) == ["铁剂"]


@pytest.mark.parametrize(
    ("assertions", "expected"),
    [("possible", "possible"), ("possible affirmed", "affirmed"), ("negated possible", "disputed"), ("negated", None)],
)
def test_an_edge_sums_up_its_evidence(workspace, assertions, expected):
    graph = graph_of(workspace, [statement("肺炎", "药物治疗", "青霉素", kind) for kind in assertions.split()])
    assert [kind for *_, kind in graph.edges(data="assertion")] == [expected] * bool(expected)
    assert (len(graph), len(workspace.edges(file="denied.jsonl"))) == ((2, 0) if expected else (0, 1))


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.csv", "别名表\n\n别名;标准名\n心梗;MI\nmi;心肌梗死\nNO;一氧化氮\n".encode("gb18030")),
        ("a.yaml", "心肌梗死: [心梗, MI]\n一氧化氮: NO"),
    ],
)
def test_an_alias_table_merges_names(workspace, name, table):
    workspace.write({name: table}, root=".")
    graph = graph_of(
        workspace, [statement("心梗", "药物治疗", "NO"), statement("MI", "药物治疗", "一氧化氮")], "--aliases", name
    )
    assert list(graph.edges(data="support")) == [("心肌梗死", "一氧化氮", 2)]


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("强直性脊柱炎: [AS]\n主动脉瓣狭窄: [as]", "alias of both"),
        ("甲: [乙]\n乙: [甲]", "circle"),
        ("- 甲", "each entry"),
    ],
)
def test_an_ambiguous_alias_table_is_refused(workspace, table, words):
    fill_store({})
    workspace.write({"a.yaml": table}, root=".")
    assert workspace("export", "--to", "csv", "--aliases", "a.yaml").failed_with("a.yaml", words)


def test_sure_rewrites_are_one_node_and_an_alias_table_can_choose_its_name(workspace):
    names = ["β受体阻滞剂", "β受体阻滞剂", "β-受体阻滞剂", "β受体阻断药"]
    statements = [statement(f"心病{number}", "药物治疗", name) for number, name in enumerate(names)]
    assert graph_of(workspace, statements).in_degree("β受体阻滞剂") == 4
    workspace.write({"a.yaml": "β受体阻断剂: [β受体阻滞剂]"}, root=".")
    assert graph_of(workspace, statements, "--aliases", "a.yaml").in_degree("β受体阻断剂") == 4


def test_magnesium_is_not_myasthenia_gravis(workspace):
    statements = [statement("MG", "药物治疗", "溴吡斯的明"), statement("子痫", "药物治疗", "Mg")]
    assert {"MG", "Mg"} < set(graph_of(workspace, statements))
    workspace.write({"a.yaml": "重症肌无力: [MG]"}, root=".")
    assert {"重症肌无力", "Mg"} < set(graph_of(workspace, statements, "--aliases", "a.yaml"))


def test_columns_of_an_alias_table_that_are_not_used_are_reported(workspace):
    fill_store({"a.txt": [statement("心梗", "药物治疗", "阿司匹林")]})
    workspace.write({"a.csv": "标准名,别名,别名2,空\n心肌梗死,心梗,MI,\n"}, root=".")
    assert (
        "a.csv has columns that are not used: 别名2." in workspace.ok("export", "--to", "csv", "--aliases", "a.csv").err
    )


def test_a_verdict_holds_for_every_rewrite_of_its_names(workspace):
    fill_store({"a.txt": [statement("Ⅱ型糖尿病", "药物治疗", "β-受体阻滞剂")]})
    workspace.ok("review", write_verdicts(("Ⅱ型糖尿病", "药物治疗", "β-受体阻滞剂", "reject")))
    assert len(graph_of(workspace, [statement("2型糖尿病", "药物治疗", "β受体阻断药")])) == 0


def test_a_verdict_follows_its_edge_when_a_document_comes_to_define_the_name(workspace):
    stated = statement("甲亢", "药物治疗", "碘剂")
    fill_store({"a.txt": [stated]})
    workspace.ok("review", write_verdicts(("甲亢", "药物治疗", "碘剂", "reject")))
    assert len(graph_of(workspace, [stated._replace(full_subject="甲状腺功能亢进症")])) == 0
    workspace.ok("review", write_verdicts(("甲状腺功能亢进症", "药物治疗", "碘剂", "clear")))
    assert workspace.facts() == {("甲状腺功能亢进症", "药物治疗", "碘剂")}
